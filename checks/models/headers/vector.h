// The vectors of std and Thrust. A vector keeps one block for life and changes
// its size. Its moves to a larger block are followed only where they matter to
// CUDA, and only while its capacity is known.
#pragma once

#include "array.h"

namespace cuda_tidy {

void copy_for_vector(const void *to, const void *from, size_t bytes, int kind,
                     const void *stream) asm("thrust::device_vector");

template <class T, class Allocator, bool IsDeviceVector = false>
struct vector : contiguous<vector<T, Allocator, IsDeviceVector>, T> {
  /// So few integers may be flags that decide what the program does.
  static constexpr size_t most_flags = 16;
  /// Moving such an element destroys what the new one still points to.
  static constexpr bool copies_shallowly = has_destructor<T> &&
                                           __has_trivial_copy(bare<T>) &&
                                           is_constructible<T, const T &>;
  static constexpr bool follows_moves = copies_shallowly || IsDeviceVector;

  T *block = nullptr;
  size_t count = 0;
  mutable Allocator allocator;
  /// No less than the capacity, if moves are followed.
  int most_room = 0;

  vector() : allocator() {}
  explicit vector(const Allocator &from) : allocator(from) {}
  explicit vector(size_t n) : vector() { resize(n); }
  vector(size_t n, const Allocator &from) : vector(from) { resize(n); }
  vector(size_t n, const T &value) : vector() { resize(n, value); }
  vector(size_t n, const T &value, const Allocator &from) : vector(from) {
    resize(n, value);
  }
  template <class It, class = when<is_iterator<It>>>
  vector(const It &first, const It &last) : vector() {
    assign(first, last);
  }
  template <class It, class = when<is_iterator<It>>>
  vector(const It &first, const It &last, const Allocator &from)
      : vector(from) {
    assign(first, last);
  }
  vector(const initializer_list<T> &list) : vector() { *this = list; }
  vector(const vector &other) : vector(other.allocator) {
    ct::query(&allocator, "reset_for_copy", false);
    *this = other;
  }
  template <class U, class A, bool D>
  vector(const vector<U, A, D> &other) : vector() {
    *this = other;
  }
  vector(vector &&other) : vector(other.allocator) { steal(other); }
  ~vector() { release_all(); }

  void operator=(const initializer_list<T> &list) {
    copy_from(list.data(), list.size(), false);
  }
  void operator=(const vector &other) {
    if (!surely(this == &other))
      copy_from(other.data(), other.count, other.is_on_device());
  }
  template <class U, class A, bool D>
  void operator=(const vector<U, A, D> &other) {
    copy_from(other.data(), other.count, other.is_on_device());
  }
  void operator=(vector &&other) {
    // A memory resource stays with its vector, so a move may have to copy.
    if (ct::query(&allocator, "shares_memory_with", true,
                  (void *)&other.allocator)) {
      release_all();
      steal(other);
    } else if constexpr (__is_trivially_copyable(T)) {
      *this = static_cast<const vector &>(other);
    } else {
      insert(other);
    }
  }
  void assign(const initializer_list<T> &list) { *this = list; }
  void assign(size_t n, const T &value) {
    clear();
    resize(n, value);
  }
  template <class It>
  when<is_iterator<It>> assign(const It &first, const It &last) {
    long n = cursor<It>::distance(first, last);
    bool from_device = ct::side_of<It>() == on_device;
    if constexpr (is_same<bare<typename cursor<It>::element>, T> &&
                  __is_trivially_copyable(T))
      if (cursor<It>::plain_size(first))
        return copy_from((const T *)ct::address(first), n, from_device);
    clear();
    cursor<It>::touch(first, n, whole_range, false, false);
    if constexpr (is_class<T>)
      ct::escape(first);
    forget_from(set_size(n));
    if (from_device || is_on_device())
      wait_for_stream(nullptr);
  }
  void swap(vector &other) { ct::swap_bytes(*this, other); }

  T *data() const {
    T *first = block;
    if (is_stateless() && is_unknown(first))
      adopt_block();
    return first;
  }
  size_t size() const { return count; }
  size_t capacity() const;
  void shrink_to_fit();
  Allocator get_allocator() const { return allocator; }

  template <class... Value> void resize(size_t n, const Value &...value) {
    size_t old = count;
    if (has_destructor<T> && !is_on_device() && n < old)
      ct::destroy(block + n, old - n);
    T *first = set_size(n);
    if (is_on_device()) {
      forget_from(first + old);
      wait_for_stream(nullptr);
    } else if (is_pointer<T> || is_same<T, bool> || !__is_trivial(T) ||
               (is_integer<T> && surely(n <= most_flags))) {
      for (size_t i = old; i < n; ++i)
        ct::construct(first + i, value...);
    } else {
      // Other numbers are data, and are not worth a loop.
      forget_from(first + old);
    }
  }
  void reserve(size_t n) {
    size_t old = count;
    resize_block(set_size(n), any<size_t>());
    count = old;
  }
  template <class... A> T &emplace_back(A &&...a) {
    size_t old = count;
    T *first = set_size(old + 1);
    // There may be room to spare now.
    resize_block(first, any<size_t>());
    if (is_on_device())
      wait_for_stream(nullptr);
    else
      ct::construct(first + old, static_cast<A &&>(a)...);
    return first[old];
  }
  template <class U> void push_back(U &&value) {
    emplace_back(static_cast<U &&>(value));
  }
  void pop_back() { destroy_from(count - 1, 1); }
  void clear() { destroy_from(0, count); }

  template <class It> T *erase(const It &place) {
    return remove((T *)ct::address(place), 1);
  }
  template <class It> T *erase(const It &first, const It &last) {
    return remove((T *)ct::address(first), cursor<It>::distance(first, last));
  }
  /// Elements that move are no longer followed.
  template <class... A> T *insert(A &&...a) {
    if constexpr (!is_integer<T> && !__is_floating_point(T))
      ct::escape(a...);
    T *first = set_size(any<size_t>());
    forget_from(first);
    if (is_on_device())
      wait_for_stream(nullptr);
    return first + any<long>();
  }
  template <class... A> T *emplace(A &&...a) { return insert(a...); }

  bool is_on_device() const {
    return IsDeviceVector || ct::query(&allocator, "is_on_device", false);
  }

private:
  bool is_stateless() const {
    return __is_empty(Allocator) ||
           ct::query(&allocator, "is_stateless", false);
  }
  T *allocate(size_t n) const {
    return (T *)ct::address(allocator.allocate(n));
  }

  /// Of a vector that was built elsewhere, the type still tells the space.
  [[gnu::noinline]] void adopt_block() const {
    adopt(block, allocate(any<size_t>()));
  }
  void make_room(size_t n) {
    constexpr size_t largest = 1 << 29;
    size_t room = most_room;
    if (surely(n <= room))
      return;
    bool moves = surely(n > room) && surely(n < largest);
    most_room = moves ? int(n > 2 * room ? n : 2 * room) : any<int>();
    if (moves && IsDeviceVector) {
      size_t old = count;
      release_all();
      block = allocate(n);
      forget_from(block);
      count = old;
    } else if (moves) {
      ct::destroy(block, count);
    }
  }
  T *set_size(size_t n) {
    if constexpr (follows_moves)
      make_room(n);
    if (is_unset(block))
      block = allocate(n);
    T *first = data();
    resize_block(first, n * sizeof(T));
    count = n;
    return first;
  }
  void destroy_from(size_t index, size_t n) {
    if (!is_on_device())
      ct::destroy(block + index, n);
    count = index;
  }
  void release_all() {
    clear();
    if (!is_unset(block))
      allocator.deallocate(decltype(allocator.allocate(0))(block),
                           any<size_t>());
  }
  void steal(vector &other) {
    block = other.block;
    count = other.count;
    other.block = nullptr;
    other.count = 0;
    if constexpr (follows_moves) {
      most_room = other.most_room;
      other.most_room = 0;
    }
  }
  T *remove(T *first, size_t n) {
    if (is_on_device())
      wait_for_stream(nullptr);
    else
      ct::destroy(first, n);
    forget_from(first);
    count -= n;
    return first;
  }
  template <class U> void copy_from(const U *from, size_t n, bool from_device) {
    clear();
    T *to = set_size(n);
    constexpr bool is_plain = is_same<U, T> && __is_trivially_copyable(T);
    if (is_plain && (from_device || is_on_device())) {
      copy_for_vector(to, from, n * sizeof(T), 2 * from_device + is_on_device(),
                      nullptr);
    } else if (from_device || is_on_device()) {
      forget_from(to);
      wait_for_stream(nullptr);
    } else if constexpr (is_plain) {
      copy_bytes(to, from, n * sizeof(T));
    } else if constexpr (is_class<T>) {
      for (size_t i = 0; i < n; ++i)
        ct::construct(to + i, from[i]);
    } else {
      forget_from(to);
    }
  }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

template <class T> struct allocator {
  template <class... From> allocator(const From &...) {}
  void *allocate(size_t n) const { return allocate_host(n * sizeof(T)); }
  void deallocate(void *block, size_t) const { release(block); }
};

template <class T, class Allocator> using vector = ct::vector<T, Allocator>;

// The model of vector<bool> keeps a byte for each bit.
using _Bit_iterator = array_iterator<bool>;
using _Bit_const_iterator = array_iterator<const bool>;

struct _Bit_reference {
  bool *bit;

  operator bool() const { return *bit; }
  void operator=(bool value) const { *bit = value; }
  void operator=(const _Bit_reference &other) const { *bit = *other.bit; }
  void flip() const { *bit = !*bit; }
};

} // namespace cuda_tidy::models::std
