#include "common.h"
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

void resultOnTheStack() {
  float sum, *in = onDevice();
  size_t bytes = 0;
  void *scratch = nullptr;
  cub::DeviceReduce::Sum(scratch, bytes, in, &sum, N);
  cudaMalloc(&scratch, bytes);
  cub::DeviceReduce::Sum(scratch, bytes, in, &sum, N); // warning: cuda-host-pointer-on-device
}

float resultReadEarly(cudaStream_t s) {
  float *sum = managed();
  size_t bytes = Bytes;
  cub::DeviceReduce::Sum(onDevice(), bytes, onDevice(), sum, N, s);
  return *sum; // warning: cuda-unsynchronized-host-access
}

float resultReadAfterAWait(cudaStream_t s) {
  float *sum = managed();
  size_t bytes = Bytes;
  cub::DeviceReduce::Sum(onDevice(), bytes, onDevice(), sum, N, s);
  cudaStreamSynchronize(s);
  return *sum;
}

void inputWrittenInAnotherStream() {
  float *in = onDevice();
  size_t bytes = Bytes;
  fill<<<1, N, 0, blocking()>>>(in);
  cub::DeviceReduce::Max(onDevice(), bytes, in, onDevice(), N, blocking()); // warning: cuda-stream-race
}

size_t askingForTheSizeRunsNothing() {
  float *sum = managed();
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, onDevice(), sum, N);
  *sum = 0;
  return bytes;
}

float scanInPlaceWritesItsArray() {
  float *m = managed();
  size_t bytes = Bytes;
  cub::DeviceScan::InclusiveSum(onDevice(), bytes, m, N);
  return m[0]; // warning: cuda-unsynchronized-host-access: may still be writing
}

void histogramsAreListedOnTheHost(unsigned char *samples) {
  int *histograms[] = {(int *)onDevice(), (int *)onDevice()};
  int levels[] = {257, 257}, low[] = {0, 0}, high[] = {256, 256};
  size_t bytes = Bytes;
  cub::DeviceHistogram::MultiHistogramEven<2, 2>(onDevice(), bytes, samples, histograms, levels, low, high, 64);
}
