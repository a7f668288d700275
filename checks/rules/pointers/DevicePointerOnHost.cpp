#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class DevicePointerOnHostCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &A, ProgramPoint &) override {
    if (A.During || !models::isDeviceMemory(A.Target.Kind))
      return;
    report(A.At,
           nameOf(A) + " points to device memory but " + verbOf(A) +
               " on the host, which crashes",
           causeOf(*A.Target.Block))
        .origin(A.Target.Block)
        .advise(advice(A));
  }

private:
  static llvm::StringRef advice(const Access &A) {
    if (A.Via.starts_with("thrust::"))
      return "Thrust takes a raw pointer for a host pointer: pass "
             "thrust::device first, or wrap it in thrust::device_ptr";
    if (A.As == models::Role::Scalar || A.As == models::Role::Result)
      return "pass a host pointer, or call cublasSetPointerMode with "
             "CUBLAS_POINTER_MODE_DEVICE";
    if (A.As == models::Role::Out)
      return "have it store into a host variable, and copy that to the device "
             "with cudaMemcpy";
    return "copy it with cudaMemcpy, or allocate it with cudaMallocManaged";
  }
};

} // namespace

const CheckDefinition checks::DevicePointerOnHost = {
    {"cuda-device-pointer-on-host", Level::Bug,
     "Host code reads or writes device memory."},
    create<DevicePointerOnHostCheck>};

} // namespace cudatidy
