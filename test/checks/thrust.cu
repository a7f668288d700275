#include "common.h"
#include <algorithm>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/mr/allocator.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/memory_resource.h>
#include <vector>

__device__ float table[N];
__constant__ float weights[N];

// Symbols

void sortsASymbol() {
  thrust::device_ptr<float> first(table);
  thrust::sort(first, first + N); // warning: cuda-device-symbol-on-host
}

float reducesAConstant() {
  auto first = thrust::device_pointer_cast(weights);
  return thrust::reduce(first, first + N); // warning: cuda-device-symbol-on-host
}

void wrapsASymbolAndNeverUsesIt() { [[maybe_unused]] thrust::device_ptr<float> first(table); }

struct Weight { __device__ float operator()(int i) const { return weights[i]; } };
void indexesTheConstantInAFunctor() {
  thrust::device_vector<float> out(N);
  thrust::counting_iterator<int> first(0);
  thrust::transform(first, first + N, out.begin(), Weight());
}

// Which side runs

void rawPointersSelectTheHost() {
  float *d = onDevice();
  thrust::sort(d, d + N); // warning: cuda-device-pointer-on-host
}

void policySelectsTheDevice() {
  float *d = onDevice(), *h = onHeap();
  thrust::sort(thrust::device, d, d + N);
  thrust::sort(thrust::host, h, h + N);
  thrust::sort(thrust::device, h, h + N); // warning: cuda-host-pointer-on-device
}

float resultPointsIntoDeviceMemory() {
  float *d = onDevice();
  return *thrust::max_element(thrust::device, d, d + N); // warning: cuda-device-pointer-on-host
}

float wrappedPointersCopyForThemselves() {
  thrust::device_ptr<float> d(onDevice());
  d[0] = 1;
  return *thrust::max_element(d, d + N);
}

struct Lookup {
  const float *values;
  __host__ __device__ float operator()(float x) const { return values[int(x)]; }
};
void functorHoldsAHostPointer() {
  std::vector<float> h(N);
  thrust::device_vector<float> d(N);
  thrust::transform(d.begin(), d.end(), d.begin(), Lookup{h.data()}); // warning: cuda-host-pointer-on-device
}

void functorRunsOnTheHost() {
  thrust::host_vector<float> h(N);
  thrust::transform(h.begin(), h.end(), h.begin(), Lookup{onHeap()});
}

void lambdaCapturesByReference() {
  float sum = 0, *d = onDevice();
  thrust::for_each(thrust::device, d, d + N, [p = &sum] __device__(float x) { *p += x; }); // warning: cuda-host-pointer-on-device
}

// Vectors

float rawPointerOfADeviceVector() {
  thrust::device_vector<float> v(N);
  return thrust::raw_pointer_cast(v.data())[0]; // warning: cuda-device-pointer-on-host
}

void hostVectorInAKernel() {
  thrust::host_vector<float> v(N);
  fill<<<1, N>>>(thrust::raw_pointer_cast(v.data())); // warning: cuda-host-pointer-on-device
}

void pointerOfADeadVector() {
  float *d = thrust::device_vector<float>(N).data().get();
  fill<<<1, N>>>(d); // warning: cuda-use-after-free
}

float vectorsUsedRightly() {
  thrust::host_vector<float> h(N);
  thrust::device_vector<float> d = h;
  fill<<<1, N>>>(thrust::raw_pointer_cast(&d[0]));
  std::for_each(d.begin(), d.end(), [](float x) { printf("%f\n", x); });
  h = d;
  return h[0] + d[0];
}

void swappedVectorsKeepTheirBlocks() {
  thrust::device_vector<float> kept;
  float *d;
  {
    thrust::device_vector<float> local(N);
    d = local.data().get();
    kept.swap(local);
  }
  fill<<<1, N>>>(d);
}

void usedAfterDeviceFree() {
  thrust::device_ptr<float> d = thrust::device_malloc<float>(N);
  thrust::device_free(d);
  fill<<<1, N>>>(d.get()); // warning: cuda-use-after-free
}

// Waiting

float noSyncPolicyDoesNotWait(cudaStream_t s) {
  float *m = managed();
  thrust::fill(thrust::cuda::par_nosync.on(s), m, m + N, 1.f);
  return m[0]; // warning: cuda-unsynchronized-host-access
}

float ordinaryPolicyWaits(cudaStream_t s) {
  float *m = managed();
  thrust::fill(thrust::cuda::par.on(s), m, m + N, 1.f);
  return m[0];
}

void algorithmRacesWithAnotherStream() {
  float *d = onDevice();
  fill<<<1, N, 0, nonBlocking()>>>(d);
  thrust::sort(thrust::device, d, d + N); // warning: cuda-stream-race
}

using PinnedAllocator =
    thrust::mr::stateless_resource_allocator<float, thrust::system::cuda::universal_host_pinned_memory_resource>;

float pinnedVectorReadEarly(const float *d) {
  thrust::host_vector<float, PinnedAllocator> h(N);
  cudaMemcpyAsync(thrust::raw_pointer_cast(h.data()), d, Bytes, ToHost);
  return h[0]; // warning: cuda-unsynchronized-host-access
}

float plainCopyIntoPinnedMemoryWaits() {
  thrust::device_vector<float> d(N);
  thrust::host_vector<float, PinnedAllocator> h(N);
  thrust::copy(d.begin(), d.end(), h.begin());
  return h[0];
}

void scattersIntoPlacesThatAreNotKnown(const int *front, const int *back) {
  float *in = onDevice(), *out = onDevice();
  thrust::scatter(thrust::cuda::par_nosync.on(blocking()), in, in + N, front, out);
  thrust::scatter(thrust::cuda::par_nosync.on(blocking()), in, in + N, back, out);
}

void scattersIntoHostMemory(const int *places) {
  float *in = onDevice();
  thrust::scatter(thrust::device, in, in + N, places, onHeap()); // warning: cuda-host-pointer-on-device
}

float searchForManyValuesDoesNotWait(cudaStream_t s) {
  float *d = onDevice(), *found = managed();
  thrust::lower_bound(thrust::cuda::par_nosync.on(s), d, d + N, d, d + 1, found);
  return *found; // warning: cuda-unsynchronized-host-access
}

float searchForOneValueWaits(cudaStream_t s) {
  float *m = managed();
  fill<<<1, N, 0, s>>>(m);
  thrust::lower_bound(thrust::cuda::par_nosync.on(s), m, m + N, 1.f);
  return m[0];
}

void functorOfATransformIterator() {
  float *h = onHeap();
  auto first = thrust::make_transform_iterator(thrust::make_counting_iterator(0), Lookup{h});
  thrust::reduce(first, first + N); // warning: cuda-host-pointer-on-device
}

void pointerAfterGrowth() {
  thrust::device_vector<float> values(2 * N);
  float *raw = thrust::raw_pointer_cast(values.data());
  values.resize(N);
  values.resize(2 * N);
  fill<<<1, N>>>(raw);
  values.resize(64 * N);
  fill<<<1, N>>>(raw); // warning: cuda-use-after-free
}
