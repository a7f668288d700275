// One row says what one library function does.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>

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
  /// One or the other, as where a class goes by a flag.
  DeviceOrManaged,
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
constexpr bool isHandle(Space S) {
  return isStream(S) || S == Space::Event || S == Space::Handle;
}
/// A value in it says which one it is, and has no offset.
constexpr bool isIdentity(Space S) {
  return isHandle(S) || S == Space::Shadow || S == Space::HostCode ||
         S == Space::DeviceCode;
}

/// What is known of memory that is in A or in B.
constexpr Space commonSpace(Space A, Space B) {
  auto IsOnDevice = [](Space S) {
    return S == Space::Device || S == Space::Managed ||
           S == Space::DeviceOrManaged;
  };
  if (A == B)
    return A;
  return IsOnDevice(A) && IsOnDevice(B) ? Space::DeviceOrManaged
                                        : Space::Unknown;
}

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

/// cudaFree and cudaFreeAsync take each other's blocks.
constexpr bool isDevices(Family F) {
  return F == Family::CudaDevice || F == Family::CudaPool;
}
constexpr bool isCudas(Family F) {
  return isDevices(F) || F == Family::CudaHost;
}

/// The properties of a device that change what is allowed, by their numbers in
/// cudaDeviceAttr.
enum class Feature : uint8_t {
  PageableMemoryAccess = 88,
  ConcurrentManagedAccess = 89,
  UsesHostPageTables = 100,
};

enum class Action : uint8_t {
#define ACTION(Name, Spelling, Scope) Name,
#include "models/Actions.def"
};

/// How far the effect of a call goes.
enum class Scope : uint8_t {
  /// It is a step of a model, of which the checks do not hear.
  Intrinsic,
  /// The calling thread does it, on the host or on the device.
  Caller,
  /// It asks CUDA something, or notes something for later calls.
  Query,
  /// It changes CUDA's state, and does not start the device.
  Setting,
  /// It needs the device.
  Device,
};

enum class Role : uint8_t {
#define ROLE(Name, Spelling) Name,
#include "models/Roles.def"
};

enum class TraitIndex : uint8_t {
#define TRAIT(Name, Spelling) Name,
#include "models/Traits.def"
};
enum Trait : uint32_t {
#define TRAIT(Name, Spelling) Name = 1U << unsigned(TraitIndex::Name),
#include "models/Traits.def"
};

/// What one library function does.
struct Function {
  /// As messages show it.
  llvm::StringRef Name;
  Action Does = Action::Unmodelled;
  /// One for each parameter. The last ones may be left out.
  llvm::SmallVector<Role, 8> Roles;
  uint32_t Traits = 0;
  Space Memory = Space::Unknown;
  Family Owner = Family::None;
  /// The bytes in each of `count`, where no parameter gives them.
  uint32_t Unit = 0;
  /// The function that must be called on what it makes, or that leaks.
  std::string ReleasedBy;
  /// A word for each array: the dimensions whose product is its length in
  /// units, its rows first.
  std::string Shapes;

  bool has(Trait T) const { return (Traits & T) != 0; }
  bool has(Role R) const { return llvm::is_contained(Roles, R); }

  Scope scope() const {
    static constexpr Scope Scopes[] = {
#define ACTION(Name, Spelling, Of) Scope::Of,
#include "models/Actions.def"
    };
    bool IsHostsAllocator =
        (Does == Action::Allocate && isPageable(Memory)) ||
        (Does == Action::Release && !isCudas(Owner) && !has(Blocks));
    return IsHostsAllocator ? Scope::Caller : Scopes[size_t(Does)];
  }
  bool makesResource() const { return !ReleasedBy.empty(); }
  bool usesCuda() const {
    return scope() == Scope::Setting || scope() == Scope::Device;
  }
};

/// Functions that do the same.
struct Row {
  /// Braces list alternatives: "cublas{S,D}axpy_v2".
  std::string Names;
  /// What messages call them, where the user does not write their names.
  std::string Shown;
  Function Is;
  /// The unit of each function in turn, where they differ.
  std::vector<uint32_t> Units;
};

} // namespace cudatidy::models
