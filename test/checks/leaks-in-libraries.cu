// checks: cuda-resource-leak
#include "common.h"

static float *hashes[4], *nonces[4];
void start(int device) {
  cudaMalloc(&hashes[device], Bytes);
  cudaMalloc(&nonces[device], Bytes); // warning: cuda-resource-leak: not even 'stop'
}
void stop(int device) { cudaFree(hashes[device]); }

void compute(float *in, float *out, int count);
struct Owner { void *parts[4]; };
void adopt(Owner *owner, float *kept, float *scratch);

void freesOnlyOne() {
  float *in, *out;
  cudaMalloc(&in, Bytes);
  cudaMalloc(&out, Bytes); // warning: cuda-resource-leak: 'out' leaks
  compute(in, out, N);
  cudaFree(in);
}

void readsBack(Owner *owner, float *host) {
  float *out;
  cudaMalloc(&out, Bytes); // warning: cuda-resource-leak: 'out' leaks
  adopt(owner, nullptr, out);
  cudaMemcpy(host, out, Bytes, ToHost);
}

void mayHaveGivenAway(Owner *owner, const float *host) {
  float *kept = onDevice(), *scratch = onDevice(), *a = onDevice(), *b = onDevice();
  adopt(owner, kept, scratch);
  cudaMemcpy(kept, host, Bytes, ToDevice);
  cudaFree(scratch);
  compute(a, b, N);
}

__global__ void sample(float *out, cudaTextureObject_t texture) { out[threadIdx.x] = tex1Dfetch<float>(texture, threadIdx.x); }
void forgetsTexture(float *out, const cudaResourceDesc *from, const cudaTextureDesc *how) {
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, from, how, nullptr); // warning: cuda-resource-leak: 'texture' leaks
  sample<<<1, N>>>(out, texture);
}
