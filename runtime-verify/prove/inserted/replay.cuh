#include <cstdio>
#include <type_traits>
#include <utility>

namespace cuda_tidy {

/// An integer's value, or a buffer's size in bytes.
struct Argument {
  bool IsKnown;
  long long Value;
};

/// What the witness leaves open is 1, or a large buffer of zeros.
template <class T> T make(Argument A) {
  if constexpr (std::is_pointer_v<T>) {
    size_t Bytes = A.IsKnown ? A.Value : 256 << 20;
    void *Buffer = nullptr;
    cudaMalloc(&Buffer, Bytes);
    cudaMemset(Buffer, 0, Bytes);
    return (T)Buffer;
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return T(A.IsKnown ? A.Value : 1);
  } else {
    return T{};
  }
}

template <class... Parameters, size_t... Index>
int replay(void (*Kernel)(Parameters...), dim3 Grid, dim3 Block, size_t Shared,
           const Argument *Arguments, std::index_sequence<Index...>) {
  cudaFuncSetAttribute(Kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       int(Shared));
  Kernel<<<Grid, Block, Shared>>>(make<Parameters>(Arguments[Index])...);
  cudaError_t Status = cudaGetLastError();
  if (Status == cudaSuccess) {
    printf("The kernel was launched.\n");
    Status = cudaDeviceSynchronize();
  }
  printf("%s\n", cudaGetErrorName(Status));
  return Status != cudaSuccess;
}

} // namespace cuda_tidy
