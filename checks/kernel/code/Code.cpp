#include "kernel/code/Passes.h"

namespace cudatidy::kernel {

Word addressOf(ObjectId Id, Space In) {
  constexpr int64_t SharedWindows = 1024;
  int64_t Base =
      In == Space::Shared ? (Id % SharedWindows + 1) << 20 : int64_t(Id) << 44;
  return {.Number = Base, .Object = Id};
}

bool waitsInWarp(const LibraryCall &Call) {
  using enum models::DeviceAction;
  return llvm::is_contained({WarpBarrier, MaySynchronizeWarp, Shuffle,
                             ShuffleUp, ShuffleDown, ShuffleXor, Ballot,
                             VoteAny, VoteAll, WarpCollective, WarpReduce,
                             WarpExchange, ActiveMask, ReadTile, WriteTile},
                            Call.Does);
}

bool waitsInBlock(const LibraryCall &Call) {
  using enum models::DeviceAction;
  if (Call.Does == GroupBarrier || Call.Does == GroupWait)
    return Call.On == models::Group::Block || Call.On == models::Group::Grid;
  return llvm::is_contained({Barrier, BarrierCount, BarrierAny, BarrierAll,
                             BlockAlgorithm, BlockReduce},
                            Call.Does);
}

bool waits(const LibraryCall &Call) {
  using enum models::DeviceAction;
  return waitsInWarp(Call) || waitsInBlock(Call) ||
         llvm::is_contained({MaySynchronize, GroupBarrier, GroupWait},
                            Call.Does);
}

std::optional<Code> prepare(const engine::Program &P,
                            const engine::Routine &Kernel) {
  std::optional<Draft> D = inlineCalls(P, Kernel);
  if (!D)
    return std::nullopt;
  promoteLocals(*D);
  describeBranches(*D);
  describeAccesses(*D);
  describeLoops(*D);
  describeUses(*D);
  allocateRegisters(*D);
  return std::optional<Code>(std::move(*D));
}

} // namespace cudatidy::kernel
