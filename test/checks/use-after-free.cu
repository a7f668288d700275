#include "common.h"
#include <vector>

void kernelOnFreedMemory() {
  float *d = onDevice();
  cudaFree(d);
  fill<<<1, N>>>(d); // warning: cuda-use-after-free: after it was freed
}

void copyThroughAlias(float *h) {
  float *d = onDevice();
  const void *tail = d + 8;
  cudaFree(d);
  CHECK(cudaMemcpy(h, tail, 4, ToHost)); // warning: cuda-use-after-free: 'tail'
}

float hostReadsFreedPinnedMemory() {
  float *h = pinned();
  cudaFreeHost(h);
  return h[0]; // warning: cuda-use-after-free
}

void parameterFreedTwice(float *d) {
  cudaFree(d);
  cudaFree(d); // warning: cuda-use-after-free: released again
}

void freedInsideTheLoop(int steps) {
  float *d = onDevice();
  for (int i = 0; i < steps; ++i) {
    fill<<<1, N>>>(d); // warning: cuda-use-after-free
    cudaFree(d);
  }
}

void destroyedStream() {
  cudaStream_t s = blocking();
  cudaStreamDestroy(s);
  idle<<<1, 1, 0, s>>>(); // warning: cuda-use-after-free: destroyed
}

void destroyedEvent() {
  cudaEvent_t e = event();
  cudaEventDestroy(e);
  cudaEventRecord(e); // warning: cuda-use-after-free: 'e'
}

struct Buffer {
  float *data = onDevice();
  ~Buffer() { cudaFree(data); }
};
void pointerOfADeadTemporary() {
  float *d = Buffer().data;
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

struct Copyable {
  float *data = onDevice();
  ~Copyable() {
    cudaFree(data); // warning: cuda-use-after-free: released again
  }
};
static void takeByValue(Copyable) {}
void copyFreesItFirst() {
  Copyable original;
  takeByValue(original);
}

void usedAfterFreeAsync(cudaStream_t s) {
  float *d;
  cudaMallocAsync(&d, Bytes, s);
  cudaFreeAsync(d, s);
  fill<<<1, N, 0, s>>>(d); // warning: cuda-use-after-free
}

void freedInAnotherStream() {
  cudaStream_t a = nonBlocking(), b = nonBlocking();
  float *d;
  cudaMallocAsync(&d, Bytes, a);
  fill<<<1, N, 0, a>>>(d);
  cudaFreeAsync(d, b); // warning: cuda-use-after-free: may still be using it
}

// Near misses.

void freeWaitsForTheKernel() {
  float *d = onDevice();
  fill<<<1, N, 0, nonBlocking()>>>(d);
  cudaFree(d);
}

void temporaryOutlivesTheLaunch() { fill<<<1, N>>>(Buffer().data); }

void lifetimeExtended() {
  const Buffer &buffer = Buffer();
  fill<<<1, N>>>(buffer.data);
}

static Buffer makeBuffer() { return Buffer(); }
void returnedWithoutACopy() {
  Buffer buffer = makeBuffer();
  fill<<<1, N>>>(buffer.data);
}

void allocatedAnew(int steps) {
  float *d = nullptr;
  for (int i = 0; i < steps; ++i) {
    cudaFree(d);
    cudaMalloc(&d, Bytes);
    fill<<<1, N>>>(d);
  }
}

#define SAFE_FREE(p) (cudaFree(p), (p) = nullptr)
void nulledAfterFree() {
  float *d = onDevice();
  SAFE_FREE(d);
  SAFE_FREE(d);
}

void freedOnThePathThatLeaves(bool failed) {
  float *d = onDevice();
  if (failed) {
    cudaFree(d);
    return;
  }
  fill<<<1, N>>>(d);
}

void freedInOrder(cudaStream_t s) {
  float *d;
  cudaMallocAsync(&d, Bytes, s);
  fill<<<1, N, 0, s>>>(d);
  cudaFreeAsync(d, s);
}

struct Movable {
  float *data = onDevice();
  Movable() = default;
  Movable(Movable &&other) : data(other.data) { other.data = nullptr; }
  ~Movable() { cudaFree(data); }
};
void moved() {
  Movable first;
  Movable second(static_cast<Movable &&>(first));
  fill<<<1, N>>>(second.data);
}

struct Counted {
  float *data = onDevice();
  int *owners = new int(1);
  Counted() = default;
  Counted(const Counted &other) : data(other.data), owners(other.owners) { ++*owners; }
  ~Counted() {
    if (--*owners == 0)
      cudaFree(data);
  }
};
void referenceCounted() {
  Counted first;
  { Counted second = first; }
  fill<<<1, N>>>(first.data);
}

void growsWhenItMust(int steps) {
  float *d = nullptr;
  size_t capacity = 0;
  for (int i = 1; i <= steps; ++i) {
    if (i * Bytes > capacity) {
      cudaFree(d);
      capacity = i * Bytes;
      cudaMalloc(&d, capacity);
    }
    cudaMemset(d, 0, i * Bytes);
  }
}

void cleansUpAtALabel() {
  float *first = nullptr, *second = nullptr;
  if (cudaMalloc(&first, Bytes))
    goto done;
  if (cudaMalloc(&second, Bytes)) {
    cudaFree(first);
    first = nullptr;
    goto done;
  }
  copy<<<1, N>>>(first, second);
done:
  cudaFree(first);
  cudaFree(second);
}

struct Table {
  float *entries, *scratch;
  void load(const float *from);
  void use();
  void useScratch();
  bool tryToLoad(bool isValid);
};
void Table::load(const float *from) {
  float *uploaded = onDevice();
  cudaMemcpy(uploaded, from, Bytes, ToDevice);
  entries = uploaded;
  cudaFree(uploaded); // warning: cuda-use-after-free: left dangling
}
void Table::use() { copy<<<1, N>>>(scratch, entries); }
void Table::useScratch() {
  cudaMalloc(&scratch, Bytes);
  fill<<<1, N>>>(scratch);
  cudaFree(scratch);
}
bool Table::tryToLoad(bool isValid) {
  cudaMalloc(&entries, Bytes);
  if (!isValid)
    cudaFree(entries);
  return isValid;
}

struct Shallow {
  float *block = onDevice();
  ~Shallow() { cudaFree(block); } // warning: cuda-use-after-free: released again
};
struct AlsoShallow {
  float *block = onDevice();
  ~AlsoShallow() { cudaFree(block); }
};
void growthCopies() {
  std::vector<Shallow> all;
  all.emplace_back();
  all.emplace_back();
}
void roomIsReserved() {
  std::vector<AlsoShallow> all;
  all.reserve(2);
  all.emplace_back();
  all.emplace_back();
}
