// One row says what one library function does.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace cudatidy::models {

/// Where memory is, or what a handle stands for.
enum class Space : uint8_t {
  Unknown,
  // Pageable host memory.
  Stack,
  Heap,
  Static,
  // Both sides can use these.
  Pinned,
  Registered,
  Managed,
  // Only the device can use these.
  Device,
  Constant,
  Local,
  Shared,
  DynamicShared,
  /// What host code gets when it names a __device__ or __constant__ variable.
  Shadow,
  // Functions and virtual tables.
  HostCode,
  DeviceCode,
  // Handles.
  BlockingStream,
  NonBlockingStream,
  Event,
  Handle,
};

constexpr bool isPageable(Space S) {
  return S == Space::Stack || S == Space::Heap || S == Space::Static;
}
constexpr bool isPageLocked(Space S) {
  return S == Space::Pinned || S == Space::Registered;
}
constexpr bool isDeviceMemory(Space S) {
  return S == Space::Device || S == Space::Constant;
}
constexpr bool isStream(Space S) {
  return S == Space::BlockingStream || S == Space::NonBlockingStream;
}
constexpr bool isHandle(Space S) { return S >= Space::BlockingStream; }

/// A block goes back to the family that it came from.
enum class Family : uint8_t {
  None,
  Malloc,
  New,
  NewArray,
  CudaDevice,
  CudaHost,
  CudaPool,
  /// A container's or a closed library's own business.
  Private,
};

/// The properties of a device that change what is allowed, by their numbers in
/// cudaDeviceAttr.
enum class Feature : uint8_t {
  PageableMemoryAccess = 88,
  ConcurrentManagedAccess = 89,
  UsesHostPageTables = 100,
};

enum class Action : uint8_t {
  /// Writes its output arguments, and neither waits nor queues.
  Neutral,
  /// Known to exist, and treated like code that is not in view.
  Unmodelled,

  Allocate,
  Release,
  Copy,
  /// Its operands are in a cudaMemcpy3DParms.
  Copy3D,
  Fill,
  Register,
  Unregister,
  MapPointer,
  SymbolAddress,
  SymbolSize,
  PointerAttributes,
  /// Asks what kind of memory a pointer is, in some other way.
  Inspect,
  Attach,

  SetDevice,
  SetDeviceFlags,
  DeviceAttribute,
  RaiseSharedLimit,

  Create,
  Destroy,
  Record,
  StreamWaitEvent,
  WaitForStream,
  WaitForEvent,
  WaitForDevice,
  ResetDevice,
  Callback,
  BeginCapture,
  EndCapture,
  CaptureStatus,
  Instantiate,
  LaunchGraph,
  LaunchKernel,

  /// Device work on the arrays it is given.
  Compute,
  SetStream,
  SetPointerMode,

  /// The calling thread itself reads and writes the arrays it is given.
  Touch,
  MoveBytes,
  SetBytes,
  /// Returns a struct of its arguments, eight bytes each.
  MakeStruct,
  /// A kernel that calls it talks to the host while it runs.
  SystemFence,
  /// Another thread may have waited for the device.
  JoinThread,

  // What lowering builds containers from.
  Resize,
  MayWait,
  IsUnknown,
  IsUnset,
  Adopt,
};

enum class Role : uint8_t {
#define ROLE(Name, Spelling) Name,
#include "models/Roles.def"
};

enum Trait : uint16_t {
  /// It is queued on its stream, and need not be done on return.
  Async = 1 << 0,
  /// The host waits for its stream before it returns.
  Blocks = 1 << 1,
  /// It tells whether the work is done, so the caller may be waiting by it.
  Polls = 1 << 2,
  /// Not allowed while this thread captures a stream in the default mode.
  BreaksCapture = 1 << 3,
  /// Its result is no status code.
  NoStatus = 1 << 4,
  Zeroes = 1 << 5,
  /// The operands' sides, for a copy with no kind argument.
  FromHost = 1 << 6,
  FromDevice = 1 << 7,
  ToHost = 1 << 8,
  ToDevice = 1 << 9,
  /// Before Thrust 1.8.3 it could return before pinned memory was filled.
  OldThrustReturnsEarly = 1 << 10,
  /// It works on the device only if its handle is known to be a device's.
  SideByHandle = 1 << 11,
  OnHost = 1 << 12,
};

struct Row {
  /// Braces list alternatives: "cublas{S,D}axpy_v2".
  llvm::StringRef Names;
  Action Does;
  /// A role for each parameter: see Roles.def. The last ones may be left out.
  llvm::StringRef Parameters = "";
  uint16_t Traits = 0;
  Space Memory = Space::Unknown;
  Family Owner = Family::None;
};

/// A row for one name, with its parameters parsed.
struct Function {
  llvm::StringRef Name;
  Action Does = Action::Unmodelled;
  llvm::SmallVector<Role, 8> Roles;
  uint16_t Traits = 0;
  Space Memory = Space::Unknown;
  Family Owner = Family::None;

  bool has(Trait T) const { return (Traits & T) != 0; }
  bool has(Role R) const { return llvm::is_contained(Roles, R); }
};

llvm::ArrayRef<Row> runtimeRows();
llvm::ArrayRef<Row> otherRuntimeRows();
llvm::ArrayRef<Row> driverRows();
llvm::ArrayRef<Row> cublasRows();
llvm::ArrayRef<Row> cufftRows();
llvm::ArrayRef<Row> curandRows();
llvm::ArrayRef<Row> ncclRows();
llvm::ArrayRef<Row> libcRows();
llvm::ArrayRef<Row> containerRows();

} // namespace cudatidy::models
