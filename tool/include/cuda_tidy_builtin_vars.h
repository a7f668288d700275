// Takes the place of Clang's threadIdx and its kin, whose types are not nvcc's.
// cuda-tidy includes it before Clang's CUDA headers.
#ifndef __CUDA_BUILTIN_VARS_H
#define __CUDA_BUILTIN_VARS_H
#pragma clang system_header

struct dim3;
struct uint3;

// They are not __device__, since a program may declare them again without it.
extern "C" const uint3 threadIdx, blockIdx;
extern "C" const dim3 blockDim, gridDim;
const int warpSize = 32;

// Clang's wrapper would read this header with its own types for them.
// cuda_tidy_nvcc.h takes the guard away again.
#define CURAND_MTGP32_KERNEL_H

// Clang's wrapper defines these members.
#define CUDA_TIDY_UNUSED(Name)                                                 \
  struct __cuda_builtin_##Name##_t {                                           \
    unsigned x, y, z;                                                          \
    __attribute__((device)) operator dim3() const;                             \
    __attribute__((device)) operator uint3() const;                            \
  };
CUDA_TIDY_UNUSED(threadIdx)
CUDA_TIDY_UNUSED(blockIdx)
CUDA_TIDY_UNUSED(blockDim)
CUDA_TIDY_UNUSED(gridDim)
#undef CUDA_TIDY_UNUSED

#endif // __CUDA_BUILTIN_VARS_H
