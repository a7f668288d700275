// Sums each block's numbers, and reads partial sums before they are written.
#include <cstdio>

__global__ void sum(const float *in, float *out) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  tile[t] = in[blockIdx.x * blockDim.x + t];
  for (int s = blockDim.x / 2; s > 0; s /= 2) {
    if (t < s)
      tile[t] += tile[t + s];
    __syncthreads();
  }
  if (t == 0)
    atomicAdd(out, tile[0]);
}

int main() {
  const int n = 4096;
  float *in, *out;
  cudaMallocManaged(&in, n * sizeof(float));
  cudaMallocManaged(&out, sizeof(float));
  for (int i = 0; i < n; ++i)
    in[i] = 1;
  *out = 0;

  sum<<<n / 256, 256>>>(in, out);
  cudaDeviceSynchronize();
  printf("%f\n", *out);

  cudaFree(in);
  cudaFree(out);
}
