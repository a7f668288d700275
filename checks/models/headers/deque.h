// deque and list, with queue and stack. The elements lie side by side, with
// room at both ends, until one in the middle comes or goes.
#pragma once

#include "array.h"

namespace cuda_tidy {

template <class T> struct deque : contiguous<deque<T>, T> {
  T *first = nullptr;
  size_t count = 0;

  deque() {}
  explicit deque(size_t n) { resize(n); }
  deque(size_t n, const T &value) { resize(n, value); }
  deque(const initializer_list<T> &list) { append(list); }
  deque(const deque &other) { append(other); }
  deque(deque &&other) { swap(other); }
  ~deque() { clear(); }

  void operator=(const deque &other) { deque(other).swap(*this); }
  void operator=(deque &&other) {
    clear();
    swap(other);
  }
  void swap(deque &other) { ct::swap_bytes(*this, other); }

  T *data() const { return first; }
  size_t size() const { return count; }

  template <class... A> T &emplace_back(A &&...a) {
    T *place = start() + count;
    ct::construct(place, static_cast<A &&>(a)...);
    ++count;
    return *place;
  }
  template <class... A> T &emplace_front(A &&...a) {
    T *place = first = start() - 1;
    ct::construct(place, static_cast<A &&>(a)...);
    ++count;
    return *place;
  }
  template <class U> void push_back(U &&value) {
    emplace_back(static_cast<U &&>(value));
  }
  template <class U> void push_front(U &&value) {
    emplace_front(static_cast<U &&>(value));
  }
  void pop_back() { ct::destroy(first + --count, 1); }
  void pop_front() {
    --count;
    ct::destroy(first++, 1);
  }
  void clear() {
    ct::destroy(first, count);
    count = 0;
  }
  template <class... Value> void resize(size_t n, const Value &...value) {
    if (has_destructor<T> && n < count)
      ct::destroy(first + n, count - n);
    T *all = start();
    for (size_t i = count; i < n; ++i)
      ct::construct(all + i, value...);
    count = n;
  }
  template <class It> T *erase(const It &place) {
    T *element = (T *)ct::address(place);
    if (surely(element == first)) {
      pop_front();
      return first;
    }
    ct::destroy(element, 1);
    ct::forget(&first);
    --count;
    return any<T *>();
  }

private:
  T *start() {
    constexpr size_t room_in_front = 1 << 16;
    if (is_unset(first))
      first = (T *)allocate_host(any<size_t>()) + room_in_front;
    return first;
  }
  template <class Range> void append(const Range &all) {
    T *to = start();
    count = all.size();
    for (size_t i = 0; i < all.size(); ++i)
      ct::construct(to + i, static_cast<const T &>(all[i]));
  }
};

template <class T, bool IsStack> struct adaptor {
  deque<T> items;

  adaptor() {}
  bool empty() const { return items.empty(); }
  size_t size() const { return items.size(); }
  T &front() const { return items.front(); }
  T &back() const { return items.back(); }
  T &top() const { return items.back(); }
  template <class... A> T &emplace(A &&...a) {
    return items.emplace_back(static_cast<A &&>(a)...);
  }
  template <class U> void push(U &&value) {
    items.emplace_back(static_cast<U &&>(value));
  }
  void pop() { IsStack ? items.pop_back() : items.pop_front(); }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

/// Another allocator may give memory of any kind, so it leaves no model.
template <class T, class Allocator>
using deque = when<is_same<Allocator, ::std::allocator<T>>, ct::deque<T>>;
template <class T, class Allocator> using list = deque<T, Allocator>;
template <class T> using queue = adaptor<T, false>;
template <class T> using stack = adaptor<T, true>;

template <class T> using _Deque_iterator = array_iterator<T>;
template <class T> using _List_iterator = array_iterator<T>;
template <class T> using _List_const_iterator = array_iterator<T>;

} // namespace cuda_tidy::models::std
