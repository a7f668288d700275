// Kernels that synchronize or copy through cooperative groups, libcu++, CUB and WMMA.
// flags: -arch=sm_80
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <mma.h>

namespace cg = cooperative_groups;
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__device__ int swap_within(cg::thread_group group, int *near, int *far, int value) {
  near[threadIdx.x] = far[threadIdx.x] = value;
  group.sync();
  value = near[threadIdx.x ^ 8];
  return value + far[threadIdx.x ^ 16]; // warning: cuda-kernel-race: of 'far'
}

__global__ void group_of_any_kind(int *data) {
  __shared__ int near[64], far[64];
  data[threadIdx.x] = swap_within(cg::tiled_partition(cg::this_thread_block(), 16), near, far, data[threadIdx.x]);
}

__global__ void whole_grid(float *first, float *second, float *out) {
  cg::grid_group grid = cg::this_grid();
  unsigned i = grid.thread_rank();
  first[i] = i;
  grid.sync();
  second[i] = first[127 - i];
  __syncthreads();
  out[i] = second[127 - i]; // warning: cuda-kernel-race: of block 1
}

__global__ void group_copy(const float *in, float *out) {
  __shared__ float tile[64];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, tile, in, sizeof(tile));
  block.sync();
  out[threadIdx.x] = tile[0]; // warning: cuda-kernel-race: an asynchronous copy
  cg::wait(block);
  out[threadIdx.x] += tile[63 - threadIdx.x];
}

__global__ void split_barrier(const float *in, float *out) {
  __shared__ float tile[64];
  __shared__ Barrier ready;
  if (threadIdx.x == 0)
    init(&ready, blockDim.x);
  __syncthreads();
  tile[threadIdx.x] = in[threadIdx.x];
  Barrier::arrival_token token = ready.arrive();
  out[threadIdx.x] = tile[63 - threadIdx.x]; // warning: cuda-kernel-race
  ready.wait(std::move(token));
  out[threadIdx.x] += tile[threadIdx.x ^ 32];
}

__global__ void producer_and_consumer(const float *in, float *out) {
  __shared__ float tiles[2][32];
  __shared__ Barrier empty[2], full[2];
  if (threadIdx.x < 2) {
    init(&empty[threadIdx.x], blockDim.x);
    init(&full[threadIdx.x], blockDim.x);
  }
  __syncthreads();
  if (threadIdx.x < 32) {
    for (int i = 0; i < 6; ++i) {
      empty[i % 2].arrive_and_wait();
      tiles[i % 2][threadIdx.x] = in[i * 32 + threadIdx.x];
      (void)full[i % 2].arrive();
    }
    return;
  }
  (void)empty[0].arrive();
  (void)empty[1].arrive();
  for (int i = 0; i < 6; ++i) {
    full[i % 2].arrive_and_wait();
    out[threadIdx.x] += tiles[i % 2][63 - threadIdx.x];
    (void)empty[i % 2].arrive();
  }
}

__global__ void two_stages(const float *in, float *out) {
  __shared__ float older[64], newer[64];
  auto pipe = cuda::make_pipeline();
  cuda::memcpy_async(&older[threadIdx.x], &in[threadIdx.x], sizeof(float), pipe);
  pipe.producer_commit();
  cuda::memcpy_async(&newer[threadIdx.x], &in[threadIdx.x], cuda::aligned_size_t<4>(4), pipe);
  pipe.producer_commit();
  pipe.consumer_wait();
  out[threadIdx.x] = older[threadIdx.x];
  out[threadIdx.x] += newer[threadIdx.x]; // warning: cuda-kernel-race: an asynchronous copy
}

__global__ void one_union(const int *in, int *out) {
  using Load = cub::BlockLoad<int, 64, 2, cub::BLOCK_LOAD_TRANSPOSE>;
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ union {
    Load::TempStorage load;
    Reduce::TempStorage reduce;
  } storage;
  int items[2];
  Load(storage.load).Load(in, items); // warning: cuda-kernel-race: of 'storage'
  out[threadIdx.x] = Reduce(storage.reduce).Sum(items);
}

template <bool CountsThreads> __global__ void sum_of_some(const float *in, float *out) {
  using Reduce = cub::BlockReduce<float, 64>;
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x >= 20)
    return;
  if (CountsThreads)
    out[threadIdx.x] = Reduce(storage).Sum(in[threadIdx.x], 20);
  else
    out[threadIdx.x] = Reduce(storage).Sum(in[threadIdx.x]); // warning: cuda-divergent-barrier: thread 20 has ended
}

__global__ void tile_of_some(const float *in, float *out) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x < 40)
    out[threadIdx.x] = cg::reduce(warp, in[threadIdx.x], cg::less<float>()); // warning: cuda-warp-mask: from lane 8
}

template <bool Waits> __device__ void multiply(const half *in, float *out) {
  using namespace nvcuda::wmma;
  __shared__ __align__(32) half tile[256];
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  for (int i = threadIdx.x; i < 256; i += 64)
    tile[i] = in[i];
  if (Waits) {
    __syncthreads();
    load_matrix_sync(left, tile, 16);
  } else {
    load_matrix_sync(left, tile, 16); // warning: cuda-kernel-race: of 'tile'
  }
  out[threadIdx.x] = left.x[0];
}

__global__ void matrices(const half *in, float *out) {
  multiply<true>(in, out);
  multiply<false>(in, out);
}

__global__ void small_floats(const half2 *in, half2 *out, half *single) {
  __shared__ half2 pairs[64];
  __shared__ half singles[64];
  pairs[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.x] = pairs[threadIdx.x] + pairs[63 - threadIdx.x]; // warning: cuda-kernel-race: of 'pairs'
  __syncthreads();
  out[threadIdx.x] = pairs[threadIdx.x ^ 32];

  singles[threadIdx.x] = float(threadIdx.x);
  single[threadIdx.x] = float(singles[63 - threadIdx.x]) * 2; // warning: cuda-kernel-race: of 'singles'
}

__global__ void cached_vector(const float *in, float *out) {
  out[threadIdx.x] = __ldg(reinterpret_cast<const float4 *>(in + 4 * threadIdx.x)).x;
  out[threadIdx.x] += __ldg(reinterpret_cast<const float4 *>(in + 6 * threadIdx.x)).x; // warning: cuda-misaligned-access
}

void launch(float *x, float *y, float *z, int *ints, int *more, half *halves) {
  group_of_any_kind<<<1, 64>>>(ints);
  void *arguments[] = {&x, &y, &z};
  cudaLaunchCooperativeKernel((void *)whole_grid, 2, 64, arguments);
  group_copy<<<1, 64>>>(x, y);
  split_barrier<<<1, 64>>>(x, y);
  producer_and_consumer<<<1, 64>>>(x, y);
  two_stages<<<1, 64>>>(x, y);
  one_union<<<1, 64>>>(ints, more);
  sum_of_some<true><<<1, 64>>>(x, y);
  sum_of_some<false><<<1, 64>>>(x, y);
  tile_of_some<<<1, 64>>>(x, y);
  matrices<<<1, 64>>>(halves, y);
  small_floats<<<1, 64>>>((half2 *)x, (half2 *)y, halves);
  cached_vector<<<1, 64>>>(x, y);
}
