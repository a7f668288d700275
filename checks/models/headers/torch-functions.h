// PyTorch's factories, and the operators that are free functions.
#pragma once

#include "torch-tensor.h"

namespace cuda_tidy::models::at {

template <class... A> Tensor zeros(const pytorch::sizes &form, const A &...a) {
  return Tensor::make(pytorch::options(a...), form);
}
template <class... A> Tensor empty(const pytorch::sizes &form, const A &...a) {
  return Tensor::unwritten(at::zeros(form, a...));
}
template <class... A> Tensor ones(const pytorch::sizes &form, const A &...a) { return at::zeros(form, a...); }
template <class... A> Tensor rand(const pytorch::sizes &form, const A &...a) { return at::zeros(form, a...); }
template <class... A> Tensor randn(const pytorch::sizes &form, const A &...a) { return at::zeros(form, a...); }
/// With no dtype, it takes that of the value.
template <class Value, class... A>
Tensor full(const pytorch::sizes &form, const Value &, const A &...a) {
  pytorch::options with;
  with.type = any<long>();
  (with.set(a), ...);
  return Tensor::make(with, form);
}

template <class... A> Tensor zeros_like(const Tensor &other, const A &...a) {
  return other.like(pytorch::options(other.options(), a...));
}
template <class... A> Tensor empty_like(const Tensor &other, const A &...a) {
  return Tensor::unwritten(at::zeros_like(other, a...));
}
template <class... A> Tensor ones_like(const Tensor &other, const A &...a) {
  return at::zeros_like(other, a...);
}
template <class Value, class... A>
Tensor full_like(const Tensor &other, const Value &, const A &...a) {
  return at::zeros_like(other, a...);
}

template <class... A> Tensor sum(const Tensor &of, const A &...a) { return of.total(a...); }
template <class... A> Tensor cumsum(const Tensor &of, const A &...a) { return of.total(a...); }
template <class... A> Tensor cumprod(const Tensor &of, const A &...a) { return of.total(a...); }
template <class... A> Tensor prod(const Tensor &of, const A &...a) { return of.total(a...); }
template <class... A> Tensor argmax(const Tensor &of, const A &...) { return of.argmax(); }
template <class... A> Tensor argmin(const Tensor &of, const A &...) { return of.argmax(); }
template <class... A> Tensor argsort(const Tensor &of, const A &...) { return of.argmax(); }
inline Tensor max(const Tensor &of) { return of.max(); }
inline Tensor min(const Tensor &of) { return of.min(); }
inline Tensor nonzero(const Tensor &of) { return of.nonzero(); }
inline Tensor masked_select(const Tensor &of, const Tensor &mask) {
  return of.masked_select(mask);
}

template <class T> Tensor operator<(const Tensor &left, const T &) { return left.result(pytorch::bool_type); }
template <class T> Tensor operator<=(const Tensor &left, const T &) { return left.result(pytorch::bool_type); }
template <class T> Tensor operator>(const Tensor &left, const T &) { return left.result(pytorch::bool_type); }
template <class T> Tensor operator>=(const Tensor &left, const T &) { return left.result(pytorch::bool_type); }
template <class T> Tensor operator==(const Tensor &left, const T &) { return left.result(pytorch::bool_type); }
template <class T> Tensor operator!=(const Tensor &left, const T &) { return left.result(pytorch::bool_type); }

template <class Result> Result device_of(const Tensor &) { return any<Result>(); }

} // namespace cuda_tidy::models::at

namespace cuda_tidy::models::torch {
using at::empty, at::empty_like, at::full, at::full_like, at::ones,
    at::ones_like, at::rand, at::randn, at::zeros, at::zeros_like;
} // namespace cuda_tidy::models::torch
