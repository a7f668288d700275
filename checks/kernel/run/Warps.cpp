// The operations for which the lanes of a warp wait for each other.
#include "kernel/run/Simulator.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {

using models::DeviceAction;

static bool isFence(DeviceAction Does) {
  return Does == DeviceAction::WarpBarrier ||
         Does == DeviceAction::GroupBarrier || Does == DeviceAction::GroupWait;
}

/// Without a tile, the call's first argument is the mask.
void Simulator::joinWarp(Thread &T, const LibraryCall &Call,
                         uint32_t TileSize) {
  T.TileSize = TileSize;
  unsigned Lane = T.Number % WarpSize;
  Word Mask = TileSize ? Word::of(llvm::maskTrailingOnes<uint32_t>(TileSize)
                                  << (Lane - Lane % TileSize))
                       : argument(T, Call, 0);
  T.Mask = Mask.Number;
  if (!Mask.has(Guessed))
    tell(&Detector::onMask, waiter(T), T.Mask);
  if (Mask.has(Lost | Data) || !(T.Mask >> Lane & 1)) {
    give(T, Word::lost());
    T.Waits = Waiting::ForWarp;
    return;
  }
  T.Offered = argument(T, Call, 1);
  T.Waits = Waiting::InWarp;
}

/// Lanes that are behind go first, so that all come together that can.
void Simulator::countLanes(llvm::MutableArrayRef<Thread> Lanes) {
  StepId First = UINT32_MAX;
  for (const Thread &T : Lanes)
    if (T.Waits == Waiting::ForLanes)
      First = std::min(First, T.At);
  uint32_t Active = 0;
  uint16_t Traits = 0;
  for (auto [Lane, T] : llvm::enumerate(Lanes))
    if (T.Waits == Waiting::ForLanes && T.At == First) {
      Active |= 1U << Lane;
      Traits |= control(T);
    }
  Traits = Varies | (Traits & (Lost | Scattered | Constrained)) |
           (Traits & Guessed ? Steered : 0);
  forEachLane(Active, [&](unsigned Lane) {
    give(Lanes[Lane], Word::of(Active, Traits));
    Lanes[Lane].Waits = Waiting::No;
    ++Lanes[Lane].At;
  });
}

/// Returns whether any lane can go on.
bool Simulator::resumeWarp(llvm::MutableArrayRef<Thread> Lanes) {
  uint32_t Live = 0, Joined = 0, Unsettled = 0;
  for (auto [Lane, T] : llvm::enumerate(Lanes)) {
    Live |= uint32_t(T.Waits != Waiting::Ended) << Lane;
    Joined |= uint32_t(T.Waits == Waiting::InWarp) << Lane;
    Unsettled |= uint32_t(T.Waits == Waiting::ForWarp) << Lane;
  }
  uint32_t WarpIndex = Lanes.front().Number / WarpSize;
  bool Resumed = false;
  for (uint32_t Left = Joined; Left;) {
    const Thread &First = Lanes[std::countr_zero(Left)];
    DeviceAction Does = callAt(First).Does;
    uint32_t Present = 0;
    forEachLane(Left & First.Mask, [&](unsigned Lane) {
      const Thread &T = Lanes[Lane];
      Present |= uint32_t(T.Mask == First.Mask &&
                          (callAt(T).Does == Does ||
                           (isFence(Does) && isFence(callAt(T).Does))))
                 << Lane;
    });
    Left &= ~Present;
    if (Present != (First.Mask & Live))
      continue;
    Ordering.meet(WarpIndex,
                  Present | (First.Mask & ~Live &
                             llvm::maskTrailingOnes<uint32_t>(Lanes.size())),
                  Present == Live, isFence(Does), ++Now);
    exchange(Lanes, Present);
    Resumed = true;
  }
  if (!Resumed && llvm::any_of(Lanes, [](const Thread &T) {
        return T.Waits == Waiting::ForLanes;
      })) {
    countLanes(Lanes);
    return true;
  }
  if (Resumed || !Unsettled)
    return Resumed;
  Ordering.meet(WarpIndex, Live, true, true, ++Now);
  forEachLane(Unsettled,
              [&](unsigned Lane) { Lanes[Lane].Waits = Waiting::No; });
  return true;
}

Word Simulator::shuffled(Thread &T, llvm::MutableArrayRef<Thread> Lanes,
                         uint32_t Present) {
  const LibraryCall &Call = callAt(T);
  Word Where = argument(T, Call, 2),
       Width = T.TileSize ? Word::of(T.TileSize) : argument(T, Call, 3);
  if (Where.has(Lost) || Width.has(Guessed) || Width.Number > WarpSize ||
      !llvm::isPowerOf2_64(Width.Number))
    return Word::lost();
  int64_t Lane = T.Number % WarpSize, Begin = Lane - Lane % Width.Number,
          End = Begin + Width.Number;
  int64_t By = Where.Number & (WarpSize - 1), Source = Lane;
  if (Call.Does == DeviceAction::Shuffle)
    Source = Begin + By % Width.Number;
  else if (Call.Does == DeviceAction::ShuffleUp && Lane - By >= Begin)
    Source = Lane - By;
  else if (Call.Does == DeviceAction::ShuffleDown && Lane + By < End)
    Source = Lane + By;
  else if (Call.Does == DeviceAction::ShuffleXor && (Lane ^ By) < End)
    Source = Lane ^ By;

  if (!(Present >> Source & 1))
    return Where.has(Guessed) ? Word::lost()
                              : undefined(T, {party(T), std::nullopt, 0,
                                              uint32_t(Source), T.Mask});
  Word Value = Lanes[Source].Offered;
  Value.Traits |=
      Varies | (Where.has(Guessed) ? Steered | Scattered | Constrained : 0);
  return Value;
}

void Simulator::exchange(llvm::MutableArrayRef<Thread> Lanes,
                         uint32_t Present) {
  uint32_t Votes = 0;
  uint16_t Traits = 0;
  forEachLane(Present, [&](unsigned Lane) {
    Votes |= uint32_t(Lanes[Lane].Offered.Number != 0) << Lane;
    Traits |= Lanes[Lane].Offered.Traits | control(Lanes[Lane]);
  });
  TestedData |= (Traits & Guessed) != 0;
  Traits = Varies | (Traits & (Lost | Scattered | Constrained)) |
           (Traits & Guessed ? Steered : 0);
  forEachLane(Present, [&](unsigned Lane) {
    Thread &T = Lanes[Lane];
    switch (callAt(T).Does) {
    case DeviceAction::Ballot:
      return give(T, Word::of(Votes, Traits));
    case DeviceAction::VoteAny:
      return give(T, Word::of(Votes != 0, Traits));
    case DeviceAction::VoteAll:
      return give(T, Word::of(Votes == Present, Traits));
    case DeviceAction::Shuffle:
    case DeviceAction::ShuffleUp:
    case DeviceAction::ShuffleDown:
    case DeviceAction::ShuffleXor:
      return give(T, shuffled(T, Lanes, Present));
    case DeviceAction::WarpReduce:
      // The hardware reduces integers, and leaves out the lanes that have
      // ended.
      if (Present != T.Mask && Kernel.Steps[T.At].has(ir::Data))
        return give(T,
                    undefined(T, {party(T), std::nullopt, 0,
                                  uint32_t(std::countr_zero(T.Mask & ~Present)),
                                  T.Mask}));
      [[fallthrough]];
    default:
      return give(T, Word::lost());
    }
  });
  forEachLane(Present, [&](unsigned Lane) {
    Lanes[Lane].Waits = Waiting::No;
    ++Lanes[Lane].At;
  });
}

} // namespace cudatidy::kernel
