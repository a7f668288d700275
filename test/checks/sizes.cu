// Sizes and grids that are computed wrongly.
#include "common.h"
#include <array>
#include <vector>

__global__ void clear(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 0;
}
__global__ void clearByStride(float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = 0;
}

void roundedDown(float *d) {
  clear<<<1024 / 256, 256>>>(d, 1024);
  clear<<<(1000 + 255) / 256, 256>>>(d, 1000);
  clearByStride<<<1000 / 256, 256>>>(d, 1000);
  clear<<<1000 / 256, 256>>>(d, 1000); // warning: cuda-launch-config: rounded down
}
void roundedDownForSomeCallers(float *d, int n) {
  clear<<<(n + 255) / 256, 256>>>(d, n);
  clear<<<n / 256 + 1, 256>>>(d, n);
  clear<<<n / 256, 256>>>(d, n); // remark: cuda-launch-config: unless their number is a multiple
}
void sizeIsChecked(float *d, int n) {
  if (n % 256 == 0)
    clear<<<n / 256, 256>>>(d, n);
}
void swapped(float *d, int n) {
  clear<<<256, (n + 255) / 256>>>(d, n); // remark: cuda-launch-config: swapped
}

void planeForAVolume(const float *h, int x, int y, int z) {
  float *d;
  cudaMalloc(&d, x * y * sizeof(float));
  cudaMemcpy(d, h, x * y * sizeof(float), ToDevice);
  if (z == 1)
    cudaMemcpy(d, h, x * y * z * sizeof(float), ToDevice);
  cudaMemcpy(d, h, x * y * z * sizeof(float), ToDevice); // warning: cuda-transfer-size: runs past
}

void overflows(float **out) {
  int side = 50000;
  cudaMalloc(out, size_t(side) * side * sizeof(float));
  cudaMalloc(out + 1, side * side * sizeof(float)); // warning: cuda-transfer-size: overflowed
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 2048;
  float *d = onDevice();
  idle<<<1, n>>>(); // warning: cuda-launch-config: 2048 threads
  cudaMemset(d, 0, n); // warning: cuda-transfer-size: 2048 bytes
  int m = atoi(argv[2]);
  cudaMalloc(&d, m * sizeof(float));
  clear<<<m / 256, 256>>>(d, m); // warning: cuda-launch-config: rounded down
}

__global__ void clearPlane(float *out, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h)
    out[y * w + x] = 0;
}

void grids(float *d) {
  int n = 1000;
  clear<<<ceil(n / 256.0), 256>>>(d, n);
  clear<<<ceil(n / 256), 256>>>(d, n); // warning: cuda-launch-config: last 232 elements
  clear<<<256, ceil(float(n * n) / 256)>>>(d, n); // warning: cuda-launch-config: 3907 threads
  clearPlane<<<dim3(7, n / 16), dim3(16, 16)>>>(d, 100, n); // warning: cuda-launch-config: along y
}

void containers(float *d, const std::vector<float> &many, const std::array<float, 4> &few) {
  cudaMemcpy(d, many.data(), sizeof(many), ToDevice); // warning: cuda-transfer-size: size of the object 'many'
  cudaMemcpy(d, &many[0], sizeof many, ToDevice); // warning: cuda-transfer-size: size of the object 'many'
  cudaMemcpy(d, few.data(), sizeof(few), ToDevice);
}
