// What a program can ask of a device. The limits of a launch are the same from
// compute capability 3.0 on.
#pragma once

#include "models/Row.h"

namespace cudatidy::models {

inline constexpr int64_t WarpSize = 32, MostThreads = 1024,
                         BlockLimits[] = {1024, 1024, 64},
                         GridLimits[] = {INT32_MAX, 65535, 65535},
                         DefaultSharedLimit = 48 << 10;

/// A member of cudaDeviceProp that a test of the device may go by.
struct DeviceProperty {
  llvm::StringRef Member;
  /// Its number in cudaDeviceAttr.
  int64_t Attribute;
  /// The same on every device, or 0.
  int64_t Value = 0;
};

/// An array has an entry for each element.
inline constexpr DeviceProperty DeviceProperties[] = {
    {"maxThreadsPerBlock", 1, MostThreads},
    {"maxThreadsDim", 2, BlockLimits[0]},
    {"maxThreadsDim", 3, BlockLimits[1]},
    {"maxThreadsDim", 4, BlockLimits[2]},
    {"maxGridSize", 5, GridLimits[0]},
    {"maxGridSize", 6, GridLimits[1]},
    {"maxGridSize", 7, GridLimits[2]},
    {"sharedMemPerBlock", 8, DefaultSharedLimit},
    {"pageableMemoryAccess", int64_t(Feature::PageableMemoryAccess)},
    {"concurrentManagedAccess", int64_t(Feature::ConcurrentManagedAccess)},
    {"pageableMemoryAccessUsesHostPageTables",
     int64_t(Feature::UsesHostPageTables)},
};

} // namespace cudatidy::models
