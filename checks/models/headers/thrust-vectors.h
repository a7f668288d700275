// Thrust's vectors and allocators.
#pragma once

#include "vector.h"

namespace cuda_tidy {

enum memory_kind {
  unknown_memory,
  device_memory,
  managed_memory,
  pinned_memory
};

template <memory_kind Kind> struct resource_of {
  memory_kind kind() const { return Kind; }
};

template <class T, class Resource> struct resource_allocator {
  template <class... From> resource_allocator(const From &...) {}

  void *allocate(size_t n) const {
    size_t bytes = n * sizeof(T);
    if (kind() == unknown_memory)
      return any<void *>();
    return kind() == device_memory    ? allocate_device(bytes)
           : kind() == managed_memory ? allocate_managed(bytes)
                                      : allocate_pinned(bytes);
  }
  template <class Pointer> void deallocate(const Pointer &block, size_t) const {
    if (kind() == unknown_memory)
      may_wait();
    else
      wait_and_release(ct::address(block));
  }

  // For vector.
  bool is_on_device() const { return kind() == device_memory; }
  bool is_stateless() const { return true; }

private:
  static memory_kind kind() {
    return ct::query((Resource *)nullptr, "kind", unknown_memory);
  }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::thrust {

template <class T, class Allocator> using host_vector = vector<T, Allocator>;
template <class T, class Allocator>
using device_vector = vector<T, Allocator, true>;

namespace detail {
template <class T, class Allocator> using vector_base = vector<T, Allocator>;
} // namespace detail

template <class T>
using device_allocator = resource_allocator<T, resource_of<device_memory>>;
template <class T> using device_malloc_allocator = device_allocator<T>;

namespace mr {
template <class T, class Resource>
using allocator = resource_allocator<T, Resource>;
template <class T, class Resource>
using stateless_resource_allocator = resource_allocator<T, Resource>;
} // namespace mr

template <class Upstream> struct device_ptr_memory_resource {
  memory_kind kind() const {
    return ct::query((Upstream *)nullptr, "kind", unknown_memory);
  }
};

namespace system::cuda::experimental {
// Its row tells the checks that the code was written for an old Thrust.
void *
allocate_old_pinned(size_t bytes) asm("thrust::experimental::pinned_allocator");

template <class T>
struct pinned_allocator : resource_allocator<T, resource_of<pinned_memory>> {
  template <class... From> pinned_allocator(const From &...) {}
  void *allocate(size_t n) const { return allocate_old_pinned(n * sizeof(T)); }
};
} // namespace system::cuda::experimental

// A resource names its functions in its type.
namespace system::cuda::detail {
template <::cudaError_t (*Allocate)(void **, size_t)> struct allocated_by {};
template <::cudaError_t (*Allocate)(void **, size_t)>
using cuda_memory_resource = resource_of<
    is_same<allocated_by<Allocate>, allocated_by<::cudaMalloc>> ? device_memory
    : is_same<allocated_by<Allocate>, allocated_by<::cudaMallocHost>>
        ? pinned_memory
        : managed_memory>;
} // namespace system::cuda::detail

} // namespace cuda_tidy::models::thrust
