// Rules that the runtime's header gives for single calls.
#include "common.h"
#include <cuda.h>

struct Setting {
  cudaStream_t a = blocking(), b = blocking();
  cudaEvent_t ready = event();
  float *d = onDevice(), *out = onDevice(), *pooled;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
};

static void recordCopy(Setting &s, bool waits) {
  cudaStreamBeginCapture(s.b, cudaStreamCaptureModeGlobal);
  if (waits)
    cudaStreamWaitEvent(s.b, s.ready, cudaEventWaitExternal);
  copy<<<1, N, 0, s.b>>>(s.out, s.d);
  cudaGraph_t graph;
  cudaStreamEndCapture(s.b, &graph);
  cudaGraphInstantiate(&s.exec, graph, 0);
  cudaGraphDestroy(graph);
  fill<<<1, N, 0, s.a>>>(s.d);
  cudaEventRecord(s.ready, s.a);
}
Setting graphThatWaitsForAnEvent() {
  Setting s;
  recordCopy(s, true);
  cudaGraphLaunch(s.exec, s.b);
  return s;
}
Setting graphThatDoesNotWait() {
  Setting s;
  recordCopy(s, false);
  cudaGraphLaunch(s.exec, s.b); // warning: cuda-stream-race
  return s;
}
Setting graphThatOutlivesItsBuffer() {
  Setting s;
  recordCopy(s, false);
  cudaFree(s.d);
  cudaGraphLaunch(s.exec, s.b); // warning: cuda-use-after-free
  return s;
}

Setting threadModeLastsUntilSwappedBack() {
  Setting s;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  cudaMalloc(&s.pooled, Bytes);
  cudaThreadExchangeStreamCaptureMode(&mode);
  cudaFree(s.pooled); // warning: cuda-capture-violation
  return s;
}

static void CUDART_CB oldCallback(cudaStream_t, cudaError_t, void *) {}
static void CUDART_CB hostFunction(void *) {}
Setting callbacksInACapture() {
  Setting s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  cudaLaunchHostFunc(s.a, hostFunction, nullptr);
  cudaStreamAddCallback(s.b, oldCallback, nullptr, 0);
  cudaStreamAddCallback(s.a, oldCallback, nullptr, 0); // warning: cuda-capture-violation: cannot be captured
  return s;
}

Setting freesInACapture() {
  Setting s;
  float *own;
  cudaMallocAsync(&s.pooled, Bytes, s.a);
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&own, Bytes, s.a);
  cudaFreeAsync(own, s.a);
  cudaFreeAsync(s.pooled, s.a); // warning: cuda-capture-violation: a graph allocated
  return s;
}

Setting freeOfPoolMemoryDoesNotWait(bool waits) {
  Setting s;
  cudaMallocAsync(&s.pooled, Bytes, s.a);
  fill<<<1, N, 0, s.a>>>(s.pooled);
  if (waits) {
    cudaStreamSynchronize(s.a);
    cudaFree(s.pooled);
  } else {
    cudaFree(s.pooled); // warning: cuda-use-after-free: does not wait
  }
  return s;
}

void resetKeepsPoolMemoryAndEndsRegistrations() {
  float *pooled, *d = onDevice(), *h = onHeap();
  cudaMallocAsync(&pooled, Bytes, 0);
  cudaHostRegister(h, Bytes, 0);
  cudaDeviceReset();
  cudaFreeAsync(pooled, 0);
  cudaHostRegister(h, Bytes, 0);
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

void memsetCountsWords(float *&kept) {
  CUdeviceptr d = (CUdeviceptr)(kept = onDevice());
  cuMemsetD32(d, 0, N);
  cuMemsetD16(d, 0, 2 * N);
  cuMemsetD32(d, 0, Bytes); // warning: cuda-transfer-size: runs past
}

void pitchIsInBytes(float *d, const float *h, int width, int height) {
  size_t row = width * sizeof(float);
  cudaMemcpy2D(d, row, h, row + 64, row, height, ToDevice);
  cudaMemcpy2D(d, row, h, width, row, 1, ToDevice);
  cudaMemcpy2D(d, row, h, width, row, height, ToDevice); // warning: cuda-transfer-size: pitch of 'h'
}

__global__ void dynamicOnly(float *out) {
  extern __shared__ float tile[];
  tile[0] = 1;
  *out = tile[0];
}
__global__ void staticToo(float *out) {
  __shared__ float fixed[8192];
  fixed[0] = 1;
  *out = fixed[0];
}
int main() {
  float *d = onDevice();
  dynamicOnly<<<1, 1, 32 << 10>>>(d);
  staticToo<<<1, 1, 16 << 10>>>(d);
  staticToo<<<1, 1, 32 << 10>>>(d); // warning: cuda-launch-config: beside 32768 static
  cudaFuncSetAttribute(dynamicOnly, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  cudaFuncSetAttribute(staticToo, cudaFuncAttributeMaxDynamicSharedMemorySize, 32 << 10);
  staticToo<<<1, 1, 32 << 10>>>(d);
  dynamicOnly<<<1, 1, 64 << 10>>>(d); // warning: cuda-launch-config: over the limit
}

void launchThatMissesItsCapture(cudaGraph_t *graph, float *other) {
  float *a = onDevice(), *b = onDevice();
  cudaStream_t s = nonBlocking();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeThreadLocal);
  fill<<<1, N>>>(other);
  copy<<<1, N>>>(b, a); // warning: cuda-capture-violation: runs once
  copy<<<1, N, 0, s>>>(a, b);
  cudaStreamEndCapture(s, graph);
}
