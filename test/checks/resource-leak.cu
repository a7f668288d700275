// checks: cuda-resource-leak
#include "common.h"
#include <memory>
#include <vector>

void neverFreed(const float *h) {
  float *d;
  cudaMalloc(&d, Bytes); // warning: cuda-resource-leak: 'd' leaks device memory when 'neverFreed' returns
  cudaMemcpy(d, h, Bytes, ToDevice);
}
// One mistake gets one warning.
void freesTheAddress() {
  float *d;
  cudaMalloc(&d, Bytes);
  cudaFree(&d); // warning: cuda-pointer-indirection
}
void throughAHelper() {
  fill<<<1, N>>>(onDevice()); // warning: cuda-resource-leak: this call leaks
}
bool earlyReturn(int n) {
  cudaStream_t s;
  cudaStreamCreate(&s); // warning: cuda-resource-leak: a stream
  if (n == 0)
    return false;
  cudaStreamDestroy(s);
  return true;
}
void inALoop(int n) {
  for (int i = 0; i < n; ++i) {
    cudaEvent_t e;
    cudaEventCreate(&e); // warning: cuda-resource-leak: in each iteration
    cudaEventRecord(e);
  }
}
struct Plan {
  float *bins;
};
void allocatedTwice(Plan *plan, int method) {
  switch (method) {
  case 1:
    cudaMalloc(&plan->bins, Bytes);
  case 2:
    cudaMalloc(&plan->bins, 2 * Bytes); // warning: cuda-resource-leak: is overwritten
  }
}
void textureOfEachCall(const cudaResourceDesc *resource, const cudaTextureDesc *how) {
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, resource, how, nullptr); // warning: cuda-resource-leak: a handle
}

float *returned() { return onDevice(); }
void givenToTheCaller(float **out) { cudaMalloc(out, Bytes); }
void givenToUnseenCode() { unseen(onDevice()); }
void keptForLater() {
  static float *scratch;
  if (!scratch)
    cudaMalloc(&scratch, Bytes);
}
void sameTestTwice(bool needs) {
  float *d = nullptr;
  if (needs)
    cudaMalloc(&d, Bytes);
  if (needs)
    cudaFree(d);
}
void grown(Plan *plan) {
  cudaMalloc(&plan->bins, Bytes);
  float *old = plan->bins;
  cudaMalloc(&plan->bins, 2 * Bytes);
  cudaFree(old);
}
void releasedInAnotherLoop(int n) {
  std::vector<cudaStream_t> streams(n);
  for (int i = 0; i < n; ++i)
    cudaStreamCreate(&streams[i]);
  for (cudaStream_t s : streams)
    cudaStreamDestroy(s);
}
void owned() { std::unique_ptr<float, cudaError_t (*)(void *)> d(onDevice(), cudaFree); }
int onlyWhenACallFails() {
  float *a, *b;
  if (cudaMalloc(&a, Bytes) || cudaMalloc(&b, Bytes))
    return 1;
  cudaFree(a);
  cudaFree(b);
  return 0;
}

struct Register {
  float *state, *scratch, *lent;
};
void create(Register *r) {
  cudaMalloc(&r->state, Bytes);
  cudaMalloc(&r->scratch, Bytes); // warning: cuda-resource-leak: 'Register::scratch' leaks
  cudaMalloc(&r->lent, Bytes);
}
static void release(float *p) { cudaFree(p); }
void destroy(Register r) {
  cudaFree(r.state);
  release(r.lent);
}

static void timedOnce() { cudaEventRecord(event()); }
static void timedEachStep() {
  cudaEventRecord(event()); // warning: cuda-resource-leak
}
// One call passes this return in each iteration, and takes it at most once.
static int checksResults(int count) {
  float *values = onDevice();
  for (int i = 0; i < count; ++i)
    if (rand() == i)
      return 1;
  cudaFree(values);
  return 0;
}

int main(int argc, char **) {
  checksResults(argc);
  fill<<<1, N>>>(onDevice());
  timedOnce();
  timedOnce();
  for (int i = 0; i < argc; ++i)
    timedEachStep();
}

// The only release of 'parts' makes room for the next block.
struct Coder { float *parts, *data; };
void grow(Coder *c, size_t bytes) {
  if (c->parts)
    cudaFree(c->parts);
  cudaMalloc(&c->parts, bytes); // warning: cuda-resource-leak: not even 'finish'
  cudaFree(c->data);
  cudaMalloc(&c->data, bytes);
}
void finish(Coder *c) { cudaFree(c->data); }

// The counter, whose trail is lost, lets only the first call allocate.
extern int iteration;
int nextIteration(int);
static float *workspace;
static void allocateWorkspace() { cudaMalloc(&workspace, Bytes); }
static void step() {
  if (iteration == 0)
    allocateWorkspace();
}
void twoSteps() {
  iteration = 0;
  step();
  iteration = nextIteration(iteration);
  step();
}
