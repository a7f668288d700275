// Barriers and masks that some threads do not agree with.

__device__ void wait() {
  __syncthreads(); // warning: cuda-divergent-barrier: which thread 32 goes past
}

__global__ void barrier_in_helper() {
  if (threadIdx.x < 32)
    wait();
  __syncthreads();
}

__global__ void barrier_in_each_arm() {
  if (threadIdx.x < 32)
    __syncthreads(); // warning: cuda-divergent-barrier: in the other branch
  else
    __syncthreads();
}

__global__ void uneven_loop(float *data) {
  for (int i = threadIdx.x; i < 100; i += 64) {
    data[i] = 0;
    __syncthreads(); // warning: cuda-divergent-barrier: has left the loop
  }
}

// The loop's own test provides for any size.
__global__ void loop_for_any_size(float *data, int n) {
  for (int i = threadIdx.x; i < n; i += 64) {
    data[i] = 0;
    __syncthreads(); // warning: cuda-divergent-barrier: has left the loop
  }
}

__global__ void loop_for_multiples(float *data, int n) {
  for (int i = threadIdx.x; i < n; i += 64) {
    data[i] = 0;
    __syncthreads();
  }
}

__global__ void early_exits(float *data, const int *flags) {
  if (threadIdx.x >= 40)
    return;
  __syncthreads();
  if (blockIdx.x == 0)
    __syncthreads();
  // What other data leads to may be the same for the whole block.
  if (flags[flags[threadIdx.x]])
    __syncthreads();
  __syncthreads();
}

__global__ void half_mask(float *data) {
  data[threadIdx.x] = __shfl_up_sync(0xffff, data[threadIdx.x], 1); // warning: cuda-warp-mask: its own lane 16
}

__global__ void full_mask_in_branch(float *data) {
  if (threadIdx.x < 16)
    data[threadIdx.x] = __shfl_xor_sync(0xffffffff, data[threadIdx.x], 1); // warning: cuda-warp-mask: never comes
  __syncthreads();
}

__global__ void mask_from_ballot(float *data) {
  unsigned mask = __ballot_sync(0xffffffff, threadIdx.x < 16);
  if (threadIdx.x < 16)
    data[threadIdx.x] = __shfl_xor_sync(mask, data[threadIdx.x], 1);
  __syncthreads();
}

__global__ void sum_after_return(const float *x, float *total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float sum = x[i];
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, step); // warning: cuda-warp-mask: does not run this shuffle
  if (threadIdx.x % 32 == 0)
    atomicAdd(total, sum);
}

// What the upper lanes take from the missing ones never reaches lane 0.
__global__ void sum_of_eight(const float *x, float *total) {
  float sum = x[threadIdx.x];
  for (int step = 4; step > 0; step /= 2)
    sum += __shfl_down_sync(0xff, sum, step);
  if (threadIdx.x == 0)
    *total = sum;
}

void launch(float *x, float *y, int *flags, int n) {
  barrier_in_helper<<<1, 64>>>();
  barrier_in_each_arm<<<1, 64>>>();
  uneven_loop<<<1, 64>>>(x);
  loop_for_any_size<<<1, 64>>>(x, n);
  if (n % 64 == 0)
    loop_for_multiples<<<1, 64>>>(x, n);
  early_exits<<<2, 64>>>(x, flags);
  half_mask<<<1, 32>>>(x);
  full_mask_in_branch<<<1, 64>>>(x);
  mask_from_ballot<<<1, 64>>>(x);
  sum_after_return<<<(n + 63) / 64, 64>>>(x, y, n);
  sum_of_eight<<<1, 8>>>(x, y);
}
