// checks: cuda-resource-leak
// Members that nothing calls start from what the constructor leaves.
#include "common.h"

class Samples {
public:
  explicit Samples(size_t count) : count(count) { cudaMalloc(&values, count * sizeof(float)); }
  ~Samples() { cudaFree(values); }
  void upload(const float *from) { cudaMemcpy(values, from, count * sizeof(float), ToDevice); }
  void uploadPairs(const float *from) { cudaMemcpy(values, from, 2 * count * sizeof(float), ToDevice); } // warning: cuda-transfer-size: runs past

private:
  float *values;
  size_t count;
};

// Another member may have made room.
class Growing {
public:
  explicit Growing(size_t count) : count(count) { cudaMalloc(&values, count * sizeof(float)); }
  ~Growing() { cudaFree(values); }
  void doubleRoom() {
    cudaFree(values);
    cudaMalloc(&values, 2 * count * sizeof(float));
  }
  void uploadPairs(const float *from) { cudaMemcpy(values, from, 2 * count * sizeof(float), ToDevice); }

private:
  float *values;
  size_t count;
};

class Resized {
public:
  Resized() { cudaMalloc(&values, Bytes); }
  ~Resized() { cudaFree(values); }
  void resize(size_t bytes) { cudaMalloc(&values, bytes); } // warning: cuda-resource-leak: overwritten

private:
  float *values;
};

class Forgetful {
public:
  Forgetful() { cudaStreamCreate(&stream); } // warning: cuda-resource-leak: does not release
  ~Forgetful() { cudaStreamSynchronize(stream); }
  cudaStream_t get() const { return stream; }

private:
  cudaStream_t stream;
};

class Closed {
public:
  Closed() { cudaStreamCreate(&stream); }
  ~Closed() { cudaStreamSynchronize(stream); }
  void close() { cudaStreamDestroy(stream); }

private:
  cudaStream_t stream;
};

class NeverCreated {
public:
  NeverCreated() { cudaMalloc(&values, Bytes); }
  ~NeverCreated() { cudaFree(values); }
  void run() { fill<<<1, N, 0, stream>>>(values); } // warning: cuda-unset-argument: never set

private:
  float *values;
  cudaStream_t stream;
};

// One member is meant to be called before the other, and only once it is set up.
class TwoSteps {
public:
  void enable() { isEnabled = true; }
  void open() {
    if (isEnabled)
      cudaMalloc(&values, Bytes);
  }
  void run() { fill<<<1, N>>>(values); }
  TwoSteps() {}
  ~TwoSteps() { cudaFree(values); }

private:
  float *values = nullptr;
  bool isEnabled = false;
};

struct FilledByCaller {
  FilledByCaller() {}
  void run() { fill<<<blocks, N>>>(values); }
  float *values = nullptr;
  int blocks = 0;
};

class LendsItsField {
public:
  LendsItsField() {}
  float *&target() { return values; }
  void run() { fill<<<1, N>>>(values); }

private:
  float *values = nullptr;
};

class TwoStreams {
public:
  TwoStreams() : first(nonBlocking()), second(nonBlocking()), values(onDevice()) { fill<<<1, N, 0, first>>>(values); }
  // The caller may have waited for the constructor's work.
  void refill() { fill<<<1, N, 0, second>>>(values); }
  void both() {
    fill<<<1, N, 0, first>>>(values);
    copy<<<1, N, 0, second>>>(values, values); // warning: cuda-stream-race
  }

private:
  cudaStream_t first, second;
  float *values;
};

template <class T> struct NeverUsed {
  ~NeverUsed() {
    if (!block)
      CHECK(cudaFreeHost(block)); // warning: cuda-resource-leak: only where 'block' is null
    if (other != nullptr)
      cudaFree(other);
  }
  T *block, *other;
};

bool failsCleanly(float *block) {
  if (block == nullptr) {
    cudaFree(block);
    return false;
  }
  return true;
}

class SetUpLater {
public:
  void setUp(size_t wanted) {
    count = wanted;
    cudaMalloc(&values, count * sizeof(float));
  }
  void upload(const float *from) { cudaMemcpy(values, from, count * sizeof(float), ToDevice); }
  void uploadWide(const double *from) { cudaMemcpy(values, from, count * sizeof(double), ToDevice); } // warning: cuda-transfer-size: runs past
  ~SetUpLater() { cudaFree(values); }

private:
  float *values = nullptr;
  size_t count = 0;
};

class Moved {
public:
  Moved() { cudaMalloc(&values, Bytes); }
  ~Moved() { cudaFree(values); }
  Moved &operator=(Moved &&other) {
    values = other.values;
    other.values = nullptr;
    return *this; // warning: cuda-resource-leak: without releasing it
  }

private:
  float *values;
};

class Swapped {
public:
  Swapped() { cudaMalloc(&values, Bytes); }
  ~Swapped() { cudaFree(values); }
  Swapped &operator=(Swapped &&other) {
    float *old = values;
    values = other.values;
    other.values = old;
    return *this;
  }

private:
  float *values;
};
