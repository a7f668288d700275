// needs: cublas_v2.h
#include "common.h"
#include <cublas_v2.h>

__constant__ float factor, everywhere, preset = 1;
__global__ void scale(float *out) { *out = factor; }
__global__ void scaleRightly(float *out) { *out = everywhere + preset; }

int main() {
  float one = 1, *results = pinned();
  cublasHandle_t handle;
  cublasCreate(&handle);
  cudaMemcpyToSymbol(factor, &one, sizeof one);
  cudaMemcpyToSymbol(preset, &one, sizeof one);
  for (int device = 0; device < 2; ++device) {
    cudaSetDevice(device);
    cudaMemcpyToSymbol(everywhere, &one, sizeof one);
    float *values = onDevice();
    scaleRightly<<<1, 1>>>(values);
    scale<<<1, 1>>>(values); // warning: cuda-wrong-device: set only on device 0
    cublasSscal(handle, 1, &one, values, 1); // warning: cuda-wrong-device: 'handle' belongs to device 0
    cudaFree(values);
  }
  for (int device = 0; device < 2; ++device) {
    cudaSetDevice(device);
    scaleRightly<<<1, 1, 0, blocking()>>>(results + device);
  }
  cudaDeviceSynchronize();
  float sum = results[1];
  return sum + results[0]; // warning: cuda-unsynchronized-host-access
}
