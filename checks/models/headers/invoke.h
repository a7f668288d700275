// invoke, function and reference_wrapper.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy {

template <class Result, class Function, class... A>
Result invoke(Function &&function, A &&...a) {
  // The analysis does not follow a pointer to a member.
  if constexpr (__is_member_pointer(bare<Function>)) {
    ct::escape(function, a...);
    return any<Result>();
  } else {
    return static_cast<Result>(
        static_cast<Function &&>(function)(static_cast<A &&>(a)...));
  }
}

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

using ct::invoke;

template <class T> struct reference_wrapper {
  T *target;

  reference_wrapper(T &object) : target(__builtin_addressof(object)) {}
  operator T &() const { return *target; }
  T &get() const { return *target; }
  template <class Result, class... A> Result operator()(A &&...a) const {
    return ct::invoke<Result>(*target, static_cast<A &&>(a)...);
  }
};

template <class T> reference_wrapper<T> ref(T &object) { return {object}; }
template <class T> reference_wrapper<const T> cref(const T &object) {
  return {object};
}

/// Copies share one callable, which is never destroyed.
template <class Signature> struct function;
template <class R, class... A> struct function<R(A...)> {
  R (*call)(void *, A &&...) = nullptr;
  void *callable = nullptr;
  /// Set if the callable has a destructor, which may wait.
  void *destructible = nullptr;

  function() {}
  function(decltype(nullptr)) {}
  function(const function &) = default;
  template <class F, class = when<!is_same<bare<F>, function> &&
                                  !is_same<bare<F>, decltype(nullptr)>>>
  function(F &&from)
      : call(&run<decayed<F>>), callable(allocate_host(sizeof(decayed<F>))) {
    ct::construct((decayed<F> *)callable, static_cast<F &&>(from));
    if constexpr (is_pointer<bare<F>>)
      call = from ? +call : nullptr;
    if constexpr (has_destructor<decayed<F>>)
      destructible = callable;
  }
  ~function() {
    if (!is_unset(destructible))
      may_wait();
  }

  void operator=(const function &other) { function(other).swap(*this); }
  template <class F> void operator=(F &&from) {
    function(static_cast<F &&>(from)).swap(*this);
  }
  void swap(function &other) { ct::swap_bytes(*this, other); }

  R operator()(A &&...a) const {
    return call(callable, static_cast<A &&>(a)...);
  }
  explicit operator bool() const { return call; }
  bool operator==(decltype(nullptr)) const { return !call; }
  bool operator!=(decltype(nullptr)) const { return call; }

private:
  template <class F> static R run(void *callable, A &&...a) {
    return ct::invoke<R>(*(F *)callable, static_cast<A &&>(a)...);
  }
};

} // namespace cuda_tidy::models::std
