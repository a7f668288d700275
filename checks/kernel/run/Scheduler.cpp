// Which thread runs next, and the barriers of a block.
#include "kernel/run/Simulator.h"

namespace cudatidy::kernel {

using models::DeviceAction;

Simulator::Simulator(const Code &Kernel, Inputs &Given)
    : Reached(Kernel.Steps.size()), Kernel(Kernel), Shape(Given.Shape),
      Objects(Kernel, Given, Now), Constants(Kernel.Constants),
      FirstOwn(Constants.size()), RanBy(Kernel.Steps.size()) {
  for (size_t Index = 0; Index < Kernel.kernel().F->Parameters.size(); ++Index)
    Constants[Index + 1] = Given.parameter(Index, Objects);
}

Simulator::Outcome Simulator::runBlock(const Witness::Extent &Index,
                                       uint64_t Budget) {
  size_t Own = Kernel.RegisterCount - FirstOwn;
  Block = Index;
  Epoch = Work = 0;
  FirstGuessedWrite = UINT32_MAX;
  LastStep = Steps + Budget;
  Stopped.reset();
  Unsure.LastPhaseIsImplausible = false;
  Plans.assign(Kernel.Loops.size(), {});
  Registers.resize(Own * Shape.threads(), Word::lost());
  Threads.assign(Shape.threads(), {});
  for (auto [Number, T] : llvm::enumerate(Threads)) {
    T.Number = Number;
    T.Index = Shape.indexOf(Number);
    T.Registers = &Registers[Number * Own];
    T.Loops.resize(Kernel.LoopDepth);
  }
  Objects.beginBlock(Threads.size());
  Ordering.beginBlock(Threads.size(), ++Now);

  do
    for (size_t First = 0; First < Threads.size() && !Stopped;
         First += WarpSize)
      runWarp(llvm::MutableArrayRef(Threads).drop_front(First).take_front(
          WarpSize));
  while (!Stopped && resumeBlock());
  tell(&Detector::onBlockEnd, Unsure);
  return Stopped.value_or(Outcome::Finished);
}

Simulator::Span Simulator::usersOf(StepId Load) const {
  Span Users;
  for (StepId At = Kernel.Steps[Load].Target; At <= Kernel.Steps[Load].Until;
       ++At)
    Users = {std::min(Users.First, RanBy[At].First),
             std::max(Users.Last, RanBy[At].Last)};
  return Users;
}

void Simulator::stop(Outcome Why) {
  if (!Stopped)
    Stopped = Why;
}

void Simulator::runWarp(llvm::MutableArrayRef<Thread> Lanes) {
  do
    for (Thread &T : Lanes)
      if (T.Waits == Waiting::No && !Stopped)
        execute(T);
  while (!Stopped && resumeWarp(Lanes));
}

Waiter Simulator::waiter(Thread &T) {
  Waiter W{party(T), control(T)};
  for (const Decision &D : T.Decisions)
    if (D.Own & Varies)
      W.PartedAt = D.At;
  return W;
}

/// T goes on once no other thread can, and all that came before is ordered.
void Simulator::waitForUnknown(Thread &T) {
  deliverCopies(T, UINT32_MAX);
  T.Waits = Waiting::ForBlock;
}

void Simulator::releaseUnknown() {
  Ordering.passBarrier(++Now);
  Objects.beginPhase();
  // Threads that wait at different places may not all be free to go on.
  bool AreInStep = llvm::all_of(
      Threads, [&](const Thread &T) { return T.At == Threads.front().At; });
  for (Thread &T : Threads)
    if (T.Waits == Waiting::ForBlock) {
      T.Waits = Waiting::No;
      T.MayBeLocked |= std::exchange(T.WaitsInLibrary, false) && !AreInStep;
    }
}

/// Returns whether any thread can go on.
bool Simulator::resumeBlock() {
  auto FirstThat = [&](Waiting How) {
    return llvm::find_if(Threads,
                         [&](const Thread &T) { return T.Waits == How; });
  };
  if (FirstThat(Waiting::ForBlock) != Threads.end()) {
    releaseUnknown();
    return true;
  }
  if (auto Stuck = FirstThat(Waiting::InWarp); Stuck != Threads.end()) {
    Waiter Lane = waiter(*Stuck);
    size_t First = Stuck->Number - Stuck->Number % WarpSize;
    Unsure.LastPhaseIsImplausible = true;
    for (size_t Other = First;
         Other < std::min(First + WarpSize, Threads.size()); ++Other)
      if (Thread &T = Threads[Other]; (Stuck->Mask >> (Other - First) & 1) &&
                                      T.Waits != Waiting::Ended &&
                                      T.At != Stuck->At)
        tell(&Detector::onStuckWarp, Lane, waiter(T), Stuck->Mask, Unsure);
    stop(Outcome::Cut);
    return false;
  }
  if (FirstThat(Waiting::AtBarrier) == Threads.end())
    return false;
  releaseBarrier();
  return !Stopped;
}

/// The result of a barrier at which each thread brings a truth value.
Word Simulator::tally(models::DeviceAction Vote) {
  int64_t For = 0, Against = 0;
  uint16_t Traits = 0;
  for (const Thread &T : Threads)
    if (T.Waits == Waiting::AtBarrier) {
      ++(T.Offered.Number ? For : Against);
      Traits |= T.Offered.Traits;
    }
  return Word::of(Vote == DeviceAction::BarrierAny   ? For > 0
                  : Vote == DeviceAction::BarrierAll ? Against == 0
                                                     : For,
                  Traits & Guessed ? Steered | Constrained : 0);
}

void Simulator::releaseBarrier() {
  std::vector<Waiter> Arrived, Ended;
  std::optional<Party> Gone;
  bool IsTogether = true, IsPartedByChance = false, IsPartedByInput = false;
  for (Thread &T : Threads) {
    if (T.Waits == Waiting::AtBarrier) {
      const Waiter &W = Arrived.emplace_back(waiter(T));
      IsTogether &= W.Is.At == Arrived.front().Is.At;
      for (const Decision &D : T.Decisions) {
        IsPartedByChance |= partsByChance(D.Own);
        IsPartedByInput |= partsByInput(D.Own);
      }
      continue;
    }
    Gone = Gone.value_or(party(T));
    if (T.RanOffEnd && T.LastBarrier)
      Ended.push_back({{*T.LastBarrier, T.Number, Block}});
  }
  // Real data may have kept them together, so what they did since is in doubt.
  Unsure.LastPhaseIsImplausible =
      !IsTogether || (Gone && (IsPartedByChance || IsPartedByInput));
  if (!Unsure.LastPhaseIsImplausible || !IsPartedByChance)
    tell(&Detector::onBarrier, llvm::ArrayRef(Arrived), llvm::ArrayRef(Ended),
         Unsure);
  if (Unsure.LastPhaseIsImplausible)
    return stop(Outcome::Cut);

  const LibraryCall &Call = callAt(Threads[Arrived.front().Is.Thread]);
  if (Gone && Call.Does == DeviceAction::BlockReduce)
    tell(&Detector::onMissingThread, Arrived.front(), *Gone);
  bool IsVote =
      llvm::is_contained({DeviceAction::BarrierCount, DeviceAction::BarrierAny,
                          DeviceAction::BarrierAll},
                         Call.Does);
  Word Result = IsVote ? tally(Call.Does) : Word::lost();
  Ordering.passBarrier(++Now);
  Objects.beginPhase();
  Epoch += Call.On == models::Group::Grid;
  Steps += Threads.size();
  for (Thread &T : Threads) {
    if (T.Waits != Waiting::AtBarrier)
      continue;
    if (IsVote)
      give(T, Result);
    if (T.Number == 0 && (Call.Does == DeviceAction::BlockAlgorithm ||
                          Call.Does == DeviceAction::BlockReduce))
      touchStorage(T, AccessKind::Read, 0);
    T.Waits = Waiting::No;
    T.MayBeLocked = false;
    T.LastBarrier = T.At++;
  }
}

} // namespace cudatidy::kernel
