// Each function is an entry point, whose tensors are what its own checks allow.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAGuard.h>

#define CHECK_INPUT(x) TORCH_CHECK(x.is_cuda() && x.is_contiguous(), #x)
#define GUARD(x) const c10::cuda::OptionalCUDAGuard guard(at::device_of(x))
#define ENTER(x) CHECK_INPUT(x); GUARD(x)
#define STREAM c10::cuda::getCurrentCUDAStream()

using at::Tensor;
using Matrix = at::PackedTensorAccessor32<float, 2, at::RestrictPtrTraits>;

template <class T> __global__ void twice(const T *in, T *out, int64_t n) {
  int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 2 * in[i];
}
__global__ void twice_strided(const float *in, int64_t step, float *out) {
  out[threadIdx.x] = 2 * in[threadIdx.x * step];
}
__global__ void clear_rows(Matrix m) { m[threadIdx.x][0] = 0; }
__global__ void total(const float *in, float *sum) { atomicAdd(sum, in[threadIdx.x]); }
__global__ void add_to(const float *in, float *out) { out[threadIdx.x] += in[threadIdx.x]; }
__global__ void set_then_add(float *out) {
  out[threadIdx.x] = 0;
  out[threadIdx.x] += 1;
}

static float *of(const Tensor &x) { return x.data_ptr<float>(); }

Tensor correct(const Tensor &x) {
  ENTER(x);
  Tensor out = at::empty_like(x);
  if (x.numel() == 0)
    return out;
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "correct", [&] {
    twice<<<(x.numel() + 255) / 256, 256, 0, STREAM>>>(x.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), x.numel());
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

// Streams.

void launch_on_default(Tensor x) {
  ENTER(x);
  twice<<<1, 32>>>(of(x), of(x), 32); // remark: cuda-torch-default-stream: kernel 'twice'
  twice<<<1, 32>>>(of(x), of(x), 32);
}
void fill_on_default(Tensor x) {
  ENTER(x);
  cudaMemsetAsync(of(x), 0, 4); // remark: cuda-torch-default-stream: cudaMemsetAsync
}
void default_after_waiting(Tensor x) {
  ENTER(x);
  cudaDeviceSynchronize();
  twice<<<1, 32>>>(of(x), of(x), 32);
  cudaDeviceSynchronize();
}

// Guards.

void no_guard(Tensor x) {
  CHECK_INPUT(x);
  twice<<<1, 32, 0, STREAM>>>(of(x), of(x), 32); // remark: cuda-torch-device-guard: no device guard
}
void guard_has_ended(Tensor x) {
  { ENTER(x); }
  clear_rows<<<1, 32, 0, STREAM>>>(x.packed_accessor32<float, 2, at::RestrictPtrTraits>()); // remark: cuda-torch-device-guard
}
void stream_before_guard(Tensor x) {
  cudaStream_t stream = STREAM;
  ENTER(x);
  twice<<<1, 32, 0, stream>>>(of(x), of(x), 32); // remark: cuda-torch-device-guard: before the device guard
}
void sets_device(Tensor x) {
  CHECK_INPUT(x);
  cudaSetDevice(x.get_device());
  twice<<<1, 32, 0, STREAM>>>(of(x), of(x), 32);
}
Tensor on_current_device() {
  Tensor x = at::zeros({32}, at::kCUDA);
  twice<<<1, 32, 0, STREAM>>>(of(x), of(x), 32);
  return x;
}

// Lifetimes.

void pointer_of_temporary(Tensor x) {
  GUARD(x);
  float *in = x.contiguous().data_ptr<float>();
  twice<<<1, 32, 0, STREAM>>>(in, in, 32); // remark: cuda-torch-dead-tensor: whenever it had to be a copy
}
void pointer_of_result(Tensor x, float *host) {
  ENTER(x);
  float *most = x.max().data_ptr<float>();
  cudaMemcpyAsync(host, most, 4, cudaMemcpyDeviceToHost, STREAM); // remark: cuda-torch-dead-tensor
}
void temporary_in_arguments(Tensor x, Tensor out) {
  ENTER(out);
  twice<<<1, 32, 0, STREAM>>>(x.contiguous().data_ptr<float>(), of(out), 32);
}
void contiguous_already(Tensor x) {
  ENTER(x);
  float *in = x.contiguous().data_ptr<float>();
  twice<<<1, 32, 0, STREAM>>>(in, in, 32);
}
void kept_by_others(Tensor x, std::vector<Tensor> &kept) {
  ENTER(x);
  float *in, *out;
  Tensor view;
  {
    Tensor a = at::zeros_like(x), b = at::zeros_like(x);
    in = of(a), out = of(b);
    kept.push_back(a);
    view = b.unfold(0, 2, 2);
  }
  twice<<<1, 32, 0, STREAM>>>(in, out, 32);
}

// Sides.

void cpu_tensor_in_kernel(Tensor x) {
  ENTER(x);
  Tensor out = at::zeros({32}, at::dtype(at::kFloat));
  twice<<<1, 32, 0, STREAM>>>(of(x), of(out), 32); // warning: cuda-host-pointer-on-device
}
float cuda_tensor_on_host(Tensor x) {
  ENTER(x);
  return x.accessor<float, 1>()[0]; // warning: cuda-device-pointer-on-host
}
float either_side(Tensor x) {
  if (!x.is_cuda())
    return of(x)[0];
  ENTER(x);
  twice<<<1, 32, 0, STREAM>>>(of(x), of(x), 32);
  Tensor copy = x.cpu();
  return of(copy)[0];
}
float read_before_copy_ends(Tensor x) {
  ENTER(x);
  Tensor copy = x.to(at::kCPU, /*non_blocking=*/true);
  return copy.data_ptr<float>()[0]; // warning: cuda-unsynchronized-host-access
}
float read_after_copy_ends(Tensor x) {
  ENTER(x);
  Tensor copy = x.to(at::kCPU, /*non_blocking=*/true);
  STREAM.synchronize();
  return copy.data_ptr<float>()[0];
}
Tensor fill_past_the_end() {
  Tensor x = at::zeros({4, 8}, at::kCUDA);
  cudaMemsetAsync(of(x), 0, 33 * sizeof(float), STREAM); // warning: cuda-transfer-size
  return x;
}

// Strides.

void may_be_strided(Tensor x, Tensor out) {
  ENTER(out);
  x.contiguous();
  twice<<<1, 32, 0, STREAM>>>(x.data_ptr<float>(), of(out), 32); // remark: cuda-torch-strided-tensor: 'x'
}
Tensor output_like_strided(Tensor x) {
  GUARD(x);
  Tensor dense = x.contiguous(), out = at::empty_like(x);
  twice<<<1, 32, 0, STREAM>>>(of(dense), out.data_ptr<float>(), 32); // remark: cuda-torch-strided-tensor: 'out'
  return out;
}
void minds_strides(Tensor x, Tensor m, Tensor out) {
  ENTER(out);
  twice_strided<<<1, 32, 0, STREAM>>>(of(x), x.stride(0), of(out));
  clear_rows<<<1, 32, 0, STREAM>>>(m.packed_accessor32<float, 2, at::RestrictPtrTraits>());
}
void made_contiguous(Tensor x) {
  GUARD(x);
  x = x.contiguous();
  Tensor unknown = at::relu(x);
  twice<<<1, 32, 0, STREAM>>>(of(x), of(unknown), 32);
}

// Types.

void long_as_int(Tensor x) {
  ENTER(x);
  Tensor ends = x.to(at::kInt).cumsum(0), named = x.cumsum(0, at::kInt);
  named.data_ptr<int>();
  ends.data_ptr<int64_t>();
  ends.data_ptr<int>(); // warning: cuda-torch-dtype: holds int64 but is opened as int32
}
void float_in_dispatch(Tensor x) {
  ENTER(x);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "f", [&] { twice<<<1, 32, 0, STREAM>>>(of(at::zeros({32}, at::kCUDA)), x.data_ptr<float>(), 32); }); // remark: cuda-torch-dtype: float64
}

// Accumulation.

Tensor adds_into_empty(Tensor x) {
  ENTER(x);
  Tensor sum = at::empty({1}, x.options()), out = at::empty_like(x);
  total<<<1, 32, 0, STREAM>>>(of(x), of(sum)); // warning: cuda-torch-empty-accumulation
  add_to<<<1, 32, 0, STREAM>>>(of(x), of(out)); // warning: cuda-torch-empty-accumulation
  return sum;
}
void adds_into_filled(Tensor x) {
  ENTER(x);
  Tensor a = at::empty_like(x), b = at::empty_like(x), c = at::empty_like(x), d = at::empty_like(x), e = at::empty_like(x);
  a.zero_();
  cudaMemsetAsync(of(b), 0, 4, STREAM);
  set_then_add<<<1, 32, 0, STREAM>>>(of(c));
  d.normal_();
  e.view({-1}).fill_(0);
  for (const Tensor &sum : {a, b, c, d, e})
    total<<<1, 32, 0, STREAM>>>(of(x), of(sum));
}

// Sizes.

void count_in_int(Tensor x) {
  ENTER(x);
  int n = x.numel(); // remark: cuda-torch-numel-overflow: 2^31
  twice<<<1, 32, 0, STREAM>>>(of(x), of(x), n);
}
void count_is_checked(Tensor x) {
  ENTER(x);
  TORCH_CHECK(x.numel() <= INT_MAX);
  int n = x.numel();
  twice<<<1, 32, 0, STREAM>>>(of(x), of(x), n);
}
void batch_may_be_empty(Tensor x) {
  ENTER(x);
  int64_t blocks = std::min<int64_t>((x.size(0) + 31) / 32, 1024);
  twice<<<blocks, 32, 0, STREAM>>>(of(x), of(x), x.size(0)); // remark: cuda-torch-empty-grid: batch of 0
}
void empty_is_ruled_out(Tensor x) {
  ENTER(x);
  if (x.numel() > 0)
    twice<<<x.size(0), 32, 0, STREAM>>>(of(x), of(x), x.numel());
}
void selection_may_be_empty(Tensor x) {
  ENTER(x);
  TORCH_CHECK(x.numel() > 0);
  Tensor kept = x.masked_select(x > 0);
  twice<<<kept.numel(), 1, 0, STREAM>>>(of(kept), of(kept), kept.numel()); // remark: cuda-torch-empty-grid: selected no element
}

// Side streams.

static void wait_for(c10::cuda::CUDAStream waiter, c10::cuda::CUDAStream producer) {
  at::cuda::CUDAEvent event;
  event.record(producer);
  event.block(waiter);
}
void side_without_wait(Tensor x) {
  ENTER(x);
  twice<<<1, 32, 0, c10::cuda::getStreamFromPool()>>>(of(x), of(x), 32); // remark: cuda-torch-side-stream: does not wait
}
void dies_on_side(Tensor x) {
  ENTER(x);
  auto side = c10::cuda::getStreamFromPool();
  Tensor scratch = at::zeros_like(x);
  wait_for(side, STREAM);
  twice<<<1, 32, 0, side>>>(of(scratch), of(x), 32); // remark: cuda-torch-side-stream: dies
}
void recorded_on_side(Tensor x) {
  ENTER(x);
  auto side = c10::cuda::getStreamFromPool();
  Tensor scratch = at::zeros_like(x);
  wait_for(side, STREAM);
  twice<<<1, 32, 0, side>>>(of(scratch), of(x), 32);
  scratch.record_stream(side);
}
void joined_before_death(Tensor x) {
  ENTER(x);
  auto side = c10::cuda::getStreamFromPool();
  Tensor scratch = at::zeros_like(x);
  wait_for(side, STREAM);
  twice<<<1, 32, 0, side>>>(of(scratch), of(x), 32);
  wait_for(STREAM, side);
}
