// Faults in kernels that depend on what buffers hold, or on which launch and block it is.

constexpr unsigned All = 0xffffffff;

__global__ void barrier_for_some(const int *wanted, int *out) {
  if (wanted[threadIdx.x] > 0)
    __syncthreads(); // warning: cuda-divergent-barrier: goes past
  out[threadIdx.x] = 1;
  __syncthreads();
}

__global__ void barrier_by_vote(const int *wanted, int *out) {
  if (__syncthreads_or(wanted[threadIdx.x] > 0))
    __syncthreads();
  out[threadIdx.x] = 1;
  __syncthreads();
}

__global__ void shuffle_for_some(const int *wanted, float *data) {
  if (wanted[threadIdx.x / 32] > 0)
    data[threadIdx.x] = __shfl_xor_sync(All, data[threadIdx.x], 1);
  if (wanted[threadIdx.x] > 0)
    data[threadIdx.x] = __shfl_xor_sync(All, data[threadIdx.x], 1); // warning: cuda-warp-mask: never comes
  __syncthreads();
}

__global__ void active_lanes(float *data) {
  if (threadIdx.x >= 40)
    return;
  data[threadIdx.x] = __shfl_xor_sync(__activemask(), data[threadIdx.x], 4);
  data[threadIdx.x] = __shfl_xor_sync(__activemask(), data[threadIdx.x], 8); // warning: cuda-warp-mask: from lane 8
}

__global__ void goes_round_barrier(const float *in, float *out) {
  __shared__ float tile[64];
  for (int row = 0; row < 4; ++row) {
    tile[threadIdx.x] = in[row * 64 + threadIdx.x];
    __syncthreads();
    if (tile[0] < -0.75f) // warning: cuda-kernel-race
      continue;
    out[threadIdx.x] += tile[63 - threadIdx.x];
    __syncthreads();
  }
}

__global__ void more_keys_than_bins(const int *keys, int *bins) {
  ++bins[keys[blockIdx.x * 64 + threadIdx.x]]; // warning: cuda-kernel-race: an element of 'bins'
}

// The keys may be a permutation.
__global__ void as_many_keys_as_bins(const int *keys, int *bins) {
  for (int round = 0; round < 3; ++round)
    ++bins[keys[blockIdx.x * 64 + threadIdx.x]];
}

__global__ void more_blocks_than_rows(const int *keys, int *rows) {
  ++rows[keys[blockIdx.x] * 64 + threadIdx.x]; // warning: cuda-kernel-race: of block
}

__global__ void maximum_too_early(const int *in, int *out) {
  __shared__ int best;
  if (threadIdx.x == 0)
    best = 0;
  __syncthreads();
  if (in[threadIdx.x] > best)
    atomicMax(&best, in[threadIdx.x]);
  out[threadIdx.x] = best; // warning: cuda-kernel-race
}

__global__ void flag_not_cleared_in_time(const float *in, int *out) {
  __shared__ int found;
  if (threadIdx.x == 0)
    found = 0;
  if (in[threadIdx.x] > 100)
    found = 1; // warning: cuda-kernel-race
  __syncthreads();
  out[threadIdx.x] = found;
}

__global__ void half_the_bins_cleared(const unsigned char *keys, int *out) {
  __shared__ int bins[128];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[keys[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[2 * threadIdx.x]; // warning: cuda-uninitialized-read
}

__global__ void maximum_of_too_many(const float *in, float *out) {
  __shared__ float parts[64];
  if (threadIdx.x < 50)
    parts[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (threadIdx.x < half && parts[threadIdx.x + half] > parts[threadIdx.x])
      parts[threadIdx.x] = parts[threadIdx.x + half]; // warning: cuda-uninitialized-read
    __syncthreads();
  }
  if (threadIdx.x == 0)
    *out = parts[0];
}

// All read the sum too early, but only the thread that wrote it uses it.
__global__ void sum_for_one_thread(const float *in, float *out) {
  __shared__ float sum;
  if (threadIdx.x == 0)
    sum = in[0] + in[1];
  float mean = sum / 2;
  if (threadIdx.x == 0)
    *out = mean;
}

// The count in the buffer is never above 40.
__global__ void two_arrays(const int *count, float *out) {
  __shared__ float pool[4096];
  float *values = pool, *squares = pool + 40;
  for (int i = threadIdx.x; i < *count; i += 64)
    values[i] = out[i];
  __syncthreads();
  if (*count > 10)
    for (int i = threadIdx.x; i < *count; i += 64)
      squares[i] = values[i] * values[i];
  __syncthreads();
  if (*count < 0 || *count > 10)
    for (unsigned i = threadIdx.x; i < *count; i += 64)
      values[i] = squares[i] + 1;
  // It is never reached, so every guess is tried.
  if (*count == 77)
    *out = 0;
}

// Sorted keys let one thread through.
struct Node {
  int keys[65], children[64];
};
__global__ void descend(const Node *nodes, const int *start, int *at, int key) {
  const Node &node = nodes[*start];
  if (node.keys[threadIdx.x] <= key && key < node.keys[threadIdx.x + 1])
    *at = nodes[*at].children[threadIdx.x];
}

// One barrier mends both, so there is one warning.
__global__ void side_by_side(const float *in, float *out) {
  __shared__ float xs[64], ys[64];
  xs[threadIdx.x] = in[threadIdx.x];
  ys[threadIdx.x] = in[threadIdx.x + 64];
  out[threadIdx.x] = xs[63 - threadIdx.x]; // warning: cuda-kernel-race
  out[threadIdx.x] += ys[63 - threadIdx.x];
}

__global__ void smooth_in_place(const float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x] + in[threadIdx.x + 1]; // warning: cuda-kernel-race
}

__global__ void scale_in_place(const float *in, float *out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }

__global__ void ends_in_a_middle_block(float *data, int n) {
  for (int i = blockIdx.x * 64 + threadIdx.x; i <= n; i += gridDim.x * 64)
    data[i] = 0; // warning: cuda-out-of-bounds: of block 5
}

__global__ void next_row(float *rows, int row) {
  rows[(row + 1) * 64 + threadIdx.x] = 0; // warning: cuda-out-of-bounds: element 6400
}

__global__ void bound_wraps(char *bytes, int rows, int columns) {
  long long i = blockIdx.x * 64LL + threadIdx.x;
  if (i < rows * columns) // warning: cuda-index-overflow: fails a test
    bytes[i] = 0;
}

void launch(int *ints, int *more, float *x, float *y, unsigned char *keys, Node *nodes, char *bytes) {
  barrier_for_some<<<1, 64>>>(ints, more);
  barrier_by_vote<<<1, 64>>>(ints, more);
  shuffle_for_some<<<1, 64>>>(ints, x);
  active_lanes<<<1, 64>>>(x);
  goes_round_barrier<<<1, 64>>>(x, y);
  maximum_too_early<<<1, 64>>>(ints, more);
  flag_not_cleared_in_time<<<1, 64>>>(x, ints);
  half_the_bins_cleared<<<1, 64>>>(keys, ints);
  maximum_of_too_many<<<1, 64>>>(x, y);
  sum_for_one_thread<<<1, 64>>>(x, y);
  two_arrays<<<1, 64>>>(ints, x);
  descend<<<1, 64>>>(nodes, ints, more, 3);
  side_by_side<<<1, 64>>>(x, y);
  smooth_in_place<<<1, 64>>>(x, x);
  scale_in_place<<<1, 64>>>(x, x);
  bound_wraps<<<39062500, 64>>>(bytes, 50000, 50000);
}

void with_known_sizes(const int *keys) {
  int *bins;
  float *data, *rows;
  cudaMalloc(&bins, 256 * sizeof(int));
  cudaMalloc(&data, 1000 * sizeof(float));
  cudaMalloc(&rows, 100 * 64 * sizeof(float));
  more_keys_than_bins<<<16, 64>>>(keys, bins);
  as_many_keys_as_bins<<<4, 64>>>(keys, bins);
  more_blocks_than_rows<<<16, 64>>>(keys, bins);
  ends_in_a_middle_block<<<10, 64>>>(data, 1000);
  for (int row = 0; row < 100; ++row)
    next_row<<<1, 64>>>(rows, row);
}
