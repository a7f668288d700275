// needs: cublas_v2.h
// needs: cufft.h
#include "common.h"
#include <cublas_v2.h>
#include <cufft.h>

template <class T> struct Array {
  T *p;
  explicit Array(size_t count) {
    cudaMalloc(&p, count * sizeof(T));
    cudaMemset(p, 0, count * sizeof(T));
  }
  ~Array() { cudaFree(p); }
};

void matrices(cublasHandle_t handle) {
  const int m = 8, n = 4, k = 2;
  const float one = 1;
  Array<float> a(m * k), b(k * n), c(m * n);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a.p, m, b.p, k, &one, c.p, m);
  cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, m, n, k, &one, a.p, k, b.p, n, &one, c.p, m);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a.p, k, b.p, k, &one, c.p, m); // warning: cuda-transfer-size: leading dimension of 'a.p'
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a.p, m, b.p, n, &one, c.p, m); // warning: cuda-transfer-size: it needs 56 bytes
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, 0, k, &one, b.p, m, b.p, k, &one, c.p, m);
}

void vectors(cublasHandle_t handle, int n) {
  const double two = 2;
  const float half = 0.5f;
  Array<float> x(n), y(n);
  Array<cuComplex> pairs(n);
  cublasSaxpy(handle, n, &half, x.p, 1, y.p, 1);
  cublasSscal(handle, 2 * n, &half, (float *)pairs.p, 1);
  cublasDscal(handle, n, &two, (double *)x.p, 1); // warning: cuda-transfer-size: runs past
}

void transforms() {
  cufftHandle plan;
  cufftPlan2d(&plan, 16, 32, CUFFT_R2C);
  Array<float> real(16 * 32);
  Array<cufftComplex> half(16 * (32 / 2 + 1)), wrongHalf(16 * 32 / 2);
  cufftExecR2C(plan, real.p, half.p);
  cufftExecR2C(plan, real.p, wrongHalf.p); // warning: cuda-transfer-size: it needs 2176 bytes
  cufftDestroy(plan);
}
