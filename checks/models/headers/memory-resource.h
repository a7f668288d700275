// std::pmr's allocator. A null resource stands for the default one.
#pragma once

#include "intrinsics.h"

namespace cuda_tidy::models::std::pmr {

template <class T> struct polymorphic_allocator {
  ::std::pmr::memory_resource *source = nullptr;

  polymorphic_allocator() {}
  polymorphic_allocator(::std::pmr::memory_resource *from) : source(from) {}
  template <class U>
  polymorphic_allocator(const polymorphic_allocator<U> &other)
      : source(other.source) {}

  void *allocate(size_t n) const {
    // The function is private, which goes unchecked only where it depends on T.
    auto *from = (choose<true, ::std::pmr::memory_resource, T> *)source;
    return is_unset(from) ? allocate_host(n * sizeof(T))
                          : from->do_allocate(n * sizeof(T), alignof(T));
  }
  void deallocate(void *block, size_t) const {
    if (is_unset(source))
      release(block);
    else
      may_wait();
  }

  // For vector.
  bool shares_memory_with(void *other) const {
    return source == ((polymorphic_allocator *)other)->source;
  }
  bool reset_for_copy() {
    source = nullptr;
    return true;
  }
};

} // namespace cuda_tidy::models::std::pmr
