// pair, and the small functions of <utility>.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy {

template <class T> T &move(T &&value) { return value; }
template <class T> T &forward(unreferenced<T> &value) { return value; }
template <class T> T &forward(unreferenced<T> &&value) { return value; }
template <class T> T *addressof(T &value) { return __builtin_addressof(value); }

template <class T> void swap(T &a, T &b) { ct::swap_bytes(a, b); }

template <class T, class U> T exchange(T &place, U &&value) {
  T old = static_cast<T &&>(place);
  place = static_cast<U &&>(value);
  return old;
}

template <class T> when<is_integer<T>, T> min(T a, T b) {
  return b < a ? T(b) : T(a);
}
template <class T> when<is_integer<T>, T> max(T a, T b) {
  return a < b ? T(b) : T(a);
}

/// Its members are public, so it has the library's layout.
template <class First, class Second> struct pair {
  First first;
  Second second;

  pair() : first(), second() {}
  pair(const pair &) = default;
  pair(pair &&) = default;
  template <class A, class B>
  pair(A &&a, B &&b)
      : first(static_cast<A &&>(a)), second(static_cast<B &&>(b)) {}
  template <class A, class B>
  pair(const pair<A, B> &other) : first(other.first), second(other.second) {}
  template <class A, class B>
  pair(pair<A, B> &&other)
      : first(static_cast<A &&>(other.first)),
        second(static_cast<B &&>(other.second)) {}

  void swap(pair &other) {
    ct::swap(first, other.first);
    ct::swap(second, other.second);
  }
  void operator=(const pair &other) { operator= <First, Second>(other); }
  template <class A, class B> void operator=(const pair<A, B> &other) {
    first = other.first;
    second = other.second;
  }
  template <class A, class B> void operator=(pair<A, B> &&other) {
    first = static_cast<A &&>(other.first);
    second = static_cast<B &&>(other.second);
  }
};

template <size_t I, class First, class Second>
choose<I == 0, const First, const Second> &
get(const pair<First, Second> &both) {
  if constexpr (I == 0)
    return both.first;
  else
    return both.second;
}

template <class Result, class A, class B> Result make_pair(A &&a, B &&b) {
  return Result(static_cast<A &&>(a), static_cast<B &&>(b));
}

} // namespace cuda_tidy

namespace cuda_tidy::models::std {
using ct::get, ct::make_pair;
using ct::move, ct::forward, ct::addressof, ct::swap, ct::exchange, ct::min,
    ct::max;
template <class First, class Second> using pair = ct::pair<First, Second>;
template <class T> T &as_const(T &value) { return value; }
template <class T> T &move_if_noexcept(T &value) { return value; }
template <class T> T *__addressof(T &value) {
  return __builtin_addressof(value);
}
template <class T> T *launder(T *pointer) { return pointer; }
template <size_t Alignment, class T> T *assume_aligned(T *pointer) {
  return pointer;
}
} // namespace cuda_tidy::models::std

namespace cuda_tidy::models::cuda::std {
using ct::get, ct::make_pair;
using ct::move, ct::forward, ct::addressof, ct::swap, ct::exchange, ct::min,
    ct::max;
template <class First, class Second> using pair = ct::pair<First, Second>;
} // namespace cuda_tidy::models::cuda::std

namespace cuda_tidy::models::thrust {
using ct::swap, ct::min, ct::max, ct::get, ct::make_pair;
template <class First, class Second> using pair = ct::pair<First, Second>;
} // namespace cuda_tidy::models::thrust
