// Older versions of PyTorch let a dispatch go by Tensor::type(). An extension
// that does so is analysed with newer headers too.
#pragma once
#pragma GCC system_header

#include_next <ATen/Dispatch.h>

namespace at {
class DeprecatedTypeProperties;
} // namespace at

namespace detail {
// As a template, it gives way to PyTorch's own.
template <int = 0>
at::ScalarType scalar_type(const at::DeprecatedTypeProperties &);
} // namespace detail
