// Which thread runs next, and the barriers of a block.
#include "kernel/run/Simulator.h"

namespace cudatidy::kernel {

Simulator::Simulator(const Code &Kernel, Inputs &Given)
    : Reached(Kernel.Steps.size()), Kernel(Kernel), Shape(Given.Shape),
      Objects(Kernel, Given, Now), Constants(Kernel.Constants),
      FirstOwn(Constants.size()) {
  for (size_t Index = 0; Index < Kernel.kernel().F->Parameters.size(); ++Index)
    Constants[Index + 1] = Given.parameter(Index, Objects);
}

Simulator::Outcome Simulator::runBlock(const Witness::Extent &Index,
                                       uint64_t Budget) {
  size_t Own = Kernel.RegisterCount - FirstOwn;
  Block = Index;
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

/// Returns whether any thread can go on.
bool Simulator::resumeBlock() {
  auto FirstThat = [&](Waiting How) {
    return llvm::find_if(Threads,
                         [&](const Thread &T) { return T.Waits == How; });
  };
  if (FirstThat(Waiting::ForBlock) != Threads.end()) {
    Ordering.passBarrier(++Now);
    Objects.beginPhase();
    for (Thread &T : Threads)
      if (T.Waits == Waiting::ForBlock)
        T.Waits = Waiting::No;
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

void Simulator::releaseBarrier() {
  std::vector<Waiter> Arrived, Ended;
  bool IsTogether = true, IsPartedByGuess = false;
  for (Thread &T : Threads) {
    if (T.Waits == Waiting::AtBarrier) {
      const Waiter &W = Arrived.emplace_back(waiter(T));
      IsTogether &= W.Is.At == Arrived.front().Is.At;
      IsPartedByGuess |= llvm::any_of(T.Decisions, [](const Decision &D) {
        return (D.Own & Lost) || ((D.Own & Guessed) && (D.Own & Varies));
      });
    } else if (T.RanOffEnd && T.LastBarrier) {
      Ended.push_back({{*T.LastBarrier, T.Number, Block}});
    }
  }
  // Real data would have kept them together, or the kernel would not work.
  if (IsPartedByGuess && (!IsTogether || Arrived.size() < Threads.size())) {
    Unsure.LastPhaseIsImplausible = true;
    return stop(Outcome::Cut);
  }
  Unsure.LastPhaseIsImplausible = !IsTogether;
  tell(&Detector::onBarrier, llvm::ArrayRef(Arrived), llvm::ArrayRef(Ended),
       Unsure);
  if (!IsTogether)
    return stop(Outcome::Cut);

  Ordering.passBarrier(++Now);
  Objects.beginPhase();
  Steps += Threads.size();
  for (Thread &T : Threads) {
    if (T.Waits != Waiting::AtBarrier)
      continue;
    if (T.Number == 0 && callAt(T).Does == models::DeviceAction::BlockAlgorithm)
      touchStorage(T, AccessKind::Read, 0);
    T.Waits = Waiting::No;
    T.MayBeLocked = false;
    T.LastBarrier = T.At++;
  }
}

} // namespace cudatidy::kernel
