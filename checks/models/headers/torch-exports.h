// The functions that Python can call with tensors on any device. Those that
// `impl` registers for one device are not among them.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy::pytorch {
void note_export(const void *function) asm("tensor.export");

struct exporter {
  template <class Returned, class... Parameters, class... A>
  exporter &def(const char *, Returned (*function)(Parameters...),
                const A &...) {
    note_export((const void *)function);
    return *this;
  }
};

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::pybind11 {
using module_ = pytorch::exporter;
} // namespace cuda_tidy::models::pybind11

namespace cuda_tidy::models::torch {
using Library = pytorch::exporter;
} // namespace cuda_tidy::models::torch
