// Cooperative groups, and the classes that work in shared storage.
#include "kernel/run/Simulator.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {

using models::DeviceAction;
using models::Group;

/// Each word of a group's object is this, plus the size of a tile.
static constexpr int64_t GroupMark = 0x67000000;
static constexpr uint32_t WordSize = 4;

/// Where the type of the first argument does not say, the object does.
models::DeviceFunction Simulator::groupOf(Thread &T, const LibraryCall &Call) {
  if (Call.On != Group::Unknown || Call.Arguments.empty())
    return Call;
  Word Held = Objects.load(T.Number, read(T, Call.Arguments.front().Value),
                           {ValueType::Signed, WordSize});
  int64_t Size = Held.Number - GroupMark;
  if (Held.has(Guessed) || Size < 0 || Size > WarpSize)
    return Call;
  return {Call.Does, Size ? Group::Tile : Group::Block, uint32_t(Size)};
}

void Simulator::makeGroup(Thread &T, const LibraryCall &Call) {
  Word Size = Word::of(Call.TileSize);
  if (Call.Arguments.size() == 2 && Call.Does == DeviceAction::Partition)
    Size = groupOf(T, Call).On == Group::Unknown ? Word::lost()
                                                 : argument(T, Call, 1);
  if (Size.has(Guessed) || (Call.Does == DeviceAction::Partition &&
                            !llvm::isPowerOf2_64(Size.Number)))
    return give(T, Word::lost());
  ++Now;
  for (const LibraryCall::Argument &Output : Call.Outputs)
    for (uint32_t At = 0; At + WordSize <= Output.Extent; At += WordSize)
      Objects.store(T.Number, advance(read(T, Output.Value), Word::of(At), 1),
                    WordSize, Word::of(GroupMark + Size.Number));
}

void Simulator::describeGroup(Thread &T, const LibraryCall &Call) {
  models::DeviceFunction Of = groupOf(T, Call);
  int64_t InBlock = Shape.threads(),
          Size = Of.On == Group::Tile ? Of.TileSize : InBlock,
          Rank = T.Number % Size;
  if (Of.On == Group::Grid) {
    Size *= int64_t(Shape.Grid[0]) * Shape.Grid[1] * Shape.Grid[2];
    Rank += InBlock *
            (Block[0] + int64_t(Shape.Grid[0]) *
                            (Block[1] + int64_t(Shape.Grid[1]) * Block[2]));
  }
  if (Of.On == Group::Unknown)
    return give(T, Word::lost());
  switch (Call.Does) {
  case DeviceAction::GroupRank:
    return give(T, Word::of(Rank, Varies));
  case DeviceAction::GroupSize:
    return give(T, Word::of(Size));
  case DeviceAction::TileRank:
    return give(T, Word::of(T.Number / Size, Varies));
  default:
    return give(T, Word::of((InBlock + Size - 1) / Size));
  }
}

void Simulator::waitForGroup(Thread &T, const LibraryCall &Call) {
  models::DeviceFunction Of = groupOf(T, Call);
  if (Call.Does == DeviceAction::GroupWait)
    deliverCopies(T, UINT32_MAX);
  if (Of.On == Group::None || (Of.On == Group::Tile && Of.TileSize <= WarpSize))
    return joinWarp(T, Call, Of.TileSize);
  if ((Of.On != Group::Block && Of.On != Group::Grid) ||
      (Call.Does != DeviceAction::GroupBarrier &&
       Call.Does != DeviceAction::GroupWait))
    return maySynchronize(T);
  T.Waits = Waiting::AtBarrier;
}

/// A warp exchanges within its own part. In an algorithm of the block, the last
/// warp writes, all wait, and the first thread reads.
void Simulator::useStorage(Thread &T, const LibraryCall &Call) {
  bool IsOfBlock = Call.Does != DeviceAction::WarpExchange;
  if (IsOfBlock ? T.Number + 1 == Threads.size() : T.Number % WarpSize == 0)
    touchStorage(T, AccessKind::Write, IsOfBlock ? 0 : T.Number / WarpSize);
  Word This = read(T, Call.Arguments.front().Value),
       Storage =
           Objects.load(T.Number, This, {ValueType::Pointer, PointerSize});
  forgetArguments(T, Call);
  Objects.store(T.Number, This, PointerSize, Storage);
  T.Waits = IsOfBlock ? Waiting::AtBarrier : Waiting::ForWarp;
}

/// One byte stands for a warp's part of the storage that an object was given.
void Simulator::touchStorage(Thread &T, AccessKind Does, uint32_t Part) {
  Word Storage =
      Objects.load(T.Number, read(T, callAt(T).Arguments.front().Value),
                   {ValueType::Pointer, PointerSize});
  if (Objects[Storage.Object].In != Space::Shared)
    return;
  Access Use = access(T, Does, advance(Storage, Word::of(Part), 1), 1, 0);
  Use.IsWarpWide = true;
  if (Does == AccessKind::Write)
    Use.Value = Word::of(Now);
  tell(&Detector::onAccess, Use);
  Objects.forget(T.Number, Storage, 0);
}

} // namespace cudatidy::kernel
