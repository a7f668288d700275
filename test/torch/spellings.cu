// The mistakes of tensors.cu as real extensions write them, each beside its near miss.
#include <torch/extension.h>

#include <ATen/Parallel.h>
#include <ATen/ceil_div.h>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <THC/THCAtomics.cuh>
#include <c10/cuda/CUDAGuard.h>
#include <cub/device/device_scan.cuh>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#define CHECK_CUDA(x) AT_ASSERTM(x.type().is_cuda(), #x)
#define CHECK_INPUT(x) TORCH_CHECK(x.device().is_cuda(), #x); TORCH_CHECK(x.is_contiguous(), #x)
#define ENTER(x) CHECK_INPUT(x); const at::cuda::OptionalCUDAGuard guard(device_of(x))
#define STREAM at::cuda::getCurrentCUDAStream()
#define EACH(i, n) for (int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x; i < (n); i += int64_t(gridDim.x) * blockDim.x)

using torch::Tensor;
template <class T, size_t N> using Packed = torch::PackedTensorAccessor32<T, N, torch::RestrictPtrTraits>;

template <class T> __global__ void copy(const T *in, T *out, int64_t n) { EACH(i, n) out[i] = in[i]; }
template <class T> __global__ void clear(T *out, int64_t n) { EACH(i, n) out[i] = 0; }
__global__ void clear_few(float *out, int n) { EACH(i, n) out[i] = 0; }
struct Params {
  const float *in;
  float *out;
  int64_t n;
};
__global__ void copy_params(Params p) { EACH(i, p.n) p.out[i] = p.in[i]; }

static float *of(const Tensor &x) { return x.data_ptr<float>(); }
static void launch_clear(float *out, int64_t n, cudaStream_t stream = nullptr) {
  clear<<<8, 32, 0, stream>>>(out, n); // remark: cuda-torch-default-stream
}

// Streams.

void stream_left_to_its_default(Tensor x) {
  ENTER(x);
  launch_clear(x.data<float>(), x.numel());
}
void stream_named_default(Tensor x) {
  ENTER(x);
  copy_params<<<8, 32, 0, at::cuda::getDefaultCUDAStream()>>>({of(x), of(x), x.numel()}); // remark: cuda-torch-default-stream
}
void stream_of_thrust(Tensor x) {
  ENTER(x);
  thrust::sort(thrust::device, of(x), of(x) + x.numel()); // remark: cuda-torch-default-stream
}
void stream_given_to_thrust(Tensor x) {
  ENTER(x);
  thrust::sort(thrust::cuda::par.on(STREAM), of(x), of(x) + x.numel());
}
void stream_of_cub(Tensor x) {
  ENTER(x);
  size_t bytes = 0;
  cub::DeviceScan::InclusiveSum(nullptr, bytes, of(x), of(x), x.numel());
  Tensor room = torch::empty({int64_t(bytes)}, x.options().dtype(torch::kUInt8));
  cub::DeviceScan::InclusiveSum(room.data_ptr(), bytes, of(x), of(x), x.numel()); // remark: cuda-torch-default-stream
}
void stream_given_to_cub(Tensor x) {
  ENTER(x);
  size_t bytes = 0;
  cub::DeviceScan::InclusiveSum(nullptr, bytes, of(x), of(x), x.numel());
  Tensor room = torch::empty({int64_t(bytes)}, x.options().dtype(torch::kUInt8));
  cub::DeviceScan::InclusiveSum(room.data_ptr(), bytes, of(x), of(x), x.numel(), STREAM);
}
void stream_of_memset(Tensor x) {
  ENTER(x);
  C10_CUDA_CHECK(cudaMemset(x.data_ptr(), 0, x.nbytes())); // remark: cuda-torch-default-stream
}
float stream_of_memcpy(Tensor x) {
  ENTER(x);
  float first;
  AT_CUDA_CHECK(cudaMemcpy(&first, of(x), 4, cudaMemcpyDeviceToHost)); // remark: cuda-torch-default-stream
  return first;
}
float memcpy_after_a_wait(Tensor x) {
  ENTER(x);
  float first;
  clear<<<8, 32, 0, STREAM>>>(of(x), x.numel());
  STREAM.synchronize();
  cudaMemcpy(&first, of(x), 4, cudaMemcpyDeviceToHost);
  return first;
}
void stream_of_own_handle(Tensor x, float *factor) {
  ENTER(x);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSscal(handle, 32, factor, of(x), 1); // remark: cuda-torch-default-stream
  cublasDestroy(handle);
}
void stream_of_pytorchs_handle(Tensor x, float *factor) {
  ENTER(x);
  cublasSscal(at::cuda::getCurrentCUDABlasHandle(), 32, factor, of(x), 1);
}
float waits_for_the_default_stream(Tensor x) {
  ENTER(x);
  Tensor host = x.to(torch::kCPU, true);
  cudaStreamSynchronize(0); // remark: cuda-torch-default-stream: waits for
  return of(host)[0];
}

// Guards.

void guard_has_no_name(Tensor x) {
  CHECK_INPUT(x);
  at::cuda::CUDAGuard{x.device()};
  clear<<<8, 32, 0, STREAM>>>(of(x), x.numel()); // remark: cuda-torch-device-guard
}
void stream_of_the_right_device(Tensor x) {
  CHECK_INPUT(x);
  clear<<<8, 32, 0, at::cuda::getCurrentCUDAStream(x.get_device())>>>(of(x), x.numel()); // remark: cuda-torch-device-guard
}
void guard_by_index(Tensor x) {
  CHECK_INPUT(x);
  auto stream = at::cuda::getCurrentCUDAStream(x.get_device());
  at::cuda::CUDAGuard guard{(char)x.get_device()};
  clear<<<8, 32, 0, stream>>>(of(x), x.numel());
}
void guard_set_later(Tensor x) {
  CHECK_INPUT(x);
  at::cuda::OptionalCUDAGuard guard;
  guard.set_index(x.get_device());
  clear<<<8, 32, 0, STREAM>>>(of(x), x.numel());
}
void device_is_set_if_need_be(Tensor x) {
  CHECK_INPUT(x);
  c10::cuda::MaybeSetDevice(x.get_device());
  clear<<<8, 32, 0, STREAM>>>(of(x), x.numel());
}
void first_device_is_set(Tensor x) {
  CHECK_INPUT(x);
  cudaSetDevice(0);
  clear<<<8, 32, 0, STREAM>>>(of(x), x.numel()); // remark: cuda-torch-device-guard
}
void device_is_checked(Tensor x) {
  CHECK_INPUT(x);
  TORCH_CHECK(x.get_device() == at::cuda::current_device());
  clear<<<8, 32, 0, STREAM>>>(of(x), x.numel());
}
Tensor output_before_guard(Tensor x) {
  Tensor out = torch::zeros(x.sizes(), torch::dtype(torch::kFloat32).device(torch::kCUDA));
  ENTER(x);
  copy<<<8, 32, 0, STREAM>>>(of(x), of(out), x.numel()); // remark: cuda-torch-device-guard: made on the current GPU
  return out;
}
void list_with_no_guard(std::vector<Tensor> all) {
  for (const Tensor &x : all) {
    CHECK_INPUT(x);
    clear<<<8, 32, 0, STREAM>>>(of(x), x.numel()); // remark: cuda-torch-device-guard
  }
}

// Lifetimes.

static const int *as_ints(const Tensor &x) { return x.to(torch::kInt32).data_ptr<int>(); }
void helper_returns_pointer(Tensor x, Tensor out) {
  ENTER(x);
  CHECK_INPUT(out);
  copy<<<8, 32, 0, STREAM>>>(as_ints(x), out.data_ptr<int>(), x.numel()); // remark: cuda-torch-dead-tensor
}
void scratch_in_a_block(Tensor x, c10::optional<Tensor> bias) {
  ENTER(x);
  Params p{nullptr, of(x), x.numel()};
  if (bias.has_value()) {
    Tensor dense = bias->contiguous();
    p.in = of(dense);
  }
  copy_params<<<8, 32, 0, STREAM>>>(p); // remark: cuda-torch-dead-tensor
}
void scratch_is_replaced(Tensor x) {
  ENTER(x);
  Tensor room = torch::zeros_like(x);
  float *old = of(room);
  room = torch::ones_like(x);
  copy<<<8, 32, 0, STREAM>>>(old, of(room), x.numel()); // remark: cuda-torch-dead-tensor
}
int64_t host_copy_has_died(Tensor x) {
  ENTER(x);
  const int64_t *values = x.cpu().data_ptr<int64_t>();
  return values[0]; // warning: cuda-torch-dead-tensor
}
int64_t host_copy_in_one_statement(Tensor x) {
  ENTER(x);
  return x.cpu().data_ptr<int64_t>()[0];
}
void view_of_a_live_tensor(Tensor x) {
  ENTER(x);
  Tensor all = torch::zeros({4, 256}, x.options());
  float *row = all[1].data_ptr<float>(), *flat = x.view({-1}).data_ptr<float>();
  copy<<<8, 32, 0, STREAM>>>(flat, row, 256);
}

// Sides.

void table_from_a_vector(Tensor x) {
  ENTER(x);
  std::vector<float> table(256, 1.f);
  Tensor view = torch::from_blob(table.data(), {256});
  copy<<<8, 32, 0, STREAM>>>(of(view), of(x), 256); // warning: cuda-host-pointer-on-device
}
void table_is_moved(Tensor x) {
  ENTER(x);
  std::vector<float> table(256, 1.f);
  Tensor moved = torch::from_blob(table.data(), {256}).to(x.device());
  copy<<<8, 32, 0, STREAM>>>(of(moved), of(x), 256);
}
void move_is_discarded(Tensor x) {
  ENTER(x);
  Tensor ramp = torch::arange(256, torch::kFloat);
  ramp.to(x.device());
  copy<<<8, 32, 0, STREAM>>>(of(ramp), of(x), 256); // warning: cuda-host-pointer-on-device
}
void options_are_discarded(Tensor x) {
  ENTER(x);
  auto options = torch::TensorOptions().dtype(x.dtype());
  Tensor out = torch::empty({256}, options);
  AT_DISPATCH_FLOATING_TYPES(x.type(), "f", [&] {
    copy<<<8, 32, 0, STREAM>>>(x.data<scalar_t>(), out.data<scalar_t>(), 256); // warning: cuda-host-pointer-on-device
  });
}
void list_as_tensor(Tensor x) {
  ENTER(x);
  Tensor table = torch::tensor({1.f, 2.f});
  copy<<<1, 2, 0, STREAM>>>(of(table), of(x), 2); // warning: cuda-host-pointer-on-device
}
int count_read_on_host(Tensor x) {
  ENTER(x);
  Tensor count = x.new_zeros({1}, torch::kInt);
  clear<<<1, 1, 0, STREAM>>>(count.data_ptr<int>(), 1);
  STREAM.synchronize();
  return *count.data_ptr<int>(); // warning: cuda-device-pointer-on-host
}
std::vector<int64_t> copied_by_the_host(Tensor x) {
  ENTER(x);
  Tensor ends = torch::cumsum(x > 0, 0);
  return std::vector<int64_t>(ends.data_ptr<int64_t>(), ends.data_ptr<int64_t>() + ends.numel()); // warning: cuda-device-pointer-on-host
}
void written_by_the_host(Tensor x) {
  CHECK_CUDA(x);
  memset(x.data_ptr(), 0, 4); // warning: cuda-device-pointer-on-host
}
void staging_is_reused(Tensor x) {
  ENTER(x);
  Tensor staging = torch::empty({32}, torch::TensorOptions().pinned_memory(true));
  for (int64_t row = 0; row < x.size(0); ++row) {
    of(staging)[0] = row; // warning: cuda-unsynchronized-host-access
    x[row].copy_(staging, true);
  }
}
float item_before_copy_ends(Tensor x) {
  ENTER(x);
  return x.sum().to(torch::kCPU, true).item<float>(); // warning: cuda-unsynchronized-host-access
}
float memcpy_into_pinned(Tensor x) {
  ENTER(x);
  Tensor host = torch::empty({1}).pin_memory();
  cudaMemcpyAsync(of(host), of(x), 4, cudaMemcpyDeviceToHost, STREAM);
  return host.accessor<float, 1>()[0]; // warning: cuda-unsynchronized-host-access
}
float event_is_waited_for(Tensor x) {
  ENTER(x);
  Tensor host = x.to(torch::kCPU, true);
  at::cuda::CUDAEvent done;
  done.record();
  done.synchronize();
  return of(host)[0];
}
float exported_unchecked_host(Tensor x) {
  return x.accessor<float, 1>()[0]; // remark: cuda-torch-unchecked-device: on the GPU
}
void exported_unchecked_kernel(Tensor x) {
  const c10::DeviceGuard guard(x.device());
  clear<<<1, 1, 0, STREAM>>>(of(x), 1); // remark: cuda-torch-unchecked-device: on the CPU
}
float exported_checked(Tensor x, Tensor y) {
  TORCH_CHECK(!x.is_cuda());
  return of(x)[0] + of(y)[0];
}
void exported_one_forgotten(Tensor x, Tensor y, Tensor z) {
  ENTER(x);
  CHECK_INPUT(y);
  TORCH_CHECK(z.is_contiguous());
  copy<<<8, 32, 0, STREAM>>>(of(x), of(y), x.numel());
  copy<<<8, 32, 0, STREAM>>>(z.data_ptr<float>(), of(y), x.numel()); // remark: cuda-torch-unchecked-device: 'z'
}
void exported_on_one_device(Tensor x, Tensor y, Tensor z) {
  ENTER(x);
  CHECK_INPUT(y);
  TORCH_CHECK(z.is_contiguous() && z.device() == x.device());
  copy<<<8, 32, 0, STREAM>>>(of(x), of(y), x.numel());
  copy<<<8, 32, 0, STREAM>>>(of(z), of(y), x.numel());
}
double dispatched_by_device(Tensor x) { return of(x)[0]; }

// Strides.

void checked_as_arguments(const Tensor &x, const Tensor &y) {
  at::TensorArg x_arg{x, "x", 1}, y_arg{y, "y", 2};
  at::checkAllSameGPU("f", {x_arg, y_arg});
  at::checkAllContiguous("f", {x_arg, y_arg});
  at::cuda::CUDAGuard guard(x.device());
  copy<<<8, 32, 0, STREAM>>>(of(x), of(y), x.numel());
}
void only_the_device_is_checked(const Tensor &x, const Tensor &y) {
  at::TensorArg x_arg{x, "x", 1}, y_arg{y, "y", 2};
  at::checkAllSameGPU("f", {x_arg, y_arg});
  at::cuda::CUDAGuard guard(x.device());
  copy<<<8, 32, 0, STREAM>>>(x.data_ptr<float>(), y.data_ptr<float>(), x.numel()); // remark: cuda-torch-strided-tensor: and 1 more
}
void transposed_here(Tensor x, Tensor y) {
  ENTER(x);
  CHECK_INPUT(y);
  Tensor turned = y.transpose(0, 1);
  copy<<<8, 32, 0, STREAM>>>(turned.data_ptr<float>(), of(x), x.numel()); // remark: cuda-torch-strided-tensor: 'turned'
}
void converted_keeps_strides(Tensor x, Tensor y) {
  ENTER(x);
  Tensor real = y.to(torch::kFloat).clone();
  copy<<<8, 32, 0, STREAM>>>(real.data_ptr<float>(), of(x), x.numel()); // remark: cuda-torch-strided-tensor: 'real'
}
void made_dense_if_need_be(Tensor x, Tensor y) {
  ENTER(x);
  if (!y.is_contiguous())
    y = y.contiguous();
  Tensor out = torch::empty_like(x, at::MemoryFormat::Contiguous);
  copy<<<8, 32, 0, STREAM>>>(of(y), of(out), x.numel());
}
void optional_may_be_strided(Tensor x, const std::optional<Tensor> &bias) {
  ENTER(x);
  if (bias)
    copy<<<8, 32, 0, STREAM>>>(bias.value().data_ptr<float>(), of(x), x.numel()); // remark: cuda-torch-strided-tensor
}
struct Scale : torch::autograd::Function<Scale> {
  static torch::autograd::variable_list backward(torch::autograd::AutogradContext *, torch::autograd::variable_list grads) {
    Tensor grad = grads[0], out = torch::empty(grad.sizes(), grad.options());
    copy<<<8, 32, 0, STREAM>>>(grad.data_ptr<float>(), of(out), grad.numel()); // remark: cuda-torch-strided-tensor: 'grad'
    return {out};
  }
};
void looped_over_on_the_host(Tensor x, Tensor y) {
  TORCH_CHECK(x.is_cpu() && y.is_cpu());
  float *to = x.data_ptr<float>();
  auto from = y.accessor<float, 1>();
  at::parallel_for(0, x.numel(), 1, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i)
      to[i] = from[i]; // remark: cuda-torch-strided-tensor: the host indexes 'x'
  });
}
void copied_as_bytes(Tensor x, Tensor y) {
  ENTER(x);
  cudaMemcpyAsync(of(x), y.data_ptr(), y.numel() * 4, cudaMemcpyDeviceToDevice, STREAM); // remark: cuda-torch-strided-tensor
}

// Types.

void indices_of_sort(Tensor x) {
  ENTER(x);
  auto [values, order] = x.sort();
  clear<<<8, 32, 0, STREAM>>>(order.data_ptr<int>(), x.numel()); // warning: cuda-torch-dtype
}
void indices_by_get(Tensor x) {
  ENTER(x);
  std::get<1>(torch::max(x, 0)).data_ptr<int>(); // warning: cuda-torch-dtype
}
void ramp_is_long(Tensor x) {
  ENTER(x);
  Tensor ramp = torch::arange(x.size(0), x.device());
  ramp.packed_accessor32<int, 1, torch::RestrictPtrTraits>(); // warning: cuda-torch-dtype
}
void mask_is_bool(Tensor x) {
  ENTER(x);
  (x > 0).data_ptr<uint8_t>(); // warning: cuda-torch-dtype
}
void output_is_always_float(Tensor x) {
  ENTER(x);
  Tensor out = torch::zeros(x.sizes(), torch::device(x.device()));
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "f", [&] {
    copy<<<8, 32, 0, STREAM>>>(x.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), x.numel()); // remark: cuda-torch-dtype
  });
}
void long_is_cast_to_int(Tensor x) {
  ENTER(x);
  Tensor order = x.argsort().contiguous();
  clear<<<8, 32, 0, STREAM>>>(static_cast<int *>(order.data_ptr()), x.numel()); // remark: cuda-torch-dtype: 4-byte
}
void half_is_cast(Tensor x) {
  ENTER(x);
  TORCH_CHECK_EQ(x.scalar_type(), at::kHalf);
  clear<<<8, 32, 0, STREAM>>>(reinterpret_cast<uint16_t *>(x.data_ptr<at::Half>()), x.numel());
}

// Accumulation.

template <class T> __global__ void scatter(Packed<T, 2> in, Packed<T, 1> out) {
  gpuAtomicAdd(&out[blockIdx.x], in[blockIdx.x][threadIdx.x]);
}
__global__ void add_rows(Packed<float, 2> in, Packed<float, 1> out) {
  for (int column = 0; column < in.size(1); ++column)
    out[threadIdx.x] += in[threadIdx.x][column];
}
__global__ void set_and_add_rows(Packed<float, 2> in, Packed<float, 1> out) {
  out[threadIdx.x] = 0;
  for (int column = 0; column < in.size(1); ++column)
    out[threadIdx.x] += in[threadIdx.x][column];
}
__global__ void add_through_local(const float *in, float *out) {
  float sum = out[threadIdx.x];
  sum += in[threadIdx.x];
  out[threadIdx.x] = sum;
}
__global__ void largest(const int *in, int *most) { atomicMax(most, in[threadIdx.x]); }
__global__ void first_clears(const float *in, float *sum) {
  if (threadIdx.x == 0)
    *sum = 0;
  __syncthreads();
  atomicAdd(sum, in[threadIdx.x]);
}
#define PACK(x, T, N) x.packed_accessor32<T, N, torch::RestrictPtrTraits>()
void accumulates(Tensor x, Tensor ints) {
  ENTER(x);
  CHECK_INPUT(ints);
  Tensor a = x.new_empty({8}), b = torch::empty({32}, x.options()), c = torch::empty_like(b), d = ints.new_empty({1});
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "f", [&] {
    scatter<scalar_t><<<8, 32, 0, STREAM>>>(PACK(x, scalar_t, 2), PACK(a, scalar_t, 1)); // warning: cuda-torch-empty-accumulation
  });
  add_rows<<<1, 32, 0, STREAM>>>(PACK(x, float, 2), PACK(b, float, 1)); // warning: cuda-torch-empty-accumulation
  add_through_local<<<1, 32, 0, STREAM>>>(of(x), of(c)); // warning: cuda-torch-empty-accumulation
  largest<<<1, 32, 0, STREAM>>>(ints.data_ptr<int>(), d.data_ptr<int>()); // warning: cuda-torch-empty-accumulation
}
void fills_first(Tensor x) {
  ENTER(x);
  Tensor a = x.new_empty({32}), b = x.new_empty({1}), c = x.new_empty({32}), d = x.new_empty({32}), e = x.new_empty({32});
  set_and_add_rows<<<1, 32, 0, STREAM>>>(PACK(x, float, 2), PACK(a, float, 1));
  first_clears<<<1, 32, 0, STREAM>>>(of(x), of(b));
  at::sum_out(c, x, 1);
  d.index_put_({torch::indexing::Slice()}, 0);
  e.slice(0, 0, 32) = 0;
  for (const Tensor &sum : {c, d, e})
    add_through_local<<<1, 32, 0, STREAM>>>(of(x), of(sum));
}

// Sizes.

void count_as_parameter(Tensor x) {
  ENTER(x);
  const auto n = x.numel();
  clear_few<<<8, 32, 0, STREAM>>>(of(x), n); // remark: cuda-torch-numel-overflow
}
void bytes_in_int(Tensor x) {
  ENTER(x);
  int bytes = x.numel() * sizeof(float); // remark: cuda-torch-numel-overflow: 2^29
  cudaMemsetAsync(of(x), 0, bytes, STREAM);
}
void count_as_grid(Tensor x) {
  ENTER(x);
  if (x.numel() > 1)
    clear<<<x.numel() - 1, 32, 0, STREAM>>>(of(x), x.numel());
}
void count_checked_later(Tensor x, Tensor y) {
  ENTER(x);
  const int n = static_cast<int>(y.numel());
  TORCH_CHECK(x.sizes() == y.sizes());
  TORCH_CHECK(x.numel() < std::numeric_limits<int32_t>::max());
  clear_few<<<8, 32, 0, STREAM>>>(of(x), n);
}
static int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }
void grid_of_rows(Tensor x, Tensor weights) {
  ENTER(x);
  TORCH_CHECK(x.dim() == 2 && weights.numel() == 3);
  const dim3 grid(divide_up(x.size(1), 32), x.size(0));
  clear<<<grid, 32, 0, STREAM>>>(of(x), x.numel()); // remark: cuda-torch-empty-grid
}
void grid_by_ceil_div(Tensor x) {
  ENTER(x);
  int64_t n = x.size(0) * x.size(1);
  dim3 grid(std::min(at::ceil_div(n, int64_t(512)), int64_t(4096)));
  clear<<<grid, 512, 0, STREAM>>>(of(x), n); // remark: cuda-torch-empty-grid
}
void grid_by_tokens(Tensor x) {
  ENTER(x);
  int64_t tokens = x.numel() / x.size(-1);
  clear<<<tokens, 32, 0, STREAM>>>(of(x), x.numel()); // remark: cuda-torch-empty-grid
}
void grid_has_one_block(Tensor x) {
  ENTER(x);
  clear<<<std::max<int64_t>(1, divide_up(x.numel(), 32)), 32, 0, STREAM>>>(of(x), x.numel());
  clear<<<x.numel() / 32 + 1, 32, 0, STREAM>>>(of(x), x.numel());
}
void output_is_tested(Tensor x) {
  ENTER(x);
  Tensor out = at::empty({x.size(0), x.size(1), 7}, x.options());
  if (out.numel() == 0)
    return;
  clear<<<x.size(0), 32, 0, STREAM>>>(of(out), out.numel());
}
void grid_of_a_total(Tensor x) {
  ENTER(x);
  TORCH_CHECK(x.numel() > 0);
  int64_t total = x.cumsum(0)[-1].item<int64_t>();
  Tensor out = at::empty({total}, x.options().dtype(at::kFloat));
  clear<<<divide_up(total, 32), 32, 0, STREAM>>>(of(out), total); // remark: cuda-torch-empty-grid: counted nothing
}

// Side streams.

static void wait_for(at::cuda::CUDAStream waiter, at::cuda::CUDAStream producer) {
  at::cuda::CUDAEvent event;
  event.record(producer);
  event.block(waiter);
}
void side_kept_in_a_static(Tensor x) {
  ENTER(x);
  static at::cuda::CUDAStream side = at::cuda::getStreamFromPool();
  clear<<<8, 32, 0, side>>>(of(x), x.numel()); // remark: cuda-torch-side-stream: does not wait
  wait_for(STREAM, side);
}
void side_by_guard(Tensor x) {
  ENTER(x);
  auto main = STREAM, side = at::cuda::getStreamFromPool();
  wait_for(main, side);
  at::cuda::CUDAStreamGuard on_side(side);
  clear<<<8, 32, 0, STREAM>>>(of(x), x.numel()); // remark: cuda-torch-side-stream: does not wait
  wait_for(main, side);
}
void side_of_its_own(Tensor x) {
  ENTER(x);
  cudaStream_t side;
  cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  clear<<<8, 32, 0, side>>>(of(x), x.numel()); // remark: cuda-torch-side-stream: does not wait
  cudaStreamSynchronize(side);
  cudaStreamDestroy(side);
}
Tensor filled_after_the_wait(Tensor x) {
  ENTER(x);
  auto side = at::cuda::getStreamFromPool();
  wait_for(side, STREAM);
  Tensor out = torch::zeros_like(x);
  copy<<<8, 32, 0, side>>>(of(x), of(out), x.numel()); // remark: cuda-torch-side-stream: PyTorch's work
  wait_for(STREAM, side);
  return out;
}
Tensor never_joined(Tensor x) {
  ENTER(x);
  auto side = at::cuda::getStreamFromPool();
  Tensor out = torch::empty_like(x);
  wait_for(side, STREAM);
  copy<<<8, 32, 0, side>>>(of(x), of(out), x.numel()); // remark: cuda-torch-side-stream: too early
  return out;
}
Tensor forked_and_joined(Tensor x) {
  ENTER(x);
  auto side = at::cuda::getStreamFromPool();
  Tensor out = torch::zeros_like(x);
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaEventRecord(event, STREAM);
  cudaStreamWaitEvent(side, event);
  copy<<<8, 32, 0, side>>>(of(x), of(out), x.numel());
  cudaEventRecord(event, side);
  cudaStreamWaitEvent(STREAM, event);
  cudaEventDestroy(event);
  return out;
}
void stream_of_the_caller(Tensor x, int64_t handle) {
  ENTER(x);
  Tensor room = torch::zeros_like(x);
  copy<<<8, 32, 0, reinterpret_cast<cudaStream_t>(handle)>>>(of(room), of(x), x.numel());
}

// Inside kernels.

__global__ void clear_unguarded(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; } // warning: cuda-out-of-bounds
Tensor last_block_overruns(Tensor x) {
  ENTER(x);
  Tensor out = torch::empty({x.size(0)}, x.options());
  if (x.size(0) > 0)
    clear_unguarded<<<divide_up(x.size(0), 32), 32, 0, STREAM>>>(of(out));
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("a", &exported_unchecked_host, "Reads one element.");
  m.def("b", exported_unchecked_kernel, py::arg("x"));
  m.def("c", &exported_checked);
}
TORCH_LIBRARY(spellings, m) {
  m.def("first(Tensor x) -> float");
  m.def("forgotten", &exported_one_forgotten);
  m.def("on_one_device", exported_on_one_device);
}
TORCH_LIBRARY_IMPL(spellings, CPU, m) { m.impl("first", &dispatched_by_device); }
