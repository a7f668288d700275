// Takes the place of cuda.h in Clang's CUDA wrapper. nvcc does not include the
// driver's header, so a program may use its names, or have a cuda.h of its own.
#pragma once
#pragma clang system_header

// Until the runtime's header is read, the wrapper asks only about old versions.
#define CUDA_VERSION (CUDART_VERSION ? CUDART_VERSION : 12000)

#include <stdint.h>
typedef uint32_t cuuint32_t;
