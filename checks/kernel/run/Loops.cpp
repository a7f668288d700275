// A costly loop runs its first iterations and its last. What the others would
// have written is forgotten.
#include "ir/Limits.h"
#include "kernel/run/Simulator.h"

namespace cudatidy::kernel {

bool Simulator::isCostly(const Thread &T, const Loop &L) const {
  return (T.Steps - T.Loops[L.Depth].StepsAtStart) * Threads.size() >
         (L.Synchronizes || L.MayWriteShared ? limits::StepsInSharingLoop
                                             : limits::StepsInLoneLoop);
}

void Simulator::forgetLoop(Thread &T, const Loop &L, StepId Next) {
  // The last iteration is still to come, and may mend what is undefined.
  for (Register Variable : L.Changed)
    if (Next == L.Exit || !read(T, Variable).has(Undefined))
      result(T, Variable) = Word::lost();
  // Other blocks may skip other barriers of the grid.
  Unsure.UnknownSynchronization |= L.Synchronizes && Epoch;
  ++Now;
  Objects.forgetWrittenSince(T.Number, T.Loops[L.Depth].Start);
  T.At = Next;
  // The iterations on either side of the gap were never neighbours.
  if (L.Synchronizes)
    waitForUnknown(T);
  else
    deliverCopies(T, UINT32_MAX);
}

void Simulator::skipIterations(Thread &T, const Loop &L) {
  const LoopProgress &Progress = T.Loops[L.Depth];
  if (Progress.Slack <= 0 || Progress.SlackBefore <= Progress.Slack)
    return;
  int64_t Remaining =
      (Progress.Slack - 1) / (Progress.SlackBefore - Progress.Slack);
  if (Remaining <= 1)
    return;
  Work += T.Number == 0 ? Remaining : 0;
  for (auto [Variable, Before] :
       llvm::zip(L.Inductions, Progress.InductionsBefore)) {
    Word &Value = result(T, Variable);
    Word Change = compute(ir::Opcode::Sub, Value, Before);
    // A step down of an unsigned variable wraps.
    if (!Value.Object && Change.Number > INT32_MAX &&
        Change.Number <= UINT32_MAX)
      Change.Number = int32_t(Change.Number);
    Value = advance(Value, Change, Remaining - 1);
  }
  forgetLoop(T, L, L.Head + 1);
}

void Simulator::repeat(Thread &T, const Loop &L) {
  LoopProgress &Progress = T.Loops[L.Depth];
  LoopPlan &Plan = Plans[Kernel.Steps[T.At].Number];
  ++Progress.Done;
  if (Progress.Done > 1)
    Reached.set(T.At);
  control(T);
  bool EndsByGuess = llvm::any_of(T.Decisions, [&](const Decision &D) {
    return D.At > L.Head && D.At < L.Repeat && (D.Own & Guessed);
  });
  bool Polls = std::exchange(T.IsPolling, false);
  T.At = L.Head + 1;

  if (Progress.Done > Plan.Farthest) {
    Plan.Farthest = Progress.Done;
    if (!Plan.ShortenAfter && isCostly(T, L))
      Plan.ShortenAfter = Progress.Done + 1;
  }
  bool IsEndless = Plan.ShortenAfter &&
                   Progress.Done >= std::max(Plan.ShortenAfter + 2,
                                             limits::UncountedIterations);
  if ((EndsByGuess && Progress.Done >= limits::GuessedIterations) ||
      IsEndless) {
    for (Register Variable : L.Inductions)
      result(T, Variable) = Word::lost();
    forgetLoop(T, L, L.Exit);
    // Threads that were to go on together may not all have got this far.
    Unsure.UnknownSynchronization |= L.Synchronizes;
    if (!L.Ends)
      T.Waits = Waiting::Ended;
  } else if (Polls) {
    Unsure.UnknownSynchronization = true;
    waitForUnknown(T);
  } else if (L.IsCounted && Progress.Done + 1 == Plan.ShortenAfter) {
    Progress.SlackBefore = Progress.Slack;
    Progress.InductionsBefore.clear();
    for (Register Variable : L.Inductions)
      Progress.InductionsBefore.push_back(read(T, Variable));
  } else if (L.IsCounted && Progress.Done == Plan.ShortenAfter) {
    skipIterations(T, L);
  }
}

} // namespace cudatidy::kernel
