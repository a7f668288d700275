// tuple, tie and apply.
#pragma once

#include "invoke.h"
#include "utility.h"

namespace cuda_tidy {

struct from_values {};

/// The last element comes first, as in libstdc++, so that the model fits.
template <size_t I, class... T> struct tuple_from {
  tuple_from() {}
  tuple_from(from_values) {}
};
template <size_t I, class T, class... Rest>
struct tuple_from<I, T, Rest...> : tuple_from<I + 1, Rest...> {
  [[no_unique_address]] T value;

  tuple_from() : value() {}
  template <class A, class... More>
  tuple_from(from_values tag, A &&a, More &&...more)
      : tuple_from<I + 1, Rest...>(tag, static_cast<More &&>(more)...),
        value(static_cast<A &&>(a)) {}
};

template <size_t I, class T, class... Rest>
unreferenced<T> &part(const tuple_from<I, T, Rest...> &all) {
  return const_cast<unreferenced<T> &>(all.value);
}

template <class... T> struct tuple : tuple_from<0, T...> {
  using base = tuple_from<0, T...>;
  using all = indices_below<sizeof...(T)>;

  tuple() {}
  tuple(const tuple &) = default;
  tuple(tuple &&) = default;
  template <class... A, class = when<sizeof...(A) == sizeof...(T)>,
            class = when<(is_constructible<T, A> && ...)>>
  tuple(A &&...a) : base(from_values(), static_cast<A &&>(a)...) {}
  template <class... U>
  tuple(const tuple<U...> &other)
      : tuple(all(), other, (tuple<const U &...> *)nullptr) {}
  template <class... U>
  tuple(tuple<U...> &&other) : tuple(all(), other, (tuple<U &&...> *)nullptr) {}

  void operator=(const tuple &other) { assign<const T &...>(all(), other); }
  template <class... U> void operator=(const tuple<U...> &other) {
    assign<const U &...>(all(), other);
  }
  template <class... U> void operator=(tuple<U...> &&other) {
    assign<U &&...>(all(), other);
  }
  template <class A, class B> void operator=(const pair<A, B> &other) {
    ct::part<0>(*this) = other.first;
    ct::part<1>(*this) = other.second;
  }
  template <class A, class B> void operator=(pair<A, B> &&other) {
    ct::part<0>(*this) = static_cast<A &&>(other.first);
    ct::part<1>(*this) = static_cast<B &&>(other.second);
  }

private:
  template <size_t... I, class Other, class... As>
  tuple(indices<I...>, const Other &other, tuple<As...> *)
      : base(from_values(), static_cast<As>(ct::part<I>(other))...) {}
  template <class... As, size_t... I, class Other>
  void assign(indices<I...>, const Other &other) {
    (void(ct::part<I>(*this) = static_cast<As>(ct::part<I>(other))), ...);
  }
};

template <class Result, class... As, size_t... I, class Function, class Tuple>
Result call_with_parts(indices<I...>, Function &function, const Tuple &all) {
  return ct::invoke<Result>(function, static_cast<As>(ct::part<I>(all))...);
}

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

template <class... T> using tuple = ct::tuple<T...>;

template <size_t I, class... T>
auto get(const tuple<T...> &all) -> decltype(ct::part<I>(all)) {
  return ct::part<I>(all);
}
template <class T, size_t I, class... Rest>
unreferenced<T> &get(const tuple_from<I, T, Rest...> &all) {
  return ct::part<I>(all);
}

template <class Result, class... A> Result make_tuple(A &&...a) {
  return Result(static_cast<A &&>(a)...);
}
template <class... A> tuple<A &...> tie(A &...a) { return {a...}; }
template <class... A> tuple<A &&...> forward_as_tuple(A &&...a) {
  return {static_cast<A &&>(a)...};
}

template <class Result, class Function, class... T>
Result apply(Function &&function, tuple<T...> &all) {
  return ct::call_with_parts<Result, T &...>(indices_below<sizeof...(T)>(),
                                             function, all);
}
template <class Result, class Function, class... T>
Result apply(Function &&function, const tuple<T...> &all) {
  return ct::call_with_parts<Result, const T &...>(
      indices_below<sizeof...(T)>(), function, all);
}
template <class Result, class Function, class... T>
Result apply(Function &&function, tuple<T...> &&all) {
  return ct::call_with_parts<Result, T &&...>(indices_below<sizeof...(T)>(),
                                              function, all);
}

} // namespace cuda_tidy::models::std
