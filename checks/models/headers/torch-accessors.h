// The accessors of a tensor. Their strides are not followed, so only the first
// element has a known place.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy::pytorch {

template <class T, size_t N, class Index> struct accessor {
  T *first;
  const Index *extents;

  T *data() const { return first; }
  Index size(long axis) const { return extents[axis]; }
  Index stride(long) const;
  choose<N == 1, T &, accessor<T, N - 1, Index>> operator[](long index) const {
    T *place = first + index * any<long>();
    if constexpr (N == 1)
      return *place;
    else
      return {place, extents + 1};
  }
};

template <class T, size_t N, class Index> struct packed_accessor {
  T *first;
  Index extents[N];

  T *data() const { return first; }
  Index size(long axis) const { return extents[axis]; }
  Index stride(long) const;
  choose<N == 1, T &, accessor<T, N - 1, Index>> operator[](long index) const {
    return accessor<T, N, Index>{first, extents}[index];
  }
};

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::at {
template <class T, size_t N, template <class> class Traits, class Index>
using TensorAccessor = pytorch::accessor<T, N, Index>;
template <class T, size_t N, template <class> class Traits, class Index>
using GenericPackedTensorAccessor = pytorch::packed_accessor<T, N, Index>;
} // namespace cuda_tidy::models::at

// Their home since PyTorch 2.10.
namespace cuda_tidy::models::torch::headeronly::detail {
template <class Sizes, class T, size_t N, template <class> class Traits,
          class Index>
using TensorAccessor = pytorch::accessor<T, N, Index>;
template <class Item, class Check, class T, size_t N,
          template <class> class Traits, class Index>
using GenericPackedTensorAccessor = pytorch::packed_accessor<T, N, Index>;
} // namespace cuda_tidy::models::torch::headeronly::detail
