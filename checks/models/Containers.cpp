// The steps that lowering builds std's and Thrust's containers from.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"std::allocator", Allocate, "bytes", NoStatus, Space::Heap, Family::Private},
  {"thrust::device_allocator", Allocate, "bytes", NoStatus, Space::Device, Family::Private},
  {"thrust::device_malloc", Allocate, "bytes", NoStatus, Space::Device, Family::CudaDevice},
  {"thrust::universal_allocator", Allocate, "bytes", NoStatus, Space::Managed, Family::Private},
  {"thrust::pinned_allocator thrust::experimental::pinned_allocator",
   Allocate, "bytes", NoStatus, Space::Pinned, Family::Private},
  {"std::deallocate", Release, "ptr", NoStatus, Space::Unknown, Family::Private},
  {"thrust::deallocate", Release, "ptr", NoStatus | Blocks, Space::Unknown, Family::Private},
  {"thrust::device_free", Release, "ptr", NoStatus, Space::Unknown, Family::CudaDevice},
  {"container.resize", Resize, "ptr bytes", NoStatus},
  {"container.is_unknown", IsUnknown, "ptr", NoStatus},
  {"container.is_unset", IsUnset, "ptr", NoStatus},
  {"container.adopt", Adopt, "ptr src", NoStatus},
  {"container.may_wait", MayWait, "", NoStatus},
  {"container.copy std::copy thrust::copy.host", MoveBytes, "dst src bytes", NoStatus},
  {"container.fill", SetBytes, "dst value bytes", NoStatus},
  {"thread.join", JoinThread, "", NoStatus},
  {"device.attribute", DeviceAttribute, "kind", NoStatus},

  {"thrust::copy", Copy, "dst src bytes kind stream", NoStatus | Blocks | OldThrustReturnsEarly},
  {"thrust::device_vector thrust::device_reference", Copy, "dst src bytes kind stream", NoStatus | Blocks},
  {"thrust::wait", WaitForStream, "stream", NoStatus},
};
// clang-format on

llvm::ArrayRef<Row> containerRows() { return Rows; }

} // namespace cudatidy::models
