// PyTorch's operators that are free functions. Each is the member of its name.
#pragma once

#include "torch-tensor.h"

namespace cuda_tidy::models::at {

// clang-format off
template <class... A> auto abs(const Tensor &of, const A &...a) -> decltype(of.abs(a...)) { return of.abs(a...); }
template <class... A> auto neg(const Tensor &of, const A &...a) -> decltype(of.neg(a...)) { return of.neg(a...); }
template <class... A> auto relu(const Tensor &of, const A &...a) -> decltype(of.relu(a...)) { return of.relu(a...); }
template <class... A> auto flip(const Tensor &of, const A &...a) -> decltype(of.flip(a...)) { return of.flip(a...); }
template <class... A> auto roll(const Tensor &of, const A &...a) -> decltype(of.roll(a...)) { return of.roll(a...); }
template <class... A> auto tril(const Tensor &of, const A &...a) -> decltype(of.tril(a...)) { return of.tril(a...); }
template <class... A> auto triu(const Tensor &of, const A &...a) -> decltype(of.triu(a...)) { return of.triu(a...); }
template <class... A> auto masked_fill(const Tensor &of, const A &...a) -> decltype(of.masked_fill(a...)) { return of.masked_fill(a...); }
template <class... A> auto ceil(const Tensor &of, const A &...a) -> decltype(of.ceil(a...)) { return of.ceil(a...); }
template <class... A> auto floor(const Tensor &of, const A &...a) -> decltype(of.floor(a...)) { return of.floor(a...); }
template <class... A> auto round(const Tensor &of, const A &...a) -> decltype(of.round(a...)) { return of.round(a...); }
template <class... A> auto sign(const Tensor &of, const A &...a) -> decltype(of.sign(a...)) { return of.sign(a...); }
template <class... A> auto index_select(const Tensor &of, const A &...a) -> decltype(of.index_select(a...)) { return of.index_select(a...); }
template <class... A> auto gather(const Tensor &of, const A &...a) -> decltype(of.gather(a...)) { return of.gather(a...); }
template <class... A> auto amax(const Tensor &of, const A &...a) -> decltype(of.amax(a...)) { return of.amax(a...); }
template <class... A> auto amin(const Tensor &of, const A &...a) -> decltype(of.amin(a...)) { return of.amin(a...); }
template <class... A> auto matmul(const Tensor &of, const A &...a) -> decltype(of.matmul(a...)) { return of.matmul(a...); }
template <class... A> auto mm(const Tensor &of, const A &...a) -> decltype(of.mm(a...)) { return of.mm(a...); }
template <class... A> auto bmm(const Tensor &of, const A &...a) -> decltype(of.bmm(a...)) { return of.bmm(a...); }
template <class... A> auto exp(const Tensor &of, const A &...a) -> decltype(of.exp(a...)) { return of.exp(a...); }
template <class... A> auto log(const Tensor &of, const A &...a) -> decltype(of.log(a...)) { return of.log(a...); }
template <class... A> auto log1p(const Tensor &of, const A &...a) -> decltype(of.log1p(a...)) { return of.log1p(a...); }
template <class... A> auto sqrt(const Tensor &of, const A &...a) -> decltype(of.sqrt(a...)) { return of.sqrt(a...); }
template <class... A> auto rsqrt(const Tensor &of, const A &...a) -> decltype(of.rsqrt(a...)) { return of.rsqrt(a...); }
template <class... A> auto sigmoid(const Tensor &of, const A &...a) -> decltype(of.sigmoid(a...)) { return of.sigmoid(a...); }
template <class... A> auto tanh(const Tensor &of, const A &...a) -> decltype(of.tanh(a...)) { return of.tanh(a...); }
template <class... A> auto sin(const Tensor &of, const A &...a) -> decltype(of.sin(a...)) { return of.sin(a...); }
template <class... A> auto cos(const Tensor &of, const A &...a) -> decltype(of.cos(a...)) { return of.cos(a...); }
template <class... A> auto reciprocal(const Tensor &of, const A &...a) -> decltype(of.reciprocal(a...)) { return of.reciprocal(a...); }
template <class... A> auto softmax(const Tensor &of, const A &...a) -> decltype(of.softmax(a...)) { return of.softmax(a...); }
template <class... A> auto log_softmax(const Tensor &of, const A &...a) -> decltype(of.log_softmax(a...)) { return of.log_softmax(a...); }
template <class... A> auto mean(const Tensor &of, const A &...a) -> decltype(of.mean(a...)) { return of.mean(a...); }
template <class... A> auto norm(const Tensor &of, const A &...a) -> decltype(of.norm(a...)) { return of.norm(a...); }
template <class... A> auto add(const Tensor &of, const A &...a) -> decltype(of.add(a...)) { return of.add(a...); }
template <class... A> auto sub(const Tensor &of, const A &...a) -> decltype(of.sub(a...)) { return of.sub(a...); }
template <class... A> auto mul(const Tensor &of, const A &...a) -> decltype(of.mul(a...)) { return of.mul(a...); }
template <class... A> auto pow(const Tensor &of, const A &...a) -> decltype(of.pow(a...)) { return of.pow(a...); }
template <class... A> auto clamp(const Tensor &of, const A &...a) -> decltype(of.clamp(a...)) { return of.clamp(a...); }
template <class... A> auto clamp_min(const Tensor &of, const A &...a) -> decltype(of.clamp_min(a...)) { return of.clamp_min(a...); }
template <class... A> auto clamp_max(const Tensor &of, const A &...a) -> decltype(of.clamp_max(a...)) { return of.clamp_max(a...); }
template <class... A> auto maximum(const Tensor &of, const A &...a) -> decltype(of.maximum(a...)) { return of.maximum(a...); }
template <class... A> auto minimum(const Tensor &of, const A &...a) -> decltype(of.minimum(a...)) { return of.minimum(a...); }
template <class... A> auto remainder(const Tensor &of, const A &...a) -> decltype(of.remainder(a...)) { return of.remainder(a...); }
template <class... A> auto div(const Tensor &of, const A &...a) -> decltype(of.div(a...)) { return of.div(a...); }
template <class... A> auto eq(const Tensor &of, const A &...a) -> decltype(of.eq(a...)) { return of.eq(a...); }
template <class... A> auto ne(const Tensor &of, const A &...a) -> decltype(of.ne(a...)) { return of.ne(a...); }
template <class... A> auto lt(const Tensor &of, const A &...a) -> decltype(of.lt(a...)) { return of.lt(a...); }
template <class... A> auto le(const Tensor &of, const A &...a) -> decltype(of.le(a...)) { return of.le(a...); }
template <class... A> auto gt(const Tensor &of, const A &...a) -> decltype(of.gt(a...)) { return of.gt(a...); }
template <class... A> auto ge(const Tensor &of, const A &...a) -> decltype(of.ge(a...)) { return of.ge(a...); }
template <class... A> auto isnan(const Tensor &of, const A &...a) -> decltype(of.isnan(a...)) { return of.isnan(a...); }
template <class... A> auto isfinite(const Tensor &of, const A &...a) -> decltype(of.isfinite(a...)) { return of.isfinite(a...); }
template <class... A> auto logical_and(const Tensor &of, const A &...a) -> decltype(of.logical_and(a...)) { return of.logical_and(a...); }
template <class... A> auto logical_or(const Tensor &of, const A &...a) -> decltype(of.logical_or(a...)) { return of.logical_or(a...); }
template <class... A> auto logical_not(const Tensor &of, const A &...a) -> decltype(of.logical_not(a...)) { return of.logical_not(a...); }
template <class... A> auto argmax(const Tensor &of, const A &...a) -> decltype(of.argmax(a...)) { return of.argmax(a...); }
template <class... A> auto argmin(const Tensor &of, const A &...a) -> decltype(of.argmin(a...)) { return of.argmin(a...); }
template <class... A> auto argsort(const Tensor &of, const A &...a) -> decltype(of.argsort(a...)) { return of.argsort(a...); }
template <class... A> auto sum(const Tensor &of, const A &...a) -> decltype(of.sum(a...)) { return of.sum(a...); }
template <class... A> auto prod(const Tensor &of, const A &...a) -> decltype(of.prod(a...)) { return of.prod(a...); }
template <class... A> auto cumsum(const Tensor &of, const A &...a) -> decltype(of.cumsum(a...)) { return of.cumsum(a...); }
template <class... A> auto cumprod(const Tensor &of, const A &...a) -> decltype(of.cumprod(a...)) { return of.cumprod(a...); }
template <class... A> auto sort(const Tensor &of, const A &...a) -> decltype(of.sort(a...)) { return of.sort(a...); }
template <class... A> auto topk(const Tensor &of, const A &...a) -> decltype(of.topk(a...)) { return of.topk(a...); }
template <class... A> auto kthvalue(const Tensor &of, const A &...a) -> decltype(of.kthvalue(a...)) { return of.kthvalue(a...); }
template <class... A> auto cummax(const Tensor &of, const A &...a) -> decltype(of.cummax(a...)) { return of.cummax(a...); }
template <class... A> auto cummin(const Tensor &of, const A &...a) -> decltype(of.cummin(a...)) { return of.cummin(a...); }
template <class... A> auto max(const Tensor &of, const A &...a) -> decltype(of.max(a...)) { return of.max(a...); }
template <class... A> auto min(const Tensor &of, const A &...a) -> decltype(of.min(a...)) { return of.min(a...); }
template <class... A> auto nonzero(const Tensor &of, const A &...a) -> decltype(of.nonzero(a...)) { return of.nonzero(a...); }
template <class... A> auto masked_select(const Tensor &of, const A &...a) -> decltype(of.masked_select(a...)) { return of.masked_select(a...); }
template <class... A> auto clone(const Tensor &of, const A &...a) -> decltype(of.clone(a...)) { return of.clone(a...); }
template <class... A> auto reshape(const Tensor &of, const A &...a) -> decltype(of.reshape(a...)) { return of.reshape(a...); }
template <class... A> auto flatten(const Tensor &of, const A &...a) -> decltype(of.flatten(a...)) { return of.flatten(a...); }
template <class... A> auto squeeze(const Tensor &of, const A &...a) -> decltype(of.squeeze(a...)) { return of.squeeze(a...); }
template <class... A> auto unsqueeze(const Tensor &of, const A &...a) -> decltype(of.unsqueeze(a...)) { return of.unsqueeze(a...); }
template <class... A> auto select(const Tensor &of, const A &...a) -> decltype(of.select(a...)) { return of.select(a...); }
template <class... A> auto narrow(const Tensor &of, const A &...a) -> decltype(of.narrow(a...)) { return of.narrow(a...); }
template <class... A> auto transpose(const Tensor &of, const A &...a) -> decltype(of.transpose(a...)) { return of.transpose(a...); }
template <class... A> auto permute(const Tensor &of, const A &...a) -> decltype(of.permute(a...)) { return of.permute(a...); }

template <class T> Tensor operator+(const Tensor &left, const T &right) { return left.add(right); }
template <class T> Tensor operator-(const Tensor &left, const T &right) { return left.sub(right); }
template <class T> Tensor operator*(const Tensor &left, const T &right) { return left.mul(right); }
template <class T> Tensor operator/(const Tensor &left, const T &right) { return left.div(right); }
template <class T> Tensor operator<(const Tensor &left, const T &right) { return left.lt(right); }
template <class T> Tensor operator<=(const Tensor &left, const T &right) { return left.le(right); }
template <class T> Tensor operator>(const Tensor &left, const T &right) { return left.gt(right); }
template <class T> Tensor operator>=(const Tensor &left, const T &right) { return left.ge(right); }
template <class T> Tensor operator==(const Tensor &left, const T &right) { return left.eq(right); }
template <class T> Tensor operator!=(const Tensor &left, const T &right) { return left.ne(right); }
inline Tensor operator+(const pytorch::scalar &left, const Tensor &right) { return right.add(left); }
inline Tensor operator-(const pytorch::scalar &left, const Tensor &right) { return right.sub(left); }
inline Tensor operator*(const pytorch::scalar &left, const Tensor &right) { return right.mul(left); }
inline Tensor operator/(const pytorch::scalar &left, const Tensor &right) { return right.div(left); }
inline Tensor operator-(const Tensor &of) { return of.neg(); }

inline Tensor searchsorted(const Tensor &, const Tensor &values) { return values.result(pytorch::long_type); }
inline Tensor bincount(const Tensor &of) { return of.result(pytorch::long_type); }
// clang-format on

template <class Result> Result device_of(const Tensor &of) {
  pytorch::device place = of.device();
  return Result(pytorch::as<::c10::Device>(place));
}

} // namespace cuda_tidy::models::at
