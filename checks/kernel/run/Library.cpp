// Carries out what the rows in models/device say of a call.
#include "ir/Constant.h"
#include "ir/Limits.h"
#include "kernel/run/Simulator.h"
#include <cmath>

namespace cudatidy::kernel {

using models::DeviceAction;
using models::Group;

/// An argument that is passed by reference is read from where it is.
Word Simulator::argument(Thread &T, const LibraryCall &Call, size_t Index) {
  if (Index >= Call.Arguments.size())
    return Word::lost();
  const LibraryCall::Argument &A = Call.Arguments[Index];
  return A.Extent ? load(T, read(T, A.Value), {ValueType::Any, A.Extent})
                  : read(T, A.Value);
}

/// Sets the result of the call that T is at.
void Simulator::give(Thread &T, const Word &Value) {
  for (const LibraryCall::Argument &Output : callAt(T).Outputs) {
    ++Now;
    Objects.store(T.Number, read(T, Output.Value), Output.Extent, Value);
  }
  result(T, Kernel.Steps[T.At].Result) = Value;
}

void Simulator::forgetArguments(Thread &T, const LibraryCall &Call) {
  ++Now;
  for (const LibraryCall::Argument &A : Call.Arguments)
    if (const Word &Value = read(T, A.Value);
        !A.IsReadOnly && (A.IsPointer || Value.Object))
      Objects.forget(T.Number, Value, A.Extent);
  give(T, Word::lost());
}

/// The result of a function of which nothing is known but that it is one.
Word Simulator::computeUnknown(Thread &T, const Step &S) {
  const LibraryCall &Call = callAt(T);
  uint64_t Name = 0;
  uint16_t Traits = 0;
  for (auto [Index, A] : llvm::enumerate(Call.Arguments)) {
    if (A.IsPointer && (!A.IsReadOnly || !A.Extent))
      return Word::lost();
    Word Value = argument(T, Call, Index);
    if (Value.has(Lost))
      return Value;
    // Most functions of two values do not mind their order, like fmaxf.
    Name += mix(Value.name(), Call.Arguments.size() == 2 ? 0 : Index);
    Traits |= Value.Traits & (Varies | Chosen | Data | Scattered | Steered);
  }
  // The program knows this number, so no guess at it would be true.
  if (!(Traits & (Chosen | Data | Varies)))
    return Word::lost();
  return Objects.guess(
      mix(Call.Name, Name),
      {S.has(ir::Data) ? ValueType::Real : ValueType::Signed, 4},
      (Traits & ~Chosen) | (Traits & Varies ? Scattered : 0));
}

/// A function with no row that is given shared memory to work in, or is called
/// for an effect that its arguments do not explain.
bool Simulator::mayHideBarrier(Thread &T, const Step &S) {
  const LibraryCall &Call = callAt(T);
  return (S.has(ir::Discarded) &&
          llvm::none_of(Call.Arguments,
                        std::mem_fn(&LibraryCall::Argument::IsPointer))) ||
         llvm::any_of(Call.Arguments, [&](const LibraryCall::Argument &A) {
           return !A.IsReadOnly && (!A.Extent || A.Extent > PointerSize) &&
                  Objects[read(T, A.Value).Object].In == Space::Shared;
         });
}

/// Number, which is a function of W alone.
static Word derive(const Word &W, uint64_t Function, int64_t Number) {
  if (W.has(Lost))
    return W;
  uint16_t Traits = W.Traits & ~Wrapped;
  return W.Identity ? unknown(mix(Function, W.name()), Number, Traits)
                    : Word::of(Number, Traits);
}

static std::optional<Word> computeKnown(const Step &S, const LibraryCall &Call,
                                        Word A, const Word &B) {
  bool IsReal = S.has(ir::Data);
  A.Traits |= IsReal ? Real : 0;
  double X = ir::realOf(A.Number);
  switch (Call.Does) {
  case DeviceAction::First:
    return A;
  case DeviceAction::CountOnes:
    return derive(A, Call.Name,
                  llvm::isInt<32>(A.Number)
                      ? std::popcount(uint32_t(A.Number))
                      : std::popcount(uint64_t(A.Number)));
  case DeviceAction::FindFirstOne:
    return derive(A, Call.Name,
                  A.Number ? std::countr_zero(uint64_t(A.Number)) + 1 : 0);
  case DeviceAction::CountLeadingZeros:
    return derive(A, Call.Name, std::countl_zero(uint32_t(A.Number)));
  case DeviceAction::MultiplyHigh:
    // It then divides by a number that the host has worked out beforehand.
    if (A.Identity || B.Identity)
      return std::nullopt;
    return compute(ir::Opcode::Shr, compute(ir::Opcode::Mul, A, B),
                   Word::of(32), A.Number >= 0 && B.Number >= 0);
  case DeviceAction::Absolute:
    return derive(A, Call.Name,
                  IsReal         ? ir::bitsOf(std::abs(X))
                  : A.Number < 0 ? int64_t(-uint64_t(A.Number))
                                 : A.Number);
  case DeviceAction::Floor:
    return derive(A, Call.Name, ir::bitsOf(std::floor(X)));
  case DeviceAction::Ceiling:
    return derive(A, Call.Name, ir::bitsOf(std::ceil(X)));
  default:
    return std::nullopt;
  }
}

void Simulator::callOnGroup(Thread &T, const LibraryCall &Call) {
  int64_t InBlock = Shape.threads(),
          Size = Call.On == Group::Tile ? Call.TileSize : InBlock,
          Rank = T.Number % Size;
  if (Call.On == Group::Grid) {
    Size *= int64_t(Shape.Grid[0]) * Shape.Grid[1] * Shape.Grid[2];
    Rank += InBlock *
            (Block[0] + int64_t(Shape.Grid[0]) *
                            (Block[1] + int64_t(Shape.Grid[1]) * Block[2]));
  }
  if (Call.On == Group::Unknown)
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

void Simulator::issueCopy(Thread &T, const LibraryCall &Call) {
  Word To = read(T, Call.Arguments[0].Value), Size = argument(T, Call, 2);
  if (Size.has(Guessed) || Size.Number <= 0 ||
      Size.Number > limits::CopiedBytes)
    return Objects.forget(T.Number, To, 0);
  Access Write = access(T, AccessKind::Write, To, Size.Number, Size.Number);
  Write.Timing = Access::Issued;
  tell(&Detector::onAccess, Write);
  Objects.forget(T.Number, To, Size.Number);
  T.Copies.push_back({Write, T.CommittedGroups});
}

void Simulator::deliverCopies(Thread &T, uint32_t BeforeGroup) {
  llvm::erase_if(T.Copies, [&](PendingCopy Copy) {
    if (Copy.Group >= BeforeGroup)
      return false;
    ++Now;
    Copy.Write.Timing = Access::Delivered;
    tell(&Detector::onAccess, Copy.Write);
    return true;
  });
}

void Simulator::call(Thread &T, const Step &S) {
  const LibraryCall &Call = callAt(T);
  Steps += limits::StepsPerAccess;
  Reached.set(T.At);
  auto Raw = [&](size_t Index) {
    return Index < Call.Arguments.size() ? read(T, Call.Arguments[Index].Value)
                                         : Word::lost();
  };
  auto Fill = [&](unsigned Count, auto Part) {
    ++Now;
    for (const LibraryCall::Argument &Output : Call.Outputs)
      for (unsigned Index = 0, Size = Output.Extent / Count; Index < Count;
           ++Index)
        Objects.store(T.Number,
                      advance(read(T, Output.Value), Word::of(Index), Size),
                      Size, Part(Index));
  };
  auto MaySynchronize = [&] {
    forgetArguments(T, Call);
    // It may hold pointers to shared memory from an earlier call.
    Objects.forgetShared();
    Unsure.UnknownSynchronization = true;
    waitForUnknown(T);
  };

  switch (Call.Does) {
  case DeviceAction::Compute: {
    if (mayHideBarrier(T, S))
      return MaySynchronize();
    Word Value = computeUnknown(T, S);
    forgetArguments(T, Call);
    return give(T, Value);
  }
  case DeviceAction::MakeVector:
    return Fill(std::max<size_t>(Call.Arguments.size(), 1), Raw);
  case DeviceAction::Lane:
    return give(T, Word::of(T.Number % WarpSize, Varies));
  case DeviceAction::ThreadIndex:
  case DeviceAction::BlockIndex:
  case DeviceAction::BlockSize:
    return Fill(3, [&](unsigned Axis) {
      return gridValue(T, Axis + (Call.Does == DeviceAction::ThreadIndex  ? 0
                                  : Call.Does == DeviceAction::BlockIndex ? 3
                                                                          : 6));
    });
  case DeviceAction::GroupRank:
  case DeviceAction::GroupSize:
  case DeviceAction::TileRank:
  case DeviceAction::TileCount:
    return callOnGroup(T, Call);

  case DeviceAction::Update:
    if (uint32_t Size = Call.Arguments.empty() ? 0 : Call.Arguments[0].Extent) {
      tell(&Detector::onAccess, access(T, AccessKind::Read, Raw(0), Size, 0));
      tell(&Detector::onAccess, access(T, AccessKind::Write, Raw(0), Size, 0));
    }
    return forgetArguments(T, Call);
  case DeviceAction::CopyBytes:
    if (Word Size = Raw(2); !Size.has(Guessed | Chosen) && Size.Number > 0 &&
                            Size.Number <= limits::CopiedBytes) {
      copy(T, Raw(0), Raw(1), Size.Number, 0);
      return give(T, Raw(0));
    }
    return forgetArguments(T, Call);
  case DeviceAction::ReadMatrix: {
    constexpr uint32_t RowSize = 16;
    Access Read = access(T, AccessKind::Read, Raw(0), RowSize, RowSize);
    Read.IsWarpWide = true;
    return tell(&Detector::onAccess, Read);
  }
  case DeviceAction::Fence:
    Unsure.UsedFence = true;
    return;
  case DeviceAction::AsyncCopy:
    return issueCopy(T, Call);
  case DeviceAction::AsyncCommit:
    ++T.CommittedGroups;
    return;
  case DeviceAction::AsyncWait: {
    Word Newest = Raw(0);
    return deliverCopies(
        T, Newest.has(Guessed)
               ? UINT32_MAX
               : std::max<int64_t>(T.CommittedGroups - Newest.Number, 0));
  }

  case DeviceAction::BindStorage:
    forgetArguments(T, Call);
    return Objects.store(T.Number, Raw(0), PointerSize, Raw(1));
  case DeviceAction::WarpExchange:
  case DeviceAction::BlockAlgorithm: {
    // A warp exchanges within its own part. In an algorithm of the block, the
    // last warp writes, all wait, and the first thread reads.
    bool IsOfBlock = Call.Does == DeviceAction::BlockAlgorithm;
    if (IsOfBlock ? T.Number + 1 == Threads.size() : T.Number % WarpSize == 0)
      touchStorage(T, AccessKind::Write, IsOfBlock ? 0 : T.Number / WarpSize);
    Word Storage =
        Objects.load(T.Number, Raw(0), {ValueType::Pointer, PointerSize});
    forgetArguments(T, Call);
    Objects.store(T.Number, Raw(0), PointerSize, Storage);
    T.Waits = IsOfBlock ? Waiting::AtBarrier : Waiting::ForWarp;
    return;
  }
  case DeviceAction::BarrierVote:
    give(T, Objects.guess(mix(T.At, T.Loops.empty() ? 0 : T.Loops.back().Done),
                          {ValueType::Signed, 4}, 0));
    [[fallthrough]];
  case DeviceAction::Barrier:
    T.Waits = Waiting::AtBarrier;
    return;
  case DeviceAction::MaySynchronize:
    return MaySynchronize();
  case DeviceAction::MaySynchronizeWarp:
    forgetArguments(T, Call);
    T.Waits = Waiting::ForWarp;
    return;
  case DeviceAction::GroupBarrier:
    if (Call.On == Group::Block) {
      T.Waits = Waiting::AtBarrier;
      return;
    }
    [[fallthrough]];
  case DeviceAction::WarpBarrier:
  case DeviceAction::Shuffle:
  case DeviceAction::ShuffleUp:
  case DeviceAction::ShuffleDown:
  case DeviceAction::ShuffleXor:
  case DeviceAction::Ballot:
  case DeviceAction::VoteAny:
  case DeviceAction::VoteAll:
  case DeviceAction::WarpCollective:
    if (Call.On == Group::None ||
        (Call.On == Group::Tile && Call.TileSize <= WarpSize))
      return joinWarp(T, Call);
    return MaySynchronize();
  default:
    // The overloads for small floats take and give objects.
    if (Call.Does == DeviceAction::First || Call.Outputs.empty())
      if (std::optional<Word> Value = computeKnown(S, Call, Raw(0), Raw(1)))
        return give(T, *Value);
    if (Call.Does == DeviceAction::MultiplyHigh)
      return give(T, computeUnknown(T, S));
    return forgetArguments(T, Call);
  }
}

} // namespace cudatidy::kernel
