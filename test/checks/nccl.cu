// The calls are declared here, since NCCL is no part of the toolkit.
#include "common.h"

extern "C" {
int ncclGroupStart();
int ncclGroupEnd();
int ncclSend(const void *, size_t, int, int, void *, cudaStream_t);
int ncclRecv(void *, size_t, int, int, void *, cudaStream_t);
int ncclReduce(const void *, void *, size_t, int, int, int, void *, cudaStream_t);
}

struct Exchange {
  cudaStream_t a = blocking(), b = blocking();
  float *from = onDevice(), *to = onDevice();
};

Exchange groupJoinsItsStreams(void *comm) {
  Exchange x;
  fill<<<1, N, 0, x.b>>>(x.from);
  ncclGroupStart();
  ncclSend(x.from, N, 0, 0, comm, x.a);
  ncclRecv(x.to, N, 0, 0, comm, x.b);
  ncclGroupEnd();
  fill<<<1, N, 0, x.a>>>(x.to);
  return x;
}

Exchange groupInOneStream(void *comm) {
  Exchange x;
  fill<<<1, N, 0, x.b>>>(x.from);
  ncclGroupStart();
  ncclSend(x.from, N, 0, 0, comm, x.a); // warning: cuda-stream-race
  ncclGroupEnd();
  return x;
}

void rootReceivesTheResult(const int *mine, void *comm) {
  int *total = (int *)managed();
  *total = 0;
  ncclReduce(mine, total, 1, 0, 0, 0, comm, 0);
  cudaDeviceSynchronize();
  idle<<<*total, 1>>>();
  cudaFree(total);
}
