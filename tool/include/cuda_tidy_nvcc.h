// What nvcc gives every file, and Clang does not. cuda-tidy includes it after
// Clang's CUDA headers and before anything of the project's.
#ifndef CUDA_TIDY_NVCC_H
#define CUDA_TIDY_NVCC_H
#pragma clang system_header

#ifndef __CUDA_TIDY_MAJOR__
#define __CUDA_TIDY_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDA_TIDY_MINOR__ (CUDA_VERSION % 1000 / 10)
#endif

#ifndef __NVCC__
#define __NVCC__ 1
#endif
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ __CUDA_TIDY_MAJOR__
#define __CUDACC_VER_MINOR__ __CUDA_TIDY_MINOR__
#define __CUDACC_VER_BUILD__ 0
#endif
#define __CUDA_API_VER_MAJOR__ __CUDA_TIDY_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDA_TIDY_MINOR__
#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#endif
#ifdef __CUDA_TIDY_ARCH_LIST__
#undef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ __CUDA_TIDY_ARCH_LIST__
#endif

#ifdef __CUDA__

#undef CURAND_MTGP32_KERNEL_H

// nvcc's cuda_runtime.h brings these in.
#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#include "cuda_tidy_intrinsics.h"

// CUDA's own definitions take three steps, and libraries use them by the
// thousand.
#undef __host__
#define __host__ __attribute__((host))
#undef __device__
#define __device__ __attribute__((device))

// Put into a macro that is __device__ only under __CUDA_ARCH__.
#define __CUDA_TIDY_BOTH_SIDES__ __attribute__((cuda_tidy_both_sides))

// Clang drops __managed__, and refuses a __shared__ object with a constructor.
#undef __managed__
#define __managed__ __attribute__((device, annotate("cuda_tidy_managed")))
#undef __shared__
#define __shared__ __attribute__((annotate("cuda_tidy_shared")))

// cuda-tidy sets the value when this is instantiated.
template <int Trait, class T> struct __cuda_tidy_lambda_trait {
  enum : bool { value = false };
};
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  (!!::__cuda_tidy_lambda_trait<0, __VA_ARGS__>::value)
#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  (!!::__cuda_tidy_lambda_trait<1, __VA_ARGS__>::value)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  (!!::__cuda_tidy_lambda_trait<2, __VA_ARGS__>::value)

// nvcc has these on the host too.
#define CUDA_TIDY_MIN_MAX(Result, A, B)                                        \
  static inline Result min(A a, B b) {                                         \
    return (Result)b < (Result)a ? (Result)b : (Result)a;                      \
  }                                                                            \
  static inline Result max(A a, B b) {                                         \
    return (Result)a < (Result)b ? (Result)b : (Result)a;                      \
  }
#define CUDA_TIDY_MIN_MAX_PAIR(Narrow, Wide)                                   \
  CUDA_TIDY_MIN_MAX(Narrow, Narrow, Narrow)                                    \
  CUDA_TIDY_MIN_MAX(Wide, Wide, Wide)                                          \
  CUDA_TIDY_MIN_MAX(Wide, Narrow, Wide)                                        \
  CUDA_TIDY_MIN_MAX(Wide, Wide, Narrow)
CUDA_TIDY_MIN_MAX_PAIR(int, unsigned)
CUDA_TIDY_MIN_MAX_PAIR(long, unsigned long)
CUDA_TIDY_MIN_MAX_PAIR(long long, unsigned long long)
CUDA_TIDY_MIN_MAX_PAIR(float, double)
#define CUDA_TIDY_PREFIXED(Prefix, T)                                          \
  static inline T Prefix##min(T a, T b) { return min(a, b); }                  \
  static inline T Prefix##max(T a, T b) { return max(a, b); }
CUDA_TIDY_PREFIXED(u, unsigned)
CUDA_TIDY_PREFIXED(ll, long long)
CUDA_TIDY_PREFIXED(ull, unsigned long long)
#undef CUDA_TIDY_PREFIXED
#undef CUDA_TIDY_MIN_MAX_PAIR
#undef CUDA_TIDY_MIN_MAX

#endif // __CUDA__
#endif // CUDA_TIDY_NVCC_H
