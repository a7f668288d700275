// The functions that make a PyTorch tensor from sizes and options.
#pragma once

#include "torch-tensor.h"

namespace cuda_tidy::pytorch {

/// For a factory whose dtype, unless it is named, is that of its values.
template <class... A> options inferring_type(const A &...a) {
  options with;
  with.type = any<long>();
  (with.set(a), ...);
  return with;
}
template <class T> bool is_whole(const T &value) {
  if constexpr (is_same<T, scalar> || is_same<T, ::c10::Scalar>)
    return !pytorch::as<scalar>(value).is_real;
  else
    return true;
}
inline tensor of_any_shape(const options &with) {
  return {tensor::adopted(),
          tensor_facts::make(with, shape::unknown().id, true, true)};
}

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::at {

// clang-format off
template <class... A> Tensor empty(const pytorch::sizes &form, const A &...a) { return Tensor::make(pytorch::options(a...), form, false); }
template <class... A> Tensor zeros(const pytorch::sizes &form, const A &...a) { return Tensor::make(pytorch::options(a...), form, true); }
template <class... A> Tensor ones(const pytorch::sizes &form, const A &...a) { return Tensor::make(pytorch::options(a...), form, true); }
template <class... A> Tensor rand(const pytorch::sizes &form, const A &...a) { return Tensor::make(pytorch::options(a...), form, true); }
template <class... A> Tensor randn(const pytorch::sizes &form, const A &...a) { return Tensor::make(pytorch::options(a...), form, true); }
template <class... A> Tensor full(const pytorch::sizes &form, const A &...a) { return Tensor::make(pytorch::inferring_type(a...), form, true); }
template <class... A> Tensor empty_like(const Tensor &other, const A &...a) { return other.like(pytorch::options(other.options(), a...), false); }
template <class... A> Tensor zeros_like(const Tensor &other, const A &...a) { return other.like(pytorch::options(other.options(), a...), true); }
template <class... A> Tensor ones_like(const Tensor &other, const A &...a) { return other.like(pytorch::options(other.options(), a...), true); }
template <class... A> Tensor full_like(const Tensor &other, const A &...a) { return other.like(pytorch::options(other.options(), a...), true); }
template <class... A> Tensor rand_like(const Tensor &other, const A &...a) { return other.like(pytorch::options(other.options(), a...), true); }
template <class... A> Tensor randn_like(const Tensor &other, const A &...a) { return other.like(pytorch::options(other.options(), a...), true); }
template <class... A> Tensor eye(const A &...a) { return pytorch::of_any_shape(pytorch::options(a...)); }
template <class... A> Tensor linspace(const A &...a) { return pytorch::of_any_shape(pytorch::options(a...)); }
template <class... A> Tensor scalar_tensor(const A &...a) { return pytorch::of_any_shape(pytorch::options(a...)); }
template <class... A> Tensor randint(const A &...a) { return pytorch::of_any_shape(pytorch::inferring_type(a...)); }
template <class... A> Tensor randperm(const A &...a) { return pytorch::of_any_shape(pytorch::inferring_type(a...)); }
template <class Values, class... A> Tensor tensor(const Values &, const A &...a) { return pytorch::of_any_shape(pytorch::inferring_type(a...)); }
// clang-format on

template <class... A> Tensor arange(const A &...a) {
  pytorch::options with;
  with.type =
      surely((pytorch::is_whole(a) & ...)) ? pytorch::long_type : any<long>();
  (with.set(a), ...);
  return pytorch::of_any_shape(with);
}

/// The memory stays the caller's. The forms with strides or a deleter have no
/// model.
inline Tensor from_blob(void *data, const pytorch::sizes &form,
                        const pytorch::options &with = {}) {
  identity made = any<identity>();
  pytorch::tensor_facts::describe(made, with, form.to_shape(), true);
  pytorch::tensor_facts::place(made, data);
  // Operators may write it unseen.
  ct::escape(data);
  return {Tensor::adopted(), made};
}

} // namespace cuda_tidy::models::at

namespace cuda_tidy::models::torch {
using at::arange, at::empty, at::empty_like, at::eye, at::from_blob, at::full,
    at::full_like, at::linspace, at::ones, at::ones_like, at::rand,
    at::rand_like, at::randint, at::randn, at::randn_like, at::randperm,
    at::scalar_tensor, at::tensor, at::zeros, at::zeros_like;
} // namespace cuda_tidy::models::torch
