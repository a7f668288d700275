// The calls that PyTorch's macros for checks and dispatch expand to.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy::models::c10 {

/// TORCH_CHECK_EQ and its kin end in one of these, which is fatal.
struct MessageLogger {
  static constexpr int fatal = 3;

  MessageLogger(const char *, int, int severity, bool = true) {
    if (severity == fatal)
      __builtin_unreachable();
  }
  template <class Place, class = when<is_class<Place>>>
  MessageLogger(const Place &, int severity, bool = true)
      : MessageLogger("", 0, severity) {}
};

} // namespace cuda_tidy::models::c10

namespace cuda_tidy::models::c10::cuda {

struct CUDAErrorLogCapture {};

/// C10_CUDA_CHECK and AT_CUDA_CHECK throw here.
template <class... A> void c10_cuda_check_implementation(int status, A...) {
  if (status)
    __builtin_unreachable();
}

} // namespace cuda_tidy::models::c10::cuda

namespace cuda_tidy::pytorch {
void note_dispatch(long type) asm("tensor.dispatch");
} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::detail {

/// Each AT_DISPATCH macro switches on this.
template <class Result, class T> Result scalar_type(const T &source) {
  Result type;
  if constexpr (is_class<T>)
    type = source.scalarType();
  else
    type = source;
  pytorch::note_dispatch(long(type));
  return type;
}

} // namespace cuda_tidy::models::detail
