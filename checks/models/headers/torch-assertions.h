// The functions of ATen/TensorUtils.h that check tensors. One that throws ends
// its path.
#pragma once

#include "torch-tensor.h"

namespace cuda_tidy::pytorch {

inline void require(bool holds) {
  if (!holds)
    __builtin_unreachable();
}

/// It has the layout of at::TensorArg.
struct named_tensor {
  const tensor *of;

  template <class Tensor>
  named_tensor(const Tensor &tensor, const char *, int)
      : of((const pytorch::tensor *)&tensor) {}
  named_tensor(const ::at::TensorArg &other)
      : of(pytorch::as<named_tensor>(other).of) {}
  const tensor *operator->() const { return of; }
  const tensor &operator*() const { return *of; }
};

template <class T> const tensor &named(const T &argument) {
  return *pytorch::as<named_tensor>(argument).of;
}

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::at {

using TensorArg = pytorch::named_tensor;
using TensorGeometryArg = pytorch::named_tensor;

template <class T> void checkContiguous(const char *, const T &argument) {
  pytorch::require(pytorch::named(argument).is_contiguous());
}
template <class T> void checkAllContiguous(const char *name, const T &all) {
  for (size_t i = 0; i < all.size(); ++i)
    at::checkContiguous(name, all[i]);
}
template <class T>
void checkSameGPU(const char *, const T &one, const T &other) {
  pytorch::require(pytorch::named(one).is_cuda());
  pytorch::require(pytorch::named(other).is_cuda());
}
template <class T> void checkAllSameGPU(const char *name, const T &all) {
  for (size_t i = 1; i < all.size(); ++i)
    at::checkSameGPU(name, all[0], all[i]);
}
template <class T>
void checkDeviceType(const char *, const T &all, ::c10::DeviceType type) {
  for (size_t i = 0; i < all.size(); ++i)
    pytorch::require(all[i].device().type() == type);
}

} // namespace cuda_tidy::models::at
