// Thrust's pointers, references and iterators.
#pragma once

#include "iterators.h"

namespace cuda_tidy {

void copy_for_reference(const void *to, const void *from, size_t bytes,
                        int kind,
                        const void *stream) asm("thrust::device_reference");

/// Each use of it is a copy that the host waits for.
template <class T> struct device_reference {
  T *at;

  template <class Pointer>
  device_reference(const Pointer &from) : at((T *)ct::address(from)) {}
  void *address() const { return (void *)at; }
  T *operator&() const { return at; }

  operator bare<T>() const {
    fetch();
    return any<bare<T>>();
  }
  void operator=(const device_reference &from) const { change(from); }
  template <class U> void operator=(const U &from) const { change(from); }
  template <class U> void operator+=(const U &by) const { change(by); }
  template <class U> void operator-=(const U &by) const { change(by); }
  template <class U> void operator*=(const U &by) const { change(by); }
  template <class U> void operator/=(const U &by) const { change(by); }
  template <class U> void operator%=(const U &by) const { change(by); }
  template <class U> void operator&=(const U &by) const { change(by); }
  template <class U> void operator|=(const U &by) const { change(by); }
  template <class U> void operator^=(const U &by) const { change(by); }
  template <class U> void operator<<=(const U &by) const { change(by); }
  template <class U> void operator>>=(const U &by) const { change(by); }
  void operator++() const { change(1); }
  void operator--() const { change(1); }
  void operator++(int) const { change(1); }
  void operator--(int) const { change(1); }

  bool fetch() const {
    constexpr int to_host = 2;
    char value[sizeof(T)];
    copy_for_reference(value, at, sizeof(T), to_host, nullptr);
    return true;
  }

private:
  template <class U> void change(const U &from) const {
    constexpr int to_device = 1;
    ct::query(__builtin_addressof(from), "fetch", false);
    char value[sizeof(T)];
    ct::forget(&value);
    copy_for_reference(at, value, sizeof(T), to_device, nullptr);
  }
};

template <class Number> struct counting_iterator {
  Number number;

  counting_iterator(Number from = 0) : number(from) {}
  Number operator*() const { return number; }
  Number operator[](long index) const { return number + index; }
  void operator++() { ++number; }
  void operator+=(long count) { number += count; }
  counting_iterator operator+(long count) const {
    return Number(number + count);
  }
  counting_iterator operator-(long count) const {
    return Number(number - count);
  }
  long operator-(const counting_iterator &other) const {
    return number - other.number;
  }
  bool operator==(const counting_iterator &other) const {
    return number == other.number;
  }
  bool operator!=(const counting_iterator &other) const {
    return number != other.number;
  }

  int side() const { return on_any_side; }
  bool touch(long, extent, bool, bool) const { return true; }
  void *element(long index, bool, const volatile void *room) const {
    *(Number *)room = number + index;
    return (void *)room;
  }
};

/// It has no memory of its own.
struct endless_iterator {
  int side() const { return on_any_side; }
  bool touch(long, extent, bool, bool) const { return true; }
};

template <class Function, class It> struct transform_iterator {
  It inner;
  [[no_unique_address]] mutable Function function;

  transform_iterator(const It &from, const Function &with)
      : inner(from), function(with) {}
  It base() const { return inner; }
  void operator++() { ++inner; }
  void operator+=(long count) { inner += count; }
  transform_iterator operator+(long count) const {
    return {inner + count, function};
  }
  transform_iterator operator-(long count) const {
    return {inner - count, function};
  }
  long operator-(const transform_iterator &other) const {
    return inner - other.inner;
  }
  bool operator==(const transform_iterator &other) const {
    return inner == other.inner;
  }
  bool operator!=(const transform_iterator &other) const {
    return inner != other.inner;
  }

  int side() const { return ct::side_of<It>(); }
  bool touch(long count, extent how_much, bool is_write,
             bool is_device_code) const {
    cursor<It>::touch(inner, count, how_much, is_write, is_device_code);
    return true;
  }
  template <class E>
  void *element(long index, bool is_device_code, E *room) const {
    typename cursor<It>::spare inner_room;
    auto &from = cursor<It>::at(inner, index, is_device_code, inner_room);
    if constexpr (is_constructible<E, decltype(function(from))>)
      if (ct::may_run_project_code(__builtin_addressof(function))) {
        ct::construct(room, function(from));
        return (void *)room;
      }
    return any<void *>();
  }
};

void *device_malloc(size_t bytes) asm("thrust::device_malloc");
void device_free(void *block) asm("thrust::device_free");

} // namespace cuda_tidy

namespace cuda_tidy::models::thrust {

template <class T> using device_ptr = array_iterator<T, located<on_device>>;
/// The model of its Tag, a policy, says where it points.
template <class T, class Tag> using pointer = array_iterator<T, Tag>;
template <class T> using device_reference = ct::device_reference<T>;
template <class T> using tagged_reference = ct::device_reference<T>;
template <class T> using reference = ct::device_reference<T>;

template <class Stream, class T>
void operator<<(Stream &, const device_reference<T> &element) {
  element.fetch();
}

template <class Number>
using counting_iterator =
    when<__is_integral(Number), ct::counting_iterator<Number>>;
template <class Function, class It>
using transform_iterator = ct::transform_iterator<Function, It>;
using constant_iterator = endless_iterator;
using discard_iterator = endless_iterator;

namespace detail {
template <class Pointer> using normal_iterator = wrapped_pointer<Pointer>;
} // namespace detail

template <class Number>
counting_iterator<Number> make_counting_iterator(Number from) {
  return {from};
}
template <class Result, class... Explicit, class It, class Function>
Result make_transform_iterator(const It &inner, const Function &function) {
  return Result(inner, function);
}

template <class... Explicit, class Pointer>
void *raw_pointer_cast(const Pointer &from) {
  return ct::address(from);
}
template <class... Explicit, class Pointer>
void *device_pointer_cast(const Pointer &from) {
  return ct::address(from);
}

template <class T = char> void *device_malloc(size_t count) {
  return ct::device_malloc(count * sizeof(T));
}
template <class Pointer> void device_free(const Pointer &block) {
  ct::device_free(ct::address(block));
}

} // namespace cuda_tidy::models::thrust
