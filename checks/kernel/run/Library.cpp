// Carries out what the rows in models/device say of a call.
#include "ir/Constant.h"
#include "ir/Limits.h"
#include "kernel/run/Simulator.h"
#include <cmath>

namespace cudatidy::kernel {

using models::DeviceAction;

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
    Traits |= Value.Traits &
              (Varies | Chosen | Data | Scattered | Steered | Constrained);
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

void Simulator::maySynchronize(Thread &T) {
  forgetArguments(T, callAt(T));
  // It may hold pointers to shared memory from an earlier call.
  Objects.forgetShared();
  Unsure.UnknownSynchronization = T.WaitsInLibrary = true;
  waitForUnknown(T);
}

/// Each lane stands for half a row of a matrix of 16 by 16.
void Simulator::touchTile(Thread &T, const LibraryCall &Call) {
  constexpr uint32_t HalfRow = 8;
  bool Writes = Call.Does == DeviceAction::WriteTile;
  const LibraryCall::Argument &Matrix = Call.Arguments[Writes ? 0 : 1];
  uint32_t Lane = T.Number % WarpSize, Size = HalfRow * Matrix.ElementSize;
  Word Row = advance(read(T, Matrix.Value), argument(T, Call, 2),
                     int64_t(Lane / 2) * Matrix.ElementSize);
  Access Use = access(T, Writes ? AccessKind::Write : AccessKind::Read,
                      advance(Row, Word::of(Lane % 2, Varies), Size), Size, 0);
  Use.IsWarpWide = true;
  tell(&Detector::onAccess, Use);
  forgetArguments(T, Call);
  T.Waits = Waiting::ForWarp;
}

void Simulator::call(Thread &T, const Step &S) {
  const LibraryCall &Call = callAt(T);
  Steps += limits::StepsPerAccess;
  reach(T);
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

  // Small floats are classes, whose operators take references.
  auto ReadReferences = [&] {
    constexpr uint32_t LargestValue = 16;
    for (const LibraryCall::Argument &A : Call.Arguments)
      if (const Word &Address = read(T, A.Value);
          A.IsReadOnly && A.Extent && A.Extent == A.ElementSize &&
          A.Extent <= LargestValue && !isPlainlyPrivate(Address, A.Extent))
        tell(&Detector::onAccess,
             access(T, AccessKind::Read, Address, A.Extent, 0));
  };

  switch (Call.Does) {
  case DeviceAction::Compute: {
    if (mayHideBarrier(T, S))
      return maySynchronize(T);
    ReadReferences();
    Word Value = computeUnknown(T, S);
    forgetArguments(T, Call);
    return give(T, Value);
  }
  case DeviceAction::MakeVector:
    return Fill(std::max<size_t>(Call.Arguments.size(), 1), Raw);
  case DeviceAction::HoldValue: {
    if (Call.Arguments.size() != 2)
      return forgetArguments(T, Call);
    uint32_t Size = Call.Arguments[0].ElementSize;
    if (Call.Arguments[1].ElementSize == Size) {
      copy(T, Raw(0), Raw(1), Size, Size);
      return give(T, Raw(0));
    }
    // A number that is converted is no longer known, unless it keeps its width.
    Word Held = Size == PointerSize ? Raw(1) : Word::lost();
    if (!isPlainlyPrivate(Raw(0), Size))
      tell(&Detector::onAccess,
           access(T, AccessKind::Write, Raw(0), Size, Size));
    ++Now;
    Objects.store(T.Number, Raw(0), Size, Held);
    return give(T, Raw(0));
  }
  case DeviceAction::ThisBlock:
  case DeviceAction::Partition:
    return makeGroup(T, Call);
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
    return describeGroup(T, Call);

  case DeviceAction::Update:
    ReadReferences();
    if (uint32_t Size =
            Call.Arguments.empty() ? 0 : Call.Arguments[0].ElementSize) {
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
  case DeviceAction::SetBytes:
    if (Word Size = Raw(2); !Size.has(Guessed | Chosen) && Size.Number > 0 &&
                            Size.Number <= limits::SharedMemorySize) {
      fill(T, Raw(0), Size.Number, Raw(1));
      return give(T, Raw(0));
    }
    return forgetArguments(T, Call);
  case DeviceAction::ReadMatrix: {
    constexpr uint32_t RowSize = 16;
    Access Read = access(T, AccessKind::Read, Raw(0), RowSize, RowSize);
    Read.IsWarpWide = true;
    return tell(&Detector::onAccess, Read);
  }
  case DeviceAction::ReadTile:
  case DeviceAction::WriteTile:
    return touchTile(T, Call);
  case DeviceAction::Fence:
    Unsure.UsedFence = true;
    return;
  case DeviceAction::AsyncCopy:
    return copyElement(T, Call);
  case DeviceAction::AsyncCopyBytes:
    return copyRange(T, Call);
  case DeviceAction::AsyncWaitOldest:
    return deliverCopies(T, ++T.AwaitedGroups);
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
  case DeviceAction::BlockAlgorithm:
  case DeviceAction::BlockReduce:
    return useStorage(T, Call);
  case DeviceAction::BarrierCount:
  case DeviceAction::BarrierAny:
  case DeviceAction::BarrierAll:
    T.Offered = Raw(0);
    TestedData |= T.Offered.has(Guessed);
    [[fallthrough]];
  case DeviceAction::Barrier:
    T.Waits = Waiting::AtBarrier;
    return;
  case DeviceAction::MaySynchronize:
    return maySynchronize(T);
  case DeviceAction::MaySynchronizeWarp:
    forgetArguments(T, Call);
    T.Waits = Waiting::ForWarp;
    return;
  case DeviceAction::ActiveMask:
    T.Waits = Waiting::ForLanes;
    return;
  case DeviceAction::GroupWait:
  case DeviceAction::GroupBarrier:
  case DeviceAction::WarpReduce:
  case DeviceAction::WarpBarrier:
  case DeviceAction::Shuffle:
  case DeviceAction::ShuffleUp:
  case DeviceAction::ShuffleDown:
  case DeviceAction::ShuffleXor:
  case DeviceAction::Ballot:
  case DeviceAction::VoteAny:
  case DeviceAction::VoteAll:
  case DeviceAction::WarpCollective:
    return waitForGroup(T, Call);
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
