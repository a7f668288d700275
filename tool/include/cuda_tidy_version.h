// Takes the place of cuda.h in Clang's CUDA wrapper. nvcc does not include the
// driver's header, so a program may use its names, or have a cuda.h of its own.
#pragma once
#pragma clang system_header

#ifdef __CUDA_TIDY_VERSION__
#define CUDA_VERSION __CUDA_TIDY_VERSION__
#include <stdint.h>
typedef uint32_t cuuint32_t;
#else
#include <cuda.h>
#endif
