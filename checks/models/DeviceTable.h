// What library functions and PTX instructions do inside a kernel, from the rows
// in device/.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace cudatidy::models {

enum class DeviceAction : uint8_t {
#define DEVICE_ACTION(Name, Spelling) Name,
#include "models/DeviceActions.def"
};

enum class Group : uint8_t { None, Tile, Block, Grid, Unknown };

struct DeviceFunction {
  DeviceAction Does = DeviceAction::Compute;
  /// For a function of a cooperative group: its kind, and a tile's threads.
  Group On = Group::None;
  uint32_t TileSize = 0;
};

/// A function with no row computes a result from its arguments.
DeviceFunction describeDeviceCall(llvm::StringRef Symbol);

/// One PTX instruction, without its predicate and semicolon.
DeviceAction describeInstruction(llvm::StringRef Text);

} // namespace cudatidy::models
