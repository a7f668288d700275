// optional.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy::models::std {

struct nullopt_t {};
struct in_place_t {};

template <class T> struct optional {
  alignas(T) char storage[sizeof(T)];
  bool engaged = false;

  optional() {}
  optional(const nullopt_t &) {}
  optional(const optional &other) {
    if (other.engaged)
      emplace(static_cast<const T &>(*other));
  }
  optional(optional &&other) {
    if (other.engaged)
      emplace(static_cast<T &&>(*other));
  }
  template <class U,
            class = when<is_constructible<T, U> && !is_same<bare<U>, optional>>>
  optional(U &&value) {
    emplace(static_cast<U &&>(value));
  }
  template <class... A> optional(const in_place_t &, A &&...a) {
    emplace(static_cast<A &&>(a)...);
  }
  ~optional() { reset(); }

  void operator=(const nullopt_t &) { reset(); }
  void operator=(const optional &other) {
    other.engaged ? assign(static_cast<const T &>(*other)) : reset();
  }
  void operator=(optional &&other) {
    other.engaged ? assign(static_cast<T &&>(*other)) : reset();
  }
  template <class U>
  when<is_constructible<T, U> && !is_same<bare<U>, optional>>
  operator=(U &&value) {
    assign(static_cast<U &&>(value));
  }
  template <class... A> T &emplace(A &&...a) {
    reset();
    ct::construct((T *)storage, static_cast<A &&>(a)...);
    engaged = true;
    return **this;
  }
  void reset() {
    if constexpr (has_destructor<T>)
      if (engaged)
        (**this).~T();
    engaged = false;
  }
  void swap(optional &other) { ct::swap_bytes(*this, other); }

  bool has_value() const { return engaged; }
  explicit operator bool() const { return engaged; }
  bool operator==(const nullopt_t &) const { return !engaged; }
  bool operator!=(const nullopt_t &) const { return engaged; }
  T &operator*() const { return *(T *)storage; }
  T *operator->() const { return (T *)storage; }
  T &value() const {
    if (!engaged)
      __builtin_unreachable(); // It throws.
    return **this;
  }
  template <class U, class Copy = bare<T>>
  when<is_constructible<Copy, const T &>, Copy> value_or(U &&otherwise) const {
    return engaged ? Copy(**this) : Copy(static_cast<U &&>(otherwise));
  }

private:
  template <class U> void assign(U &&value) {
    if constexpr (__is_trivially_copyable(T))
      emplace(static_cast<U &&>(value));
    else if (engaged)
      **this = static_cast<U &&>(value);
    else
      emplace(static_cast<U &&>(value));
  }
};

template <class Result, class... T, class... A>
optional<typename Result::value_type> make_optional(A &&...a) {
  return {in_place_t(), static_cast<A &&>(a)...};
}

} // namespace cuda_tidy::models::std
