// The host's side of a launch: which inputs it can give a kernel.
#pragma once

#include "interpreter/Events.h"
#include "kernel/run/Inputs.h"
#include <memory>

namespace cudatidy::kernel {

/// How to pick the numbers that the host code leaves open.
struct Choice {
  /// What every unknown is, where the host's tests allow. With equal sizes, a
  /// stride is as long as its row, and a count as large as its buffer.
  int64_t Size = 0;
  /// If not 0, each unknown has a number of its own instead.
  uint32_t Seed = 0;
  /// Which sizes go past a multiple of the block: those that the grid rounds
  /// up, or all.
  enum Remainders : uint8_t { None, RoundedUp, All } Remainder = None;
  /// For the axes along which the block's size is open.
  Witness::Extent Block = {1, 1, 1};
  Guess Contents = Guess::Ones;
  /// To pass a test of the host's, change its oldest unknown, not its newest.
  bool MovesOldest = false;
  /// The counted loops around the launch are in their last iteration.
  bool IsLastRound = false;

  auto operator<=>(const Choice &) const = default;
  int64_t numberFor(uint64_t Unknown, bool IsRoundedUp) const;
};

class Caller {
public:
  virtual ~Caller() = default;
  /// Null if the host code does not allow it.
  virtual std::unique_ptr<Inputs> choose(const Choice &C) = 0;

  std::bitset<3> BlockIsOpen;
  /// The grid is a size divided by another, rounded up.
  bool RoundsUp = false;
  /// The launch depends on the iteration of a counted loop.
  bool HasRounds = false;
  std::optional<Location> LaunchedAt;
};

/// It refers to L and Now.
std::unique_ptr<Caller> callerOf(const Code &Kernel, const engine::Launch &L,
                                 engine::ProgramPoint &Now);
/// For a kernel with no launch in view.
std::unique_ptr<Caller> unseenCallerOf(const Code &Kernel,
                                       std::optional<Witness::Extent> Block);

} // namespace cudatidy::kernel
