#include "common.h"

void deviceMemoryToFree() {
  float *d = onDevice();
  free(d); // warning: cuda-mismatched-free: 'd' points to device memory
}

void pinnedMemoryToDelete() {
  delete[] pinned(); // warning: cuda-mismatched-free: delete[]
}

void managedMemoryToFreeHost() {
  CHECK(cudaFreeHost((void *)managed())); // warning: cuda-mismatched-free: cudaFreeHost
}

void pinnedMemoryToCudaFree() {
  cudaFree(pinned()); // warning: cuda-mismatched-free: cudaErrorInvalidValue
}

void heapToCudaFree() {
  cudaFree(new float[N]); // warning: cuda-mismatched-free
}

void stackToCudaFree() {
  float local[N];
  cudaFree(local); // warning: cuda-mismatched-free
}

void registeredMemoryToFreeHost() {
  float *h = onHeap();
  cudaHostRegister(h, Bytes, 0);
  cudaFreeHost(h); // warning: cuda-mismatched-free
}

void mappedAliasToCudaFree() {
  float *d;
  cudaHostGetDevicePointer(&d, pinned(), 0);
  cudaFree(d); // warning: cuda-mismatched-free
}

void advancedPointer() {
  float *d = onDevice();
  d += 16;
  cudaFree(d); // warning: cuda-mismatched-free: middle
}

struct Staging {
  float *data = pinned();
  ~Staging() {
    cudaFree(data); // warning: cuda-mismatched-free: 'data'
  }
};
void inDestructor() { Staging staging; }

// Near misses.

void eachToItsOwn() {
  cudaFree(onDevice());
  cudaFree(managed());
  cudaFreeHost(pinned());
  free(onHeap());
  cudaFree(nullptr);
}

void poolAndOrdinaryBlocksMix(cudaStream_t s) {
  float *pooled;
  cudaMallocAsync(&pooled, Bytes, s);
  cudaStreamSynchronize(s);
  cudaFree(pooled);
  cudaFreeAsync(onDevice(), s);
}

void advancedAndTakenBack(int halo) {
  float *d = onDevice() + halo;
  cudaFree(d - halo);
}

void unregisteredThenFreed() {
  float *h = onHeap();
  cudaHostRegister(h, Bytes, 0);
  cudaHostUnregister(h);
  free(h);
}

enum class Kind { Heap, Pinned, Device };
struct Block {
  Kind kind;
  float *data;
  explicit Block(Kind kind) : kind(kind) {
    data = kind == Kind::Heap ? onHeap() : kind == Kind::Pinned ? pinned() : onDevice();
  }
  ~Block() {
    switch (kind) {
    case Kind::Heap: free(data); break;
    case Kind::Pinned: cudaFreeHost(data); break;
    case Kind::Device: cudaFree(data); break;
    }
  }
};
void remembersItsKind(Kind kind) { Block block(kind); }

void fallsBackToTheHeap() {
  float *h;
  bool isPinned = cudaMallocHost(&h, Bytes) == cudaSuccess;
  if (!isPinned)
    h = onHeap();
  if (isPinned)
    cudaFreeHost(h);
  else
    free(h);
}

// Another function gives each of these members device memory.
struct Stage { float *output, *workspace; };
void makeOnDevice(Stage *s) {
  s->output = onDevice();
  s->workspace = onDevice();
}
void makeOtherKind(Stage *s) {
  s->output = (float *)calloc(N, sizeof(float)); // warning: cuda-mismatched-free: the host never uses it
  s->workspace = (float *)calloc(N, sizeof(float));
}
float runOnHost(Stage *s) { return s->workspace[0]; }
void endStage(Stage *s, bool isOnDevice) {
  cudaFree(s->output);
  if (isOnDevice)
    cudaFree(s->workspace);
}
