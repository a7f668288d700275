// string, string_view and strcmp. A text is known only by a number that stands
// for it, which is enough for a mode that is chosen by a word to be tested
// twice alike.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy {

inline long read_text(const void *text) {
  reads(text, 1);
  return text_identity(text);
}

/// Which of two different texts comes first is not known.
inline int order_of(long a, long b) {
  return a == b ? 0 : any<bool>() ? -1 : 1;
}

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

template <class Char> struct basic_string {
  long text = 0;
  size_t count = 0;

  basic_string() {}
  basic_string(const Char *from)
      : text(read_text(from)), count(any<size_t>()) {}
  void operator=(const Char *from) { *this = basic_string(from); }
  void clear() { *this = basic_string(); }
  void swap(basic_string &other) { ct::swap_bytes(*this, other); }

  bool empty() const { return !text; }
  size_t size() const {
    // It agrees with empty().
    return !text ? 0 : count ? +count : 1;
  }
  size_t length() const { return size(); }
  /// A copy, which begins with the number.
  const Char *c_str() const {
    long *copy = (long *)allocate_host(any<size_t>());
    forget_from(copy);
    *copy = text;
    return (const Char *)copy;
  }

  bool operator==(const basic_string &other) const {
    return text == other.text;
  }
  bool operator!=(const basic_string &other) const {
    return text != other.text;
  }
  int compare(const basic_string &other) const {
    return order_of(text, other.text);
  }

  // For map.
  long identity() const { return text; }
};

/// A view of a whole text. Any other is unknown.
template <class Char> struct basic_string_view {
  const Char *start;
  long text;

  basic_string_view() : start(nullptr), text(0) {}
  basic_string_view(const Char *from) : start(from), text(read_text(from)) {}

  const Char *data() const { return start; }
  bool empty() const { return !text; }
  bool operator==(const basic_string_view &other) const {
    return text == other.text;
  }
  bool operator!=(const basic_string_view &other) const {
    return text != other.text;
  }
  int compare(const basic_string_view &other) const {
    return order_of(text, other.text);
  }

  // For map.
  long identity() const { return text; }
};

template <class Char>
bool operator==(const Char *a, const basic_string<Char> &b) {
  return b == a;
}
template <class Char>
bool operator!=(const Char *a, const basic_string<Char> &b) {
  return b != a;
}

} // namespace cuda_tidy::models::std

namespace cuda_tidy::models {
inline int strcmp(const char *a, const char *b) {
  return order_of(read_text(a), read_text(b));
}
} // namespace cuda_tidy::models
