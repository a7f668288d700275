// Addresses that are out of bounds, wrap or are misaligned, and shared memory that is not written.

__global__ void no_guard(float *data) {
  data[blockIdx.x * blockDim.x + threadIdx.x] = 0; // warning: cuda-out-of-bounds: of 'data', which has
}

__global__ void guarded(float *data, int n) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    data[i] = 0;
}

__global__ void whole_blocks(float *data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

__global__ void before_start(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[int(threadIdx.x) - 1]; // warning: cuda-out-of-bounds: before its start
}

__global__ void member_of_element(float *out) {
  __shared__ float3 points[64];
  points[threadIdx.x] = {1, 2, 3};
  __syncthreads();
  out[threadIdx.x] = points[threadIdx.x + 1].y; // warning: cuda-out-of-bounds: element 64 of 'points', which has 64
}
void launches_member_of_element(float *out) { member_of_element<<<1, 64>>>(out); }

// Only the last iteration of a long loop goes too far.
__global__ void one_too_many(float *data, int n) {
  for (int i = 0; i <= n; ++i)
    data[i] = 0; // warning: cuda-out-of-bounds: element 1000000 of 'data'
}

// The caller must keep the count within the array, and the data the index.
__global__ void preconditions(const int *index, float *out, int count) {
  float window[8];
  for (int i = 0; i < count; ++i)
    window[i] = i;
  out[threadIdx.x] = window[index[threadIdx.x]];
}

// An address in shared memory has 32 bits, so a huge index is a negative one.
__global__ void backwards(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = (tile + 64)[~threadIdx.x];
}

// Only a size too small for one round leaves the tile unwritten.
__global__ void rounds(float *out, int n) {
  __shared__ float tile[64];
  for (int round = 0; round < n / 10000; ++round)
    tile[threadIdx.x] = round;
  out[threadIdx.x] = tile[threadIdx.x];
}

struct View {
  float *data;
  int size;
};

__global__ void through_struct(View view) {
  auto at = [&](int i) -> float & { return view.data[i]; };
  if (threadIdx.x <= view.size)
    at(threadIdx.x) = 0; // warning: cuda-out-of-bounds: element 32
}

__global__ void wraps(char *data, int width) {
  data[int(blockIdx.x) * width] = 0; // warning: cuda-index-overflow: of block 69999
}

__global__ void wraps_on_purpose(char *data, int width) {
  int before = threadIdx.x - 1;
  data[size_t(blockIdx.x) * width] = data[before + 2] + data[1 + blockIdx.x * 2654435761U % 100];
}

__global__ void not_written(float *out) {
  __shared__ float tile[64];
  if (threadIdx.x < 32)
    tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x]; // warning: cuda-uninitialized-read: element 32 of 'tile'
}

__global__ void not_written_nor_used(float *out) {
  __shared__ float tile[64];
  if (threadIdx.x < 32)
    tile[threadIdx.x] = 1;
  __syncthreads();
  float twice = 2 * tile[threadIdx.x];
  if (threadIdx.x < 32)
    out[threadIdx.x] = twice;
}

__global__ void written_by_the_owner(const int *keys, float *out) {
  __shared__ float owner;
  if (keys[threadIdx.x] == 7)
    owner = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = owner;
}

__global__ void every_third(const float *in, float4 *out) {
  out[threadIdx.x] = *reinterpret_cast<const float4 *>(in + 3 * threadIdx.x); // warning: cuda-misaligned-access: byte 12
}

struct __attribute__((packed)) Record {
  char tag;
  int number;
};

// The caller may pass a pointer that makes `in + 1` aligned.
__global__ void aligned_enough(const float *in, float4 *out, Record *records) {
  out[threadIdx.x] = reinterpret_cast<const float4 *>(in + 1)[threadIdx.x];
  records[threadIdx.x].number = 1;
}

void with_any_size(int n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  no_guard<<<(n + 63) / 64, 64>>>(data);
  guarded<<<(n + 63) / 64, 64>>>(data, n);
  whole_blocks<<<n / 64, 64>>>(data);
}

void with_known_sizes() {
  float *large, *small;
  cudaMalloc(&large, 1000000 * sizeof(float));
  cudaMalloc(&small, 32 * sizeof(float));
  one_too_many<<<1, 1>>>(large, 1000000);
  through_struct<<<1, 64>>>({small, 32});
}

void with_unknown_buffers(float *x, float4 *wide, int *keys, char *bytes, Record *records, int n) {
  before_start<<<1, 64>>>(x);
  backwards<<<1, 64>>>(x);
  rounds<<<1, 64>>>(x, n);
  preconditions<<<1, 64>>>(keys, x, n);
  wraps<<<70000, 1>>>(bytes, 70000);
  wraps_on_purpose<<<70000, 1>>>(bytes, 70000);
  not_written<<<1, 64>>>(x);
  not_written_nor_used<<<1, 64>>>(x);
  written_by_the_owner<<<1, 64>>>(keys, x);
  every_third<<<1, 64>>>(x, wide);
  aligned_enough<<<1, 64>>>(x, wide, records);
}

// A number that is negative on one path only is an error's code, and no size.
__global__ void first_of(int *out, int n) {
  __shared__ int some[64];
  if (int(threadIdx.x) < n)
    some[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = some[0];
}
int number_of(const char *name);
void size_or_error_code(int *out) { first_of<<<1, 64>>>(out, number_of("errors") > 0 ? -9999 : number_of("size")); }
