#include "common.h"

void streamOfTheLastDevice() {
  cudaSetDevice(1);
  cudaStream_t s = blocking();
  idle<<<1, 1, 0, s>>>();
  cudaSetDevice(0);
  cudaStreamSynchronize(s);
  idle<<<1, 1, 0, s>>>(); // warning: cuda-wrong-device: 's' belongs to device 1 while device 0 is current
}
void loopThatForgetsToChoose() {
  cudaStream_t s[2];
  for (int d = 0; d < 2; ++d) {
    cudaSetDevice(d);
    s[d] = blocking();
  }
  unseen();
  for (int d = 0; d < 2; ++d)
    idle<<<1, 1, 0, s[d]>>>(); // warning: cuda-wrong-device
}
void devicesThatMayBeOne(int a, int b) {
  cudaSetDevice(a);
  cudaStream_t s = blocking();
  cudaSetDevice(b);
  idle<<<1, 1, 0, s>>>();
}
void guardRestoresTheDevice(int other) {
  cudaStream_t s = blocking();
  int before;
  cudaGetDevice(&before);
  cudaSetDevice(before + 1);
  cudaSetDevice(before);
  idle<<<1, 1, 0, s>>>();
}

void events() {
  cudaSetDevice(0);
  cudaEvent_t e = event();
  cudaStream_t first = blocking();
  cudaSetDevice(1);
  cudaEventRecord(e, first);
  cudaStreamWaitEvent(blocking(), e);
  cudaEventRecord(e); // warning: cuda-wrong-device: the current default stream
}

int main(int argc, char **) {
  float *first = onDevice(), *shared = managed();
  cudaSetDevice(1);
  fill<<<1, N>>>(shared);
  cudaMemset(first, 0, Bytes);
  if (argc > 1) {
    cudaDeviceEnablePeerAccess(0, 0);
    fill<<<1, N>>>(first);
  } else {
    fill<<<1, N>>>(first); // warning: cuda-wrong-device: peer access
  }
}
