// option: LibraryModels: acme-model.h
#include "common.h"
#include "acme.h"

void usedAfterItsOwnerDied() {
  float *d = acme::Array<float>(N).data();
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

int readEarly(cudaStream_t s) {
  acme::Array<float> a(N);
  a.scale(2, s);
  return *a.as<int>(); // warning: cuda-unsynchronized-host-access: acme::Array::scale
}

float readAfterAWait(cudaStream_t s) {
  acme::Array<float> a(N);
  a.scale(2, s);
  acme::finish(s);
  return *a.data();
}

float memberWithNoModelMayWait(cudaStream_t s) {
  acme::Array<float> a(N);
  float *m = a.data();
  a.scale(2, s);
  a.shuffle();
  return *m;
}
