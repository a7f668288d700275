// checks: cuda-divergent-constant-access,-cuda-kernel-race
#include "common.h"

__constant__ float weights[N];
struct Filter { int size; float taps[N]; };
__constant__ Filter filter;
__device__ float table[N];

__global__ void byThread(float *out) {
  out[threadIdx.x] = weights[threadIdx.x]; // remark: cuda-divergent-constant-access: 'weights'
}

__global__ void byGlobalIndex(float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = filter.taps[i % N]; // remark: cuda-divergent-constant-access: 'filter'
}

__global__ void throughAlias(float *out) {
  const float *mine = weights + threadIdx.x;
  *out = *mine; // remark: cuda-divergent-constant-access
}

__device__ float weightOf(int i) {
  return weights[i]; // remark: cuda-divergent-constant-access
}
__global__ void inHelper(float *out) { *out = weightOf(threadIdx.x); }

// Near misses.

__global__ void byBlock(float *out) { out[threadIdx.x] = weights[blockIdx.x]; }
__global__ void byWarp(float *out) { out[threadIdx.x] = weights[threadIdx.x / 32]; }
__global__ void byArgument(float *out, int k) { out[threadIdx.x] = weights[k]; }
__global__ void notConstant(float *out) { out[threadIdx.x] = table[threadIdx.x]; }

__global__ void inStep(float *out) {
  for (int k = 0; k < filter.size; ++k)
    out[threadIdx.x] += filter.taps[k];
}
