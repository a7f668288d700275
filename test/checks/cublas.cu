// needs: cublas_v2.h
#include "common.h"
#include <cublas_v2.h>

static cublasHandle_t handle() {
  cublasHandle_t h;
  cublasCreate(&h);
  return h;
}

void hostArray(cublasHandle_t h) {
  float alpha = 2;
  cublasSaxpy(h, N, &alpha, onHeap(), 1, onDevice(), 1); // warning: cuda-host-pointer-on-device
}

void deviceScalarInHostMode() {
  cublasSscal(handle(), N, onDevice(), onDevice(), 1); // warning: cuda-device-pointer-on-host
}

void hostResultInDeviceMode() {
  cublasHandle_t h = handle();
  float dot, *x = onDevice();
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(h, N, x, 1, x, 1, onDevice());
  cublasSdot(h, N, x, 1, x, 1, &dot); // warning: cuda-host-pointer-on-device
}

void modeNotKnown(cublasHandle_t h) {
  float alpha = 2;
  cublasSscal(h, N, &alpha, onDevice(), 1);
  cublasSscal(h, N, onDevice(), onDevice(), 1);
}

float productReadEarly() {
  float one = 1, *a = onDevice(), *c = managed();
  cublasSgemm(handle(), CUBLAS_OP_N, CUBLAS_OP_N, 16, 16, 16, &one, a, 16, a, 16, &one, c, 16);
  return c[0]; // warning: cuda-unsynchronized-host-access
}

float hostResultIsThereOnReturn() {
  float *dot = pinned(), *x = onDevice();
  cublasSdot(handle(), N, x, 1, x, 1, dot);
  return *dot;
}

void handleKeepsItsStream() {
  cublasHandle_t h = handle();
  cudaStream_t s = nonBlocking();
  float alpha = 2, *x = onDevice();
  cublasSetStream(h, s);
  fill<<<1, N, 0, s>>>(x);
  cublasSscal(h, N, &alpha, x, 1);
  fill<<<1, N>>>(x); // warning: cuda-stream-race
}

void vectorArgumentsSwapped() {
  cublasSetVector(N, sizeof(float), onDevice(), 1, onHeap(), 1); // warning: cuda-memcpy-direction
}

void incrementsAreStrides(const float *re, const float *im, cudaStream_t *s) {
  float *both = onDevice();
  cudaStream_t a = s[0] = blocking(), b = s[1] = blocking();
  cublasSetVectorAsync(N / 2, sizeof(float), re, 1, both, 2, a);
  cublasSetVectorAsync(N / 2, sizeof(float), im, 1, both + 1, 2, b);
  cublasSetVectorAsync(N / 4, sizeof(float), im, 1, both + 2, 2, b); // warning: cuda-stream-race
}

void matrixHasAllItsColumns(const float *h) {
  float *d = onDevice();
  cublasSetMatrix(16, 16, sizeof(float), h, 16, d, 16);
  cublasSetMatrix(16, 17, sizeof(float), h, 16, d, 16); // warning: cuda-transfer-size: runs past
}
