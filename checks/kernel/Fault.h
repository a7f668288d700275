// What went wrong in a run of a kernel. The checks put it into words.
#pragma once

#include "kernel/code/Code.h"
#include <memory>

namespace cudatidy::kernel {

enum class FaultKind : uint8_t {
  Race,
  /// Here reads what the asynchronous copy There has yet to deliver.
  UnfinishedCopy,
  /// Here and There wait at two barriers.
  DivergentBarrier,
  /// There has passed the barrier Here before, and has ended.
  SkippedBarrier,
  /// Here takes a value from every thread of the block, and There has ended.
  MissingThread,
  LaneOutsideMask,
  /// There is in the mask, and waits somewhere else.
  LaneNeverArrives,
  /// Here takes a value from a lane that is not there, and There uses it.
  AbsentLaneRead,
  OutOfBounds,
  /// Here uses an index, or tests a bound, that wrapped There.
  IndexOverflow,
  /// There uses what Here read.
  UninitializedRead,
  Misaligned,
};

enum class AccessKind : uint8_t { Read, Write, Atomic };

/// A thread at a step.
struct Party {
  StepId At = 0;
  /// Its number in its block, along x first.
  uint32_t Thread = 0;
  Witness::Extent Block = {};
  AccessKind Does = AccessKind::Read;
};

/// How far apart two threads are.
enum class Distance : uint8_t { SameWarp, SameBlock, OtherBlock };

/// Plain numbers, so that a cache can keep it.
struct BareFault {
  FaultKind Kind = FaultKind::Race;
  Party Here;
  std::optional<Party> There;

  /// For a fault in memory: the bytes that are touched.
  ObjectId Id = 0;
  /// Nothing if it depends on data.
  std::optional<int64_t> Offset;
  uint32_t Size = 0, Alignment = 0;
  /// The address depends on threadIdx.
  bool AddressVaries = false;
  /// The farthest that any access at this step strays from the object.
  int64_t Overshoot = 0;

  uint32_t Mask = 0, AbsentLane = 0;
  /// Both barriers are in the arms of one branch.
  bool BarriersArePaired = false;
  /// It takes threads whose data differs.
  bool NeedsMixedData = false;
  /// The two accesses index two pointers into one block of memory.
  bool IsOfTwoArrays = false;

  Distance distance() const {
    if (There && There->Block != Here.Block)
      return Distance::OtherBlock;
    return !There || There->Thread / WarpSize == Here.Thread / WarpSize
               ? Distance::SameWarp
               : Distance::SameBlock;
  }
  /// Equal for one fault in two runs.
  std::tuple<FaultKind, StepId, StepId> key() const {
    if (Kind != FaultKind::Race || !There)
      return {Kind, Here.At, 0};
    return {Kind, std::min(Here.At, There->At), std::max(Here.At, There->At)};
  }
};

struct Fault : BareFault {
  Fault(const BareFault &Bare = {}, Object Memory = {})
      : BareFault(Bare), Memory(std::move(Memory)) {}
  Object Memory;
};

/// A fault that has held up, with the launch that shows it.
struct Verdict : Fault {
  std::shared_ptr<const Code> Kernel;
  Witness Launch;
  /// Nothing for a kernel whose launch is not in view.
  std::optional<Location> LaunchedAt;
  /// It needs a launch that only a caller out of view could make.
  bool NeedsUnseenCaller = false;
};

} // namespace cudatidy::kernel
