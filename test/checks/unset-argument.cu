#include "common.h"

struct Handle {
  cudaStream_t stream;
  Handle() {}
  cudaStream_t get() const { return stream; }
};
void memberThatNothingSets() {
  Handle h;
  idle<<<1, 1, 0, h.get()>>>(); // warning: cuda-unset-argument: never set
}
void nullStreamIsTheDefaultOne() {
  cudaStream_t s = nullptr;
  idle<<<1, 1, 0, s>>>();
  cudaStreamSynchronize(s);
  cudaStreamDestroy(s); // warning: cuda-unset-argument: is null
}
void nullEvent() {
  cudaEvent_t e = nullptr;
  if (e)
    cudaEventDestroy(e);
  cudaEventRecord(e); // warning: cuda-unset-argument: is null
}

void copyIntoNull(const float *h, int n) {
  float *d = nullptr;
  cudaFree(d);
  cudaMemcpy(d, h, 0, ToDevice);
  cudaMemcpy(d, h, n * sizeof(float), ToDevice); // warning: cuda-unset-argument: 'd', which is null
}
void allocatedWhereThereIsSomething(const float *h, int n) {
  float *d = nullptr;
  if (n > 0)
    cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, h, n * sizeof(float), ToDevice);
}
void setByUnseenCode() {
  float *d;
  unseen(&d);
  cudaFree(d);
}

void freedOnAPathThatNeverAllocated(int splits, bool exchanges) {
  float *h;
  if (splits == 1)
    cudaMallocHost(&h, Bytes);
  if (!(splits > 1 && exchanges))
    cudaFreeHost(h); // warning: cuda-unset-argument: only on another path
}
void testsThatAgreeForEveryCount(int splits) {
  float *h;
  if (splits == 1)
    cudaMallocHost(&h, Bytes);
  if (splits <= 1)
    cudaFreeHost(h);
}
void testsThatMayBeTheSame(bool uses, bool frees) {
  float *h;
  if (uses)
    cudaMallocHost(&h, Bytes);
  if (frees)
    cudaFreeHost(h);
}
void alwaysAllocatedAfterManyTests(const int *options, int count) {
  if (count < 2)
    return;
  float *d;
  cudaMalloc(&d, Bytes);
#define OPTION(i) if (options[i] > 0 && options[i + 40] > 0) return;
#define OPTIONS(i) OPTION(i) OPTION(i + 1) OPTION(i + 2) OPTION(i + 3) OPTION(i + 4)
  OPTIONS(0) OPTIONS(5) OPTIONS(10) OPTIONS(15) OPTIONS(20) OPTIONS(25) OPTIONS(30) OPTIONS(35)
  if (count < 100)
    cudaFree(d);
}

__global__ void addBias(float *out, const float *bias, bool has) {
  if (has)
    out[threadIdx.x] += bias[threadIdx.x];
}
void kernelFollowsNull(float *out, bool has) {
  addBias<<<1, N>>>(out, nullptr, false);
  addBias<<<1, N>>>(out, nullptr, has);
  addBias<<<1, N>>>(out, nullptr, true); // warning: cuda-unset-argument: 'bias', which is null
}
void kernelFollowsUnset() {
  float *d;
  fill<<<1, N>>>(d); // warning: cuda-unset-argument: never set
}

static float *neverAllocated[4], *allocatedLater[4];
void prepare(int i) { cudaMalloc(&allocatedLater[i], Bytes); }
void launchBoth(int i) {
  fill<<<1, N>>>(allocatedLater[i]);
  fill<<<1, N>>>(neverAllocated[i]); // warning: cuda-unset-argument: null
}

struct OutOfOrder {
  size_t bytes, count;
  float *values;
  explicit OutOfOrder(size_t wanted) {
    bytes = count * sizeof(float);
    count = wanted;
    cudaMalloc(&values, bytes); // warning: cuda-unset-argument: a number that was never set
  }
};
void makesOutOfOrder() { OutOfOrder made(N); }
