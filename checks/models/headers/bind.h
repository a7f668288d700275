// bind, as libstdc++ declares it.
#pragma once

#include "tuple.h"

namespace cuda_tidy {

/// A bound argument is passed as it is, and a placeholder picks one of the
/// call's.
template <class Bound, class Given>
Bound &bound_argument(Bound &value, const Given &) {
  return value;
}
template <int Position, class... Given>
__type_pack_element<Position - 1, Given...>
bound_argument(::std::_Placeholder<Position> &, const tuple<Given...> &given) {
  return static_cast<__type_pack_element<Position - 1, Given...>>(
      ct::part<Position - 1>(given));
}

template <class Signature> struct bound_call;
template <class Function, class... Bound>
struct bound_call<Function(Bound...)> {
  mutable Function function;
  tuple<Bound...> bound;

  template <class F, class... A, class = when<!is_same<bare<F>, bound_call>>>
  bound_call(F &&f, A &&...a)
      : function(static_cast<F &&>(f)), bound(static_cast<A &&>(a)...) {}

  template <class Result, class... A> Result operator()(A &&...a) const {
    return call<Result>(indices_below<sizeof...(Bound)>(),
                        tuple<A &&...>(static_cast<A &&>(a)...));
  }

private:
  template <class Result, size_t... I, class Given>
  Result call(indices<I...>, const Given &given) const {
    return ct::invoke<Result>(function,
                              ct::bound_argument(ct::part<I>(bound), given)...);
  }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

template <class Signature> using _Bind = bound_call<Signature>;
template <class R, class Signature> using _Bind_result = bound_call<Signature>;

template <class Result, class... Returned, class Function, class... A>
Result bind(Function &&function, A &&...a) {
  return Result(static_cast<Function &&>(function), static_cast<A &&>(a)...);
}

} // namespace cuda_tidy::models::std
