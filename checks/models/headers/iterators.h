// Iterators, and the questions that algorithms and containers ask of them.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy {

/// Where elements are, as Thrust's dispatch sees it. Several may be combined.
enum sides { on_any_side = 0, on_host = 1, on_device = 2, on_unknown_side = 4 };

template <int Side> struct located {
  int side() const { return Side; }
};

template <class T> int side_of();

/// An adaptor with no model is on the device if what it adapts is.
template <class T> struct adapted {
  static int side() { return on_unknown_side; }
};
template <template <class...> class Adaptor, class... Parts>
struct adapted<Adaptor<Parts...>> {
  static int side() {
    return (ct::side_of<bare<Parts>>() | ... | 0) & on_device ? on_device
                                                              : on_unknown_side;
  }
};

template <class T> int side_of() {
  if constexpr (is_class<T>)
    return ct::query((T *)nullptr, "side", adapted<T>::side());
  else
    return is_pointer<T> ? on_host : on_any_side;
}

/// What a pointer, an iterator or a smart pointer points to.
template <class T> void *address(const T &pointer) {
  if constexpr (is_class<T>)
    return ct::query(__builtin_addressof(pointer), "address", any<void *>());
  else
    return (void *)pointer;
}

template <class T, class = void> constexpr bool has_iterator_category = false;
template <class T>
constexpr bool
    has_iterator_category<T, if_valid<typename T::iterator_category>> = true;
template <class T, class = void> constexpr bool is_fancy_pointer = false;
template <template <class> class Pointer, class T>
constexpr bool is_fancy_pointer<
    Pointer<T>, if_valid<decltype(Pointer<T>((T *)nullptr) + 1L)>> = true;

template <class T>
constexpr bool is_iterator = has_iterator_category<T> || is_fancy_pointer<T>;
template <class T> constexpr bool is_iterator<T *> = !__is_function(T);

/// How much of a range is sure to be used.
enum extent { whole_range, first_element, some_element };

/// An iterator over elements that lie side by side. Place has their side.
template <class T, class Place = located<on_host>> struct array_iterator {
  T *at;

  array_iterator() : at(nullptr) {}
  template <class From>
  array_iterator(const From &from) : at((T *)ct::address(from)) {}
  template <class From> void operator=(const From &from) {
    at = (T *)ct::address(from);
  }

  reference_to<T> operator*() const { return *at; }
  reference_to<T> operator[](long index) const { return at[index]; }
  T *operator->() const { return at; }
  T *get() const { return at; }
  T *base() const { return at; }
  explicit operator bool() const { return at; }

  void operator++() { ++at; }
  void operator--() { --at; }
  T *operator++(int) { return at++; }
  T *operator--(int) { return at--; }
  void operator+=(long count) { at += count; }
  void operator-=(long count) { at -= count; }
  T *operator+(long count) const { return at + count; }
  T *operator-(long count) const { return at - count; }
  template <class It>
  when<is_class<It>, long> operator-(const It &other) const {
    return at - (T *)ct::address(other);
  }
  template <class It> bool operator==(const It &other) const {
    return at == ct::address(other);
  }
  template <class It> bool operator!=(const It &other) const {
    return at != ct::address(other);
  }
  template <class It> bool operator<(const It &other) const {
    return at < ct::address(other);
  }
  template <class It> bool operator>(const It &other) const {
    return at > ct::address(other);
  }
  template <class It> bool operator<=(const It &other) const {
    return at <= ct::address(other);
  }
  template <class It> bool operator>=(const It &other) const {
    return at >= ct::address(other);
  }

  void lent_to_unmodelled_code() const {
    if constexpr (!__is_const(T) && !is_same<T, void>)
      forget_from(somewhere());
  }

  // For `cursor`.
  int side() const { return ct::side_of<Place>(); }
  void *address() const { return (void *)at; }
  long distance_to(const void *last) const { return (T *)last - at; }
  void *somewhere() const { return (void *)(at + any<long>()); }
  size_t plain_size() const {
    return __is_trivially_copyable(T) ? sizeof(T) : 0;
  }
  template <class E> void *element(long index, bool is_device_code, E *) const {
    return is_device_code || side() != on_device ? (void *)(at + index)
                                                 : any<void *>();
  }
  bool touch(long count, extent how_much, bool is_write,
             bool is_device_code) const {
    // Copying or assigning them runs code.
    if constexpr (has_destructor<T>)
      ct::hand_over((const T *)at);
    // On the host, a device iterator copies each element by itself.
    bool is_direct = is_device_code || side() != on_device;
    const void *first = how_much == some_element ? somewhere() : address();
    size_t bytes = (how_much == whole_range ? +count : 1) * sizeof(T);
    if (is_direct && is_write)
      writes(first, bytes);
    else if (is_direct)
      reads(first, bytes);
    if (is_write && (how_much != whole_range || !is_direct))
      forget_from(address());
    return true;
  }
};

template <class Pointer> struct pointee;
template <class T> struct pointee<T *> {
  using type = T;
};
template <template <class...> class Pointer, class T, class... Rest>
struct pointee<Pointer<T, Rest...>> {
  using type = T;
};

/// An iterator that wraps a raw or a fancy pointer.
template <class Pointer>
using wrapped_pointer =
    array_iterator<typename pointee<Pointer>::type, Pointer>;

/// What a functor is given. A proxy, such as a device_reference, is unwrapped.
template <class Reference, class = void> struct unwrapped {
  using type = unreferenced<Reference>;
};
template <class Proxy>
struct unwrapped<
    Proxy, if_valid<typename Proxy::pointer, typename Proxy::value_type>> {
  using type = typename Proxy::value_type;
};
template <class It, class = void> struct element_type {
  using type = char;
};
template <class It>
struct element_type<It, if_valid<decltype(*any<It &>()) &>> {
  using type = typename unwrapped<decltype(*any<It &>())>::type;
};

/// Asks any iterator, whether it is a pointer, has a model or has none.
template <class It> struct cursor {
  using element = typename element_type<It>::type;
  /// Room for an element that is worked out and not stored.
  struct spare {
    alignas(element) char bytes[sizeof(element)];
  };

  /// A raw pointer is asked as the iterator that holds one.
  using asked =
      choose<is_pointer<It>, array_iterator<__remove_pointer(It)>, It>;
  static const asked *of(const It &it) {
    return (const asked *)__builtin_addressof(it);
  }

  static long distance(const It &first, const It &last) {
    return ct::query(of(first), "distance_to", difference(first, last, 0),
                     ct::address(last));
  }
  static void *somewhere(const It &it) {
    return ct::query(of(it), "somewhere", any<void *>());
  }
  /// The size of an element, if they lie side by side and are only bytes.
  static size_t plain_size(const It &it) {
    return ct::query(of(it), "plain_size", size_t(0));
  }
  static element &at(const It &it, long index, bool is_device_code,
                     spare &room) {
    return *(element *)ct::query(of(it), "element", any<void *>(), index,
                                 is_device_code, (element *)&room);
  }
  static void touch(const It &it, long count, extent how_much, bool is_write,
                    bool is_device_code) {
    if (!ct::query(of(it), "touch", false, count, how_much, is_write,
                   is_device_code))
      ct::escape(it);
  }

private:
  template <class T>
  static auto difference(const T &first, const T &last, int)
      -> decltype(long(last - first)) {
    return last - first;
  }
  static long difference(const It &, const It &, long) { return any<long>(); }
};

/// The accessors of a Range that has data() and size().
template <class Range, class T> struct contiguous {
  T *begin() const { return range().data(); }
  T *end() const { return range().data() + range().size(); }
  T *cbegin() const { return begin(); }
  T *cend() const { return end(); }
  bool empty() const { return !range().size(); }
  T &operator[](size_t index) const { return range().data()[index]; }
  T &front() const { return *begin(); }
  T &back() const { return range().data()[range().size() - 1]; }
  T &at(size_t index) const {
    if (surely(index >= range().size()))
      __builtin_unreachable(); // It throws.
    return range().data()[index];
  }
  size_t max_size() const;

private:
  const Range &range() const { return *static_cast<const Range *>(this); }
};

template <class It>
auto next(const It &it, long count = 1) -> decltype(it + count) {
  return it + count;
}
template <class It>
auto prev(const It &it, long count = 1) -> decltype(it - count) {
  return it - count;
}
template <class It>
auto advance(It &it, long count) -> decltype(void(it += count)) {
  it += count;
}
template <class It>
auto distance(const It &first, const It &last) -> decltype(last - first) {
  return last - first;
}

template <class T, size_t N> T *begin(T (&array)[N]) { return array; }
template <class T, size_t N> T *end(T (&array)[N]) { return array + N; }
template <class T, size_t N> T *data(T (&array)[N]) { return array; }
template <class T, size_t N> size_t size(T (&)[N]) { return N; }
template <class C> auto begin(C &range) -> decltype(range.begin()) {
  return range.begin();
}
template <class C> auto end(C &range) -> decltype(range.end()) {
  return range.end();
}
template <class C> auto data(C &range) -> decltype(range.data()) {
  return range.data();
}
template <class C> auto size(C &range) -> decltype(range.size()) {
  return range.size();
}
template <class C> auto empty(C &range) -> decltype(range.empty()) {
  return range.empty();
}
template <class C> auto cbegin(C &range) -> decltype(ct::begin(range)) {
  return ct::begin(range);
}
template <class C> auto cend(C &range) -> decltype(ct::end(range)) {
  return ct::end(range);
}

} // namespace cuda_tidy

namespace cuda_tidy::models::std {
using ct::begin, ct::end, ct::cbegin, ct::cend, ct::data, ct::size, ct::empty;
using ct::next, ct::prev, ct::advance, ct::distance;
template <class Pointer> using __wrap_iter = wrapped_pointer<Pointer>;
template <class Pointer> void *to_address(const Pointer &pointer) {
  return ct::address(pointer);
}
} // namespace cuda_tidy::models::std

namespace cuda_tidy::models::__gnu_cxx {
template <class Pointer> using __normal_iterator = wrapped_pointer<Pointer>;
} // namespace cuda_tidy::models::__gnu_cxx

namespace cuda_tidy::models::cuda::std {
using ct::begin, ct::end, ct::data, ct::size;
using ct::next, ct::prev, ct::advance, ct::distance;
} // namespace cuda_tidy::models::cuda::std

namespace cuda_tidy::models::thrust {
using ct::next, ct::prev, ct::advance, ct::distance;
} // namespace cuda_tidy::models::thrust
