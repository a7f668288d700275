#include "kernel/search/Confirmation.h"
#include "ir/Limits.h"

namespace cudatidy::kernel {

static bool isRace(const Fault &F) {
  return F.Kind == FaultKind::Race || F.Kind == FaultKind::UnfinishedCopy;
}

unsigned countMisfits(const Trial &T) {
  return llvm::count_if(llvm::make_second_range(T.Faults),
                        [](const Fault &F) { return !isRace(F); });
}

/// Rows that are longer than a kernel allows run into each other, and make
/// races that it does not have. These races cannot come about that way.
static bool isMissingOrder(const Fault &F) {
  if (!isRace(F) || !F.There)
    return false;
  if (F.Memory.In == Space::Shared && F.Here.Does != F.There->Does)
    return true;
  return F.Offset == 0 ||
         (!F.AddressVaries && F.distance() != Distance::OtherBlock);
}

bool Confirmation::refutes(const Choice &C, const Fault &F) {
  if (Runs.Steps > limits::StepsToConfirm)
    return true;
  const Trial *T = Runs.run(C);
  return T && T->reaches(F) && !T->shows(F) &&
         (F.distance() != Distance::OtherBlock || T->Blocks > 1);
}

bool Confirmation::holdsForSizes(const Fault &F, const Trial &FoundIn) {
  // One element, or one vector, too far.
  constexpr int64_t OffByOne = 16;
  Choice C = FoundIn.Chosen;
  C.Seed = 0;
  auto Shows = [&](const Choice &Other) {
    const Trial *T = Runs.run(Other);
    return T && T->shows(F);
  };
  if (C.Remainder != Choice::None && !First.shows(F)) {
    // The host provides for a last block that is not full, and the kernel fails
    // there, whichever other sizes go with this one.
    Choice Smaller = C;
    Smaller.Size /= 4;
    Choice Round = Smaller;
    Smaller.Remainder = Choice::All;
    Round.Remainder = Choice::None;
    return Shows(Smaller) && !Shows(Round);
  }
  Choice Otherwise = FoundIn.Chosen;
  Otherwise.MovesOldest = true;
  if (F.Kind == FaultKind::OutOfBounds && F.Memory.HasChosenSize &&
      (F.Overshoot >= OffByOne || refutes(Otherwise, F)))
    return false;
  C.Remainder = Choice::None;
  bool IsRepeated = false;
  for (int64_t Size : {1, 2, 16, 64, 256, 1024, 1 << 16, 1 << 20}) {
    C.Size = Size;
    // It takes two to race.
    if (Size == 1 && isRace(F))
      continue;
    if (refutes(C, F))
      return false;
    IsRepeated |= C != FoundIn.Chosen && Shows(C);
  }
  return IsRepeated;
}

bool Confirmation::holdsForData(const Fault &F, const Trial &FoundIn) {
  Choice C = FoundIn.Chosen;
  return llvm::none_of(std::array{Guess::Ones, Guess::Zeros, Guess::Random},
                       [&](Guess Contents) {
                         C.Contents = Contents;
                         return refutes(C, F);
                       });
}

/// A count that is too large makes one array run into the next.
bool Confirmation::comesFromOverlap(const Fault &F, const Trial &FoundIn) {
  Choice Small = FoundIn.Chosen;
  Small.Size = std::min<int64_t>(Small.Size, 16);
  Small.Seed = 0;
  // A negative count is large too, to a loop that is unsigned.
  if (llvm::is_contained({Guess::Large, Guess::Negative, Guess::Sparse},
                         Small.Contents)) {
    Small.Contents = Guess::Random;
    const Trial *T = Runs.run(Small);
    return !T || !T->shows(F);
  }
  return (FoundIn.HasChoices || FoundIn.TestedData) && refutes(Small, F);
}

bool Confirmation::holdsForShapes(const Fault &F, const Trial &FoundIn) {
  // A kernel with a barrier is meant for more than one warp.
  bool NeedsWarps = F.distance() == Distance::SameBlock &&
                    llvm::any_of(Kernel.Calls, waitsInBlock);
  return llvm::none_of(Shapes, [&](const Witness::Extent &Shape) {
    Choice C = FoundIn.Chosen, Plain = First.Chosen;
    C.Block = Plain.Block = Shape;
    const Trial *T = Runs.run(Plain);
    bool IsSmall =
        T && T->Launch.Block[0] * T->Launch.Block[1] * T->Launch.Block[2] <=
                 WarpSize;
    if (!T || (NeedsWarps && IsSmall) ||
        (isRace(F) && countMisfits(*T) > countMisfits(First)))
      return false;
    // What only large blocks get to is a fault of those blocks.
    return refutes(C, F) ||
           (!isRace(F) && !IsSmall && !T->reaches(F) && countMisfits(*T) == 0);
  });
}

bool Confirmation::holds(const Fault &F, const Trial &FoundIn) {
  if (F.Kind == FaultKind::OutOfBounds && !F.Offset)
    return false;
  // A count from a buffer is taken to fit the memory.
  if (F.Kind == FaultKind::OutOfBounds && FoundIn.TestedData &&
      FoundIn.Chosen.Contents != Guess::Ones &&
      FoundIn.Chosen.Contents != Guess::Zeros)
    return false;
  if (F.Kind == FaultKind::IndexOverflow && FoundIn.HasChoices)
    return false;
  // What follows from another fault, or from sizes that cause one, is no race.
  if (isRace(F) &&
      llvm::any_of(
          llvm::make_second_range(FoundIn.Faults), [&](const Fault &Other) {
            return Other.Kind == FaultKind::SkippedBarrier ||
                   (Other.Kind == FaultKind::OutOfBounds && Other.Id == F.Id);
          }))
    return false;
  if (FoundIn.Chosen.Remainder == Choice::All &&
      F.Kind != FaultKind::SkippedBarrier &&
      F.Kind != FaultKind::DivergentBarrier)
    return false;
  if (F.IsOfTwoArrays && comesFromOverlap(F, FoundIn))
    return false;
  if (!isMissingOrder(F) &&
      ((FoundIn.TestedData && !F.NeedsMixedData && !holdsForData(F, FoundIn)) ||
       (FoundIn.HasChoices && !holdsForSizes(F, FoundIn))))
    return false;
  return Shapes.size() == 1 || holdsForShapes(F, FoundIn);
}

} // namespace cudatidy::kernel
