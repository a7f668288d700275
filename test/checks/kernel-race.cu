// Races inside kernels, and the idioms that look like them.
#include <cooperative_groups.h>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;

__global__ void no_barrier(int *data) {
  __shared__ int tile[64];
  tile[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = tile[63 - threadIdx.x]; // warning: cuda-kernel-race: of 'tile' while thread
}

__global__ void group_barrier(int *data) {
  __shared__ int tile[64];
  cg::thread_block block = cg::this_thread_block();
  tile[block.thread_rank()] = data[block.thread_rank()];
  cg::sync(block);
  data[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void tile_barrier_is_too_small(int *data) {
  __shared__ int near[64], far[64];
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  near[threadIdx.x] = far[threadIdx.x] = data[threadIdx.x];
  tile.sync();
  int sum = near[threadIdx.x ^ 1];
  data[threadIdx.x] = sum + far[threadIdx.x ^ 16]; // warning: cuda-kernel-race: in lockstep
}

// The second iteration needs a size that only the caller knows.
__global__ void refilled(const float *in, float *out, int n) {
  __shared__ float tile[64];
  float sum = 0;
  for (int first = 0; first < n; first += 64) {
    tile[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    sum += tile[63 - threadIdx.x]; // warning: cuda-kernel-race
  }
  out[threadIdx.x] = sum;
}

// A long loop is shortened, which must not pair iterations of one parity.
__global__ void double_buffered(const float *in, float *out, int n) {
  __shared__ float tile[2][64];
  float sum = 0;
  for (int round = 0; round < 100001; ++round) {
    tile[round % 2][threadIdx.x] = in[round * n + threadIdx.x];
    __syncthreads();
    sum += tile[round % 2][63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

__global__ void histogram(const unsigned char *keys, int *counts) {
  __shared__ int bins[64];
  bins[threadIdx.x] = 0;
  atomicAdd(&bins[keys[threadIdx.x]], 1); // warning: cuda-kernel-race: an element of 'bins'
  __syncthreads();
  counts[threadIdx.x] = bins[threadIdx.x];
}

__global__ void histogram_for_each_thread(const unsigned char *keys, int *counts) {
  __shared__ int bins[64 * 2];
  bins[2 * threadIdx.x] = bins[2 * threadIdx.x + 1] = 0;
  bins[2 * threadIdx.x + keys[threadIdx.x]] += 1;
  counts[threadIdx.x] = bins[2 * threadIdx.x];
}

// The distance may never be zero.
__global__ void own_place_plus_data(const int *distances, int *out) {
  __shared__ int rows[2][64];
  int *row = rows[threadIdx.x / 32];
  row[threadIdx.x % 32] = row[32 + threadIdx.x % 32] = threadIdx.x;
  __syncwarp();
  out[threadIdx.x] = row[threadIdx.x % 32 + distances[threadIdx.x] - 1];
}

__global__ void lost_update(const float *x, float *total, int n) {
  if (threadIdx.x < n && x[threadIdx.x] > 0)
    *total += x[threadIdx.x]; // warning: cuda-kernel-race: element 0 of 'total'
}

__global__ void shared_quotient(const float *x, float *sums, int width) {
  sums[threadIdx.x / width] += x[threadIdx.x]; // warning: cuda-kernel-race
}

// Rows overlap only if the caller gives a stride that is too short.
__global__ void strided(float *data, int stride, int width) {
  for (int column = 0; column < width; ++column) {
    data[threadIdx.x * stride + column] += 1;
    data[100000000 + threadIdx.x * 8 + column] += 1;
  }
}

__global__ void scatter(const int *place, float *data) { data[place[threadIdx.x]] += 1; }

__global__ void harmless(const float *x, int *found, float *out, int n) {
  __shared__ int size;
  __shared__ float unread, any;
  size = n;
  unread = x[threadIdx.x];
  if (x[threadIdx.x] > 1)
    *found = 1;
  if (threadIdx.x == 0)
    any = 0;
  float sum = x[threadIdx.x] * size;
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, step);
  out[threadIdx.x / 32] = sum;
  __syncthreads();
  if (x[threadIdx.x] == x[n])
    any = threadIdx.x;
  __syncthreads();
  out[2 + threadIdx.x] = any;
}

__global__ void locked(int *lock, int *total) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total += 1;
  __threadfence();
  atomicExch(lock, 0);
}

__device__ void out_of_view();

__global__ void may_be_barriers(int *data) {
  __shared__ int first[64], second[64];
  first[threadIdx.x] = data[threadIdx.x];
  out_of_view();
  second[threadIdx.x] = first[63 - threadIdx.x];
  asm volatile("bar.sync 3, 64;");
  data[threadIdx.x] = second[63 - threadIdx.x];
}

__global__ void copy_in_flight(const float *in, float *out) {
  __shared__ float early[64], late[64];
  __pipeline_memcpy_async(&early[threadIdx.x], &in[threadIdx.x], 4);
  __pipeline_commit();
  __pipeline_memcpy_async(&late[threadIdx.x], &in[threadIdx.x], 4);
  __pipeline_commit();
  __pipeline_wait_prior(1);
  float sum = early[threadIdx.x];
  out[threadIdx.x] = sum + late[threadIdx.x]; // warning: cuda-kernel-race: an asynchronous copy
}

__global__ void one_total(int *total) {
  if (threadIdx.x == 0)
    *total += 1; // warning: cuda-kernel-race: of block
}

__global__ void one_thread(int *total) { *total += 1; }

void launch(int *ints, int *more, float *x, float *y, unsigned char *keys, int n, int m) {
  no_barrier<<<1, 64>>>(ints);
  group_barrier<<<1, 64>>>(ints);
  tile_barrier_is_too_small<<<1, 64>>>(ints);
  refilled<<<1, 64>>>(x, y, n);
  double_buffered<<<1, 64>>>(x, y, n);
  histogram<<<1, 64>>>(keys, ints);
  histogram_for_each_thread<<<1, 64>>>(keys, ints);
  own_place_plus_data<<<1, 64>>>(ints, more);
  lost_update<<<1, 64>>>(x, y, n);
  shared_quotient<<<1, 64>>>(x, y, n);
  strided<<<1, 64>>>(x, n, m);
  scatter<<<1, 64>>>(ints, x);
  harmless<<<1, 64>>>(x, ints, y, n);
  locked<<<2, 64>>>(ints, more);
  may_be_barriers<<<1, 64>>>(ints);
  copy_in_flight<<<1, 64>>>(x, y);
  one_total<<<2, 64>>>(ints);
  one_thread<<<1, 1>>>(ints);
}

// With no launch in view, a finding must hold for every shape that fits.

__global__ void unlaunched_sum(const float *x, float *sums) {
  __shared__ float parts[256];
  parts[threadIdx.x] = x[blockIdx.x * blockDim.x + threadIdx.x];
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      parts[threadIdx.x] += parts[threadIdx.x + half]; // warning: cuda-kernel-race
    __syncthreads();
  }
  if (threadIdx.x == 0)
    sums[blockIdx.x] = parts[0];
}

__global__ void unlaunched_transpose(float *data) {
  __shared__ float tile[8 * 8];
  tile[threadIdx.y * 8 + threadIdx.x] = data[threadIdx.y * 8 + threadIdx.x];
  __syncthreads();
  data[threadIdx.y * 8 + threadIdx.x] = tile[threadIdx.x * 8 + threadIdx.y];
}

__global__ void unlaunched_counter(int *calls) { ++*calls; }

// Threads that overwrite each other all through a kernel get one finding.
__global__ void overwrites(int *out) {
  __shared__ int tile[128];
  tile[threadIdx.x + 1] = 1; // warning: cuda-kernel-race: writes element
  tile[threadIdx.x + 2] = 2;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x + 1];
  __syncthreads();
  tile[threadIdx.x + 3] = 3;
  tile[threadIdx.x + 4] = 4;
  __syncthreads();
  out[threadIdx.x] += tile[threadIdx.x + 3];
}
void launches_overwrites(int *out) { overwrites<<<1, 64>>>(out); }
