// CUDA's calls that take a struct.
#include "common.h"
#include <cuda.h>

static cudaMemcpy3DParms upload(float *host, size_t pitch, cudaPitchedPtr to, cudaExtent size) {
  cudaMemcpy3DParms p = {};
  p.srcPtr = make_cudaPitchedPtr(host, pitch, 8, 4);
  p.dstPtr = to;
  p.extent = size;
  p.kind = ToDevice;
  return p;
}

void volumes() {
  cudaExtent size = make_cudaExtent(8 * sizeof(float), 4, 2);
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, size);
  cudaMemset3D(volume, 0, size);
  float whole[2][4][8] = {}, plane[4][8] = {};
  cudaMemcpy3DParms right = upload(&whole[0][0][0], 8 * sizeof(float), volume, size);
  cudaMemcpy3D(&right);
  cudaMemcpy3DParms inElements = upload(&whole[0][0][0], 8, volume, size);
  cudaMemcpy3D(&inElements); // warning: cuda-transfer-size: wider than the pitch
  cudaMemcpy3DParms tooDeep = upload(&plane[0][0], 8 * sizeof(float), volume, size);
  cudaMemcpy3D(&tooDeep); // warning: cuda-transfer-size: room for 128
  right.kind = ToHost;
  cudaMemcpy3D(&right); // warning: cuda-memcpy-direction
  cudaFree(volume.ptr);
}

void toArray(cudaArray_t array) {
  float whole[2][4][8] = {};
  cudaMemcpy3DParms p = {};
  p.srcPtr = make_cudaPitchedPtr(whole, 8 * sizeof(float), 8, 4);
  p.dstArray = array;
  p.extent = make_cudaExtent(8, 4, 2);
  p.kind = ToDevice;
  cudaMemcpy3D(&p);
}

void withConfig(float *device) {
  float host[N], *out = host;
  cudaLaunchConfig_t config = {dim3(1), dim3(N)};
  void *good[] = {&device}, *bad[] = {&out};
  cudaLaunchKernelExC(&config, (void *)fill, good);
  cudaLaunchKernelExC(&config, (void *)fill, bad); // warning: cuda-host-pointer-on-device
}

void byDriver(CUfunction loaded, void **arguments) {
  cuLaunchKernel(loaded, 2048, 1, 1, 32, 32, 1, 0, nullptr, arguments, nullptr);
  cuLaunchKernel(loaded, 32, 1, 1, 2048, 1, 1, 0, nullptr, arguments, nullptr); // warning: cuda-launch-config: 2048 threads
}
