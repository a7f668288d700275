#include "intrinsics.h"

namespace cuda_tidy::models::acme {

template <class T> struct Array {
  T *block;
  size_t count;

  Array(size_t n) : count(n) { cudaMallocManaged(&block, n * sizeof(T)); }
  ~Array() { cudaFree(block); }
  T *data() { return block; }
  template <class U> U *as() { return (U *)block; }

  struct scale_kernel {
    void operator()(T *values, size_t n) const { writes(values, n * sizeof(T)); }
  };
  void scale(float, cudaStream_t stream) {
    scale_kernel kernel;
    ct::launch(stream, kernel, block, count);
  }
};

inline void finish(cudaStream_t stream) { cudaStreamSynchronize(stream); }

} // namespace cuda_tidy::models::acme
