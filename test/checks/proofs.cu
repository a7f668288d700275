// A warning needs one path on which its facts hold together.
#include "common.h"

void loopThatNeverRan(int steps, float *&kept) {
  float *p = kept = managed();
  for (int i = 0; i < steps; ++i)
    fill<<<1, N>>>(p);
  if (steps <= 0)
    p[0] = 1;
}
void loopThatRan(int steps, float *&kept) {
  float *p = kept = managed();
  for (int i = 0; i < steps; ++i)
    fill<<<1, N>>>(p);
  if (steps > 0)
    p[0] = 1; // warning: cuda-unsynchronized-host-access
}
void freedOnlyByALoopThatNeverRan(int n) {
  float *p = onDevice();
  for (int i = 0; i < n; ++i) {
    cudaFree(p);
    break;
  }
  if (n < 1)
    cudaFree(p);
}

void indexBeforeTheCopy(float *&kept, float *d, int ghost, int n) {
  if (ghost >= 0 || n < 8)
    return;
  float *inner = (kept = pinned()) + 8;
  cudaMemcpyAsync(d, inner, (n + ghost) * sizeof(float), ToDevice);
  inner[ghost] = 1;
}
void indexInsideTheCopy(float *&kept, float *d, int ghost, int n) {
  if (ghost < 0 || n < 8)
    return;
  float *inner = (kept = pinned()) + 8;
  cudaMemcpyAsync(d, inner, (n + ghost) * sizeof(float), ToDevice);
  inner[ghost] = 1; // warning: cuda-unsynchronized-host-access
}

void testsThatContradictEachOther(float *&kept, int a, int b, int c) {
  float *d = kept = onDevice();
  if (a < b && b < c && c < a)
    d[0] = 1;
}
void testsThatAgree(float *&kept, int a, int b, int c) {
  float *d = kept = onDevice();
  if (a < b && b < c && c % 64 == 0)
    d[0] = 1; // warning: cuda-device-pointer-on-host
}

__global__ void fillIf(bool does, float *out) {
  if (does)
    out[threadIdx.x] = 1;
}
struct Pair {
  cudaStream_t a = blocking(), b = blocking();
  float *d = onDevice();
};
void eitherKernelWrites(Pair &kept, bool first) {
  kept = Pair();
  fillIf<<<1, N, 0, kept.a>>>(first, kept.d);
  fillIf<<<1, N, 0, kept.b>>>(!first, kept.d);
}
void bothKernelsWrite(Pair &kept, bool first) {
  kept = Pair();
  fillIf<<<1, N, 0, kept.a>>>(first, kept.d);
  fillIf<<<1, N, 0, kept.b>>>(first, kept.d); // warning: cuda-stream-race
}

// Two reads of one array may give one stream, but never the default one.
static cudaStream_t queues[16];
void makeQueues(int n) {
  for (int i = 0; i < n; ++i)
    cudaStreamCreateWithFlags(&queues[i], cudaStreamNonBlocking);
}
void streamsPickedFromAnArray(float *d, int i, int j) {
  cudaMemsetAsync(d, 0, Bytes, queues[i]);
  fill<<<1, N, 0, queues[j]>>>(d);
}
void pickedStreamAndTheDefaultOne(float *d, int i) {
  cudaMemsetAsync(d, 0, Bytes);
  fill<<<1, N, 0, queues[i]>>>(d); // warning: cuda-stream-race
}

// Each device has its own copy of a variable, and its own default stream.
__constant__ float factor;
__global__ void useFactor(float *out) { *out = factor; }
static void setAndUse(const float *from, float *out, cudaStream_t &s) {
  s = blocking();
  cudaMemcpyToSymbolAsync(factor, from, sizeof factor, 0, ToDevice, s);
  useFactor<<<1, 1, 0, s>>>(out);
}
void variableOfEachDevice(const float *from, float **out, cudaStream_t *s) {
  for (int device = 0; device < 2; ++device) {
    cudaSetDevice(device);
    setAndUse(from + device, out[device], s[device]);
  }
}
void variableOfOneDevice(const float *from, float *out, cudaStream_t *s) {
  cudaStream_t a = s[0] = blocking(), b = s[1] = blocking();
  useFactor<<<1, 1, 0, a>>>(out);
  cudaMemcpyToSymbolAsync(factor, from, sizeof factor, 0, ToDevice, b); // warning: cuda-stream-race
}
void defaultStreamOfAnotherDevice(cudaStream_t &kept, cudaGraph_t *graph) {
  cudaSetDevice(0);
  cudaStream_t s = kept = blocking();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  cudaSetDevice(1);
  idle<<<1, 1>>>();
  cudaSetDevice(0);
  idle<<<1, 1>>>(); // warning: cuda-capture-violation
  cudaStreamEndCapture(s, graph);
}
