// A function that pybind11 exports. Unlike an operator of TORCH_LIBRARY, it is
// called with tensors on any device.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy::pytorch {
void note_export(const void *function) asm("tensor.export");
} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::pybind11 {

struct module_ {
  template <class Returned, class... Parameters, class... A>
  module_ &def(const char *, Returned (*function)(Parameters...),
               const A &...) {
    pytorch::note_export((const void *)function);
    return *this;
  }
};

} // namespace cuda_tidy::models::pybind11
