// Attributes, bit-fields, OpenMP, and names that only look like CUDA's.
// flags: -D_OPENMP=201511
#define CUDA_API_PER_THREAD_DEFAULT_STREAM // Too late: nvcc has read the runtime's header.
#include "common.h"

void defaultStreamStaysTheLegacyOne() {
  float *d = onDevice();
  fill<<<1, N, 0, blocking()>>>(d);
  fill<<<1, N>>>(d);
}

static void release(float **block) { cudaFree(*block); }

void cleanupRunsAtTheEndOfTheScope() {
  float *kept;
  {
    float *d __attribute__((cleanup(release))) = onDevice();
    fill<<<1, N>>>(kept = d);
  }
  fill<<<1, N>>>(kept); // warning: cuda-use-after-free
}

static float fallback[N], *buffer = fallback;
__attribute__((constructor)) static void setUp() { buffer = onDevice(); }

int main() {
  fill<<<1, N>>>(buffer);
  return buffer[0]; // warning: cuda-device-pointer-on-host
}

struct Config {
  char tag;
  bool onDevice : 1;
  int offset : 3;
};

void bitFieldsAreFollowed() {
  Config config = {'a', false, -2};
  if (config.onDevice || config.offset != -2 || config.tag != 'a')
    fill<<<1, N>>>(onHeap());
  Config other;
  other.onDevice = false;
  other.offset = 1;
  if (other.onDevice)
    fill<<<1, N>>>(onHeap());
  if (other.offset == 1)
    fill<<<1, N>>>(onHeap()); // warning: cuda-host-pointer-on-device
}

float bitFieldChangesItsWord() {
  union {
    unsigned all;
    struct { unsigned wait : 1; } bits;
  } options;
  options.all = 0;
  options.bits.wait = 1;
  float *m = managed();
  fill<<<1, N>>>(m);
  if (options.all)
    cudaDeviceSynchronize();
  return m[0];
}

void privatePointerLeavesTheOuterOne() {
  float *d = onDevice();
#pragma omp parallel num_threads(2) \
    private(d)
  {
    d = onDevice();
    cudaFree(d);
  }
  fill<<<1, N>>>(d);
}

void sharedPointerIsTheOuterOne() {
  float *d = onDevice();
#pragma omp parallel num_threads(1) shared(d)
  {
    d = onDevice();
    cudaFree(d);
  }
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

extern "C" void cudaFree_v2(float **slot);
void ownFunctionWithASuffix() {
  float *d = onDevice();
  cudaFree_v2(&d);
}

enum customStatus_t { Ok, Failed };
customStatus_t ownStatusIsNoProbe() {
  return cudaHostUnregister(onHeap()) ? Failed : Ok; // warning: cuda-host-registration
}
