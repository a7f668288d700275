// A library whose definitions are not in view.
#pragma once

namespace acme {

template <class T> class Array {
public:
  explicit Array(size_t count);
  ~Array();
  T *data();
  template <class U> U *as();
  void scale(float by, cudaStream_t stream);
  void shuffle();

private:
  void *implementation[2];
};

void finish(cudaStream_t stream);

} // namespace acme
