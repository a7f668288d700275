// checks: cuda-unwritten-memory
#include "common.h"

__global__ void accumulate(float *sum) { atomicAdd(sum, 1.0f); }
__global__ void scale(float *out, float beta) {
  out[threadIdx.x] = beta == 0 ? 1 : beta * out[threadIdx.x];
}
__global__ void writeThenRead(float *out) {
  out[threadIdx.x] = 1;
  __syncthreads();
  out[N / 2 + threadIdx.x] = out[0];
}

void sumWithNoMemset() {
  accumulate<<<1, N>>>(onDevice()); // warning: cuda-unwritten-memory
}
void inputNeverUploaded(float *out) {
  float *in = onDevice();
  copy<<<1, N>>>(out, in); // warning: cuda-unwritten-memory: reads 'in'
}

void cleared() {
  float *d = onDevice();
  cudaMemset(d, 0, Bytes);
  accumulate<<<1, N>>>(d);
}
void uploadedOnSomePath(float *out, const float *h, bool has) {
  float *d = onDevice();
  if (has)
    cudaMemcpy(d, h, Bytes, ToDevice);
  copy<<<1, N>>>(out, d);
}
void writtenByAKernel(float *out) {
  float *d = onDevice();
  fill<<<1, N>>>(d);
  copy<<<1, N>>>(out, d);
  writeThenRead<<<1, N / 2>>>(onDevice());
}
void writtenByUnseenCode(float *out) {
  float *d = onDevice();
  unseen(d);
  copy<<<1, N>>>(out, d);
}
void readOnlyForSomeFactors(float beta) {
  scale<<<1, N>>>(onDevice(), 0);
  scale<<<1, N>>>(onDevice(), beta);
}
void filledBeforeTheGraphRuns(float *out, cudaGraph_t *graph) {
  float *d = onDevice();
  cudaStream_t s = blocking();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  copy<<<1, N, 0, s>>>(out, d);
  cudaStreamEndCapture(s, graph);
}
