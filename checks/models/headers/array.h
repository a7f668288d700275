// array, span and initializer_list.
#pragma once

#include "iterators.h"

namespace cuda_tidy {

template <class T, size_t N> struct array : contiguous<array<T, N>, T> {
  T items[N];

  T *data() const { return const_cast<T *>(items); }
  size_t size() const { return N; }
  void swap(array &other) { ct::swap_bytes(items, other.items); }
  void fill(const T &value) {
    for (size_t i = 0; i < N; ++i)
      items[i] = value;
  }
};

template <size_t I, class T, size_t N> T &get(const array<T, N> &all) {
  return all[I];
}

constexpr size_t dynamic_extent = -1;

template <size_t N> struct span_length {
  span_length(size_t) {}
  size_t get() const { return N; }
};
template <> struct span_length<dynamic_extent> {
  size_t count;

  span_length(size_t count) : count(count) {}
  size_t get() const { return count; }
};

template <class T, size_t N = dynamic_extent>
struct span : contiguous<span<T, N>, T> {
  T *start;
  [[no_unique_address]] span_length<N> length;

  span() : start(nullptr), length(0) {}
  template <class It>
  span(const It &first, size_t count)
      : start((T *)ct::address(first)), length(count) {}
  template <class It, class = when<!is_integer<It>>>
  span(const It &first, const It &last)
      : span(first, cursor<It>::distance(first, last)) {}
  template <class Range, class = decltype(ct::data(any<Range &>()))>
  span(Range &&all) : span(ct::data(all), ct::size(all)) {}

  T *data() const { return start; }
  size_t size() const { return length.get(); }
  size_t size_bytes() const { return size() * sizeof(T); }
  span<T> first(size_t count) const { return {start, count}; }
  span<T> last(size_t count) const { return {start + size() - count, count}; }
  span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {start + offset,
            surely(count == dynamic_extent) ? size() - offset : +count};
  }
};

template <class T>
struct initializer_list : contiguous<initializer_list<T>, const T> {
  const T *start = nullptr;
  size_t count = 0;

  initializer_list() {}
  const T *data() const { return start; }
  size_t size() const { return count; }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::std {
using ct::get;
template <class T, size_t N> using array = ct::array<T, N>;
template <class T, size_t N> using span = ct::span<T, N>;
template <class T> using initializer_list = ct::initializer_list<T>;
} // namespace cuda_tidy::models::std

namespace cuda_tidy::models::cuda::std {
using ct::get;
template <class T, size_t N> using array = ct::array<T, N>;
template <class T, size_t N> using span = ct::span<T, N>;
} // namespace cuda_tidy::models::cuda::std
