// unique_ptr and shared_ptr.
#pragma once

#include "iterators.h"

namespace cuda_tidy {

/// The accessors of an Owner that has get().
template <class Owner, class T> struct smart_pointer {
  reference_to<T> operator*() const { return *(T *)address(); }
  reference_to<T> operator[](long index) const {
    return ((T *)address())[index];
  }
  T *operator->() const { return (T *)address(); }
  explicit operator bool() const { return address(); }
  template <class Other> bool operator==(const Other &other) const {
    return address() == ct::address(other);
  }
  template <class Other> bool operator!=(const Other &other) const {
    return address() != ct::address(other);
  }
  void *address() const {
    return ct::address(static_cast<const Owner *>(this)->get());
  }
};

template <class T, class Deleter, class = void> struct owned_pointer {
  using type = without_extent<T> *;
};
template <class T, class Deleter>
struct owned_pointer<T, Deleter, if_valid<typename bare<Deleter>::pointer>> {
  using type = typename bare<Deleter>::pointer;
};

/// What the copies of a shared_ptr have in common.
struct ownership {
  long uses;
  void (*dispose)(ownership *);

  static void add_use(ownership *shared) {
    if (!is_unset(shared))
      ++shared->uses;
  }
  [[gnu::noinline]] static void drop_use(ownership *shared) {
    if (is_unset(shared))
      return;
    long left = --shared->uses;
    if (!is_constant(left))
      may_wait();
    else if (left == 0)
      shared->dispose(shared);
  }
};

template <class T, class = void> constexpr bool shares_from_this = false;
template <class T>
constexpr bool
    shares_from_this<T *, if_valid<decltype(any<T &>().shared_from_this())>> =
        true;

template <class Pointer, class Deleter> struct ownership_of : ownership {
  Pointer pointer;
  Deleter deleter;

  template <class D>
  ownership_of(Pointer owned, D &&with)
      : pointer(owned), deleter(static_cast<D &&>(with)) {
    // Such an object makes owners of itself, which are not counted.
    uses = shares_from_this<Pointer> ? any<long>() : 1;
    dispose = &run_deleter;
  }
  static void run_deleter(ownership *shared) {
    ownership_of *self = static_cast<ownership_of *>(shared);
    self->deleter(self->pointer);
    self->deleter.~Deleter();
  }
};

template <class Pointer, class Deleter>
ownership *own(Pointer pointer, Deleter &&deleter) {
  using shared = ownership_of<Pointer, decayed<Deleter>>;
  shared *made = (shared *)allocate_host(sizeof(shared));
  ct::construct(made, pointer, static_cast<Deleter &&>(deleter));
  return made;
}

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

template <class T> struct default_delete {
  template <class... From> default_delete(const From &...) {}
  void operator()(without_extent<T> *pointer) const {
    if constexpr (__is_array(T))
      delete[] pointer;
    else
      delete pointer;
  }
};

template <class T, class Deleter>
struct unique_ptr : smart_pointer<unique_ptr<T, Deleter>, without_extent<T>> {
  using pointer = typename owned_pointer<T, Deleter>::type;

  [[no_unique_address]] Deleter deleter;
  pointer owned;

  unique_ptr(pointer from = pointer()) : deleter(), owned(from) {}
  template <class D>
  unique_ptr(pointer from, D &&with)
      : deleter(static_cast<D &&>(with)), owned(from) {}
  unique_ptr(unique_ptr &&other)
      : deleter(static_cast<Deleter &&>(other.deleter)),
        owned(other.release()) {}
  template <class U, class D>
  unique_ptr(unique_ptr<U, D> &&other)
      : deleter(static_cast<D &&>(other.deleter)), owned(other.release()) {}
  ~unique_ptr() { dispose(owned); }

  void operator=(decltype(nullptr)) { reset(); }
  template <class U, class D> void operator=(unique_ptr<U, D> &&other) {
    reset(other.release());
    if constexpr (!__is_empty(bare<Deleter>))
      deleter = static_cast<D &&>(other.deleter);
  }
  void reset(pointer from = pointer()) {
    pointer old = owned;
    owned = from;
    dispose(old);
  }
  pointer release() {
    pointer old = owned;
    owned = pointer();
    return old;
  }
  void swap(unique_ptr &other) { ct::swap_bytes(*this, other); }
  pointer get() const { return owned; }
  const Deleter &get_deleter() const { return deleter; }

private:
  void dispose(pointer old) {
    if (old)
      deleter(old);
  }
};

template <class T>
struct shared_ptr : smart_pointer<shared_ptr<T>, without_extent<T>> {
  using element = without_extent<T>;

  element *pointer = nullptr;
  ownership *shared = nullptr;

  shared_ptr() {}
  shared_ptr(decltype(nullptr)) {}
  template <class U>
  shared_ptr(U *from)
      : shared_ptr(from, default_delete<choose<__is_array(T), U[], U>>()) {}
  template <class Deleter>
  shared_ptr(decltype(nullptr), Deleter &&deleter)
      : shared(ct::own(nullptr, static_cast<Deleter &&>(deleter))) {}
  template <class U, class Deleter, class... Allocator>
  shared_ptr(U *from, Deleter &&deleter, const Allocator &...)
      : pointer(from), shared(ct::own(from, static_cast<Deleter &&>(deleter))) {
  }
  template <class U>
  shared_ptr(const shared_ptr<U> &owner, element *part)
      : pointer(part), shared(owner.shared) {
    ownership::add_use(shared);
  }
  shared_ptr(const shared_ptr &other) : shared_ptr(other, other.pointer) {}
  template <class U>
  shared_ptr(const shared_ptr<U> &other) : shared_ptr(other, other.pointer) {}
  template <class U>
  shared_ptr(shared_ptr<U> &&other)
      : pointer(other.pointer), shared(other.shared) {
    other.pointer = nullptr;
    other.shared = nullptr;
  }
  template <class U, class D>
  shared_ptr(unique_ptr<U, D> &&other)
      : shared_ptr(other.release(), static_cast<D &&>(other.deleter)) {}
  ~shared_ptr() { ownership::drop_use(shared); }

  void operator=(const shared_ptr &other) { shared_ptr(other).swap(*this); }
  template <class Other>
  when<is_constructible<shared_ptr, Other>> operator=(Other &&other) {
    reset(static_cast<Other &&>(other));
  }
  template <class... A> void reset(A &&...a) {
    shared_ptr(static_cast<A &&>(a)...).swap(*this);
  }
  void swap(shared_ptr &other) { ct::swap_bytes(*this, other); }
  element *get() const { return pointer; }
  long use_count() const { return shared ? +shared->uses : 0; }
};

template <class T, class... A> without_extent<T> *make_object(A &&...a) {
  if constexpr (__is_array(T))
    return new without_extent<T>[(a, ...)]();
  else
    return new T(static_cast<A &&>(a)...);
}

template <class T, class... A>
unique_ptr<T, ::std::default_delete<T>> make_unique(A &&...a) {
  return {std::make_object<T>(static_cast<A &&>(a)...)};
}
template <class T, class... A>
unique_ptr<T, ::std::default_delete<T>> make_unique_for_overwrite(A... count) {
  if constexpr (__is_array(T))
    return {new without_extent<T>[(count, ...)]};
  else
    return {new T};
}

/// It goes past a class's own operator new.
template <class T> struct global_delete {
  void operator()(T *pointer) const {
    ct::destroy(pointer, 1);
    ::operator delete((void *)pointer);
  }
};

template <class T, class... A> shared_ptr<T> make_shared(A &&...a) {
  if constexpr (__is_array(T))
    return {std::make_object<T>(a...)};
  else
    return {::new T(static_cast<A &&>(a)...), global_delete<T>()};
}

template <class T, class U>
shared_ptr<T> static_pointer_cast(const shared_ptr<U> &from) {
  return {from, static_cast<without_extent<T> *>(from.pointer)};
}
template <class T, class U>
shared_ptr<T> const_pointer_cast(const shared_ptr<U> &from) {
  return {from, (without_extent<T> *)from.pointer};
}
template <class T, class U>
shared_ptr<T> reinterpret_pointer_cast(const shared_ptr<U> &from) {
  return {from, reinterpret_cast<without_extent<T> *>(from.pointer)};
}

} // namespace cuda_tidy::models::std
