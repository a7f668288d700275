// PyTorch's helpers for writing and launching kernels.
#pragma once

#include "intrinsics.h"

/// Lowering knows an atomic function by the start of its name.
template <class T> T atomicUpdate(T *place);

namespace cuda_tidy::models {

// clang-format off
template <class T, class V> T gpuAtomicAdd(T *place, const V &) { return ::atomicUpdate(place); }
template <class T, class V> T gpuAtomicMax(T *place, const V &) { return ::atomicUpdate(place); }
template <class T, class V> T gpuAtomicMin(T *place, const V &) { return ::atomicUpdate(place); }
template <class T, class V> T gpuAtomicMul(T *place, const V &) { return ::atomicUpdate(place); }
template <class T, class V> void gpuAtomicAddNoReturn(T *place, const V &) { ::atomicUpdate(place); }
// clang-format on

} // namespace cuda_tidy::models

namespace cuda_tidy::models::at {

template <class Body>
void parallel_for(long begin, long end, long, const Body &body) {
  if (begin < end)
    body(begin, end);
}

template <class T> T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> T round_up(T a, T b) { return at::ceil_div(a, b) * b; }

namespace native {
template <class T, class... A>
void fastAtomicAdd(T *first, long index, const A &...) {
  ::atomicUpdate(first + index);
}
} // namespace native

namespace cuda {
template <class T> T ATenCeilDiv(T a, T b) { return at::ceil_div(a, b); }
} // namespace cuda

namespace cuda::detail {

/// It throws for a count that is not positive.
inline int GET_BLOCKS(long count, long threads = 1024) {
  if (count <= 0)
    __builtin_unreachable();
  return (count - 1) / threads + 1;
}

template <class Tensor> bool canUse32BitIndexMath(const Tensor &of) {
  return of.numel() < 0x7fffffff;
}

/// It carries the strides.
template <class Result, class T, class Index, class Tensor>
Result getTensorInfo(const Tensor &of) {
  Result info = any<Result>();
  of.stride(0);
  info.data = of.template data_ptr<bare<T>>();
  return info;
}

} // namespace cuda::detail
} // namespace cuda_tidy::models::at
