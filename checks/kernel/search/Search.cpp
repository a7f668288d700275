#include "kernel/search/Search.h"
#include "ir/Limits.h"
#include "kernel/search/Confirmation.h"
#include "kernel/search/Shapes.h"
#include <set>

namespace cudatidy::kernel {
namespace {

class Search {
public:
  Search(const std::shared_ptr<const Code> &Kernel, Caller &Host,
         Replays &Earlier)
      : Kernel(Kernel), Host(Host), Runs(*Kernel, Host, Earlier),
        Shapes(candidateShapes(*Kernel, Host.BlockIsOpen)),
        Unreached(Kernel->Steps.size()) {
    for (auto [At, S] : llvm::enumerate(Kernel->Steps))
      Unreached[At] =
          S.Does == Do::Store || S.Does == Do::Atomic ||
          (S.Does == Do::Library && waits(Kernel->Calls[S.Number])) ||
          (S.Does == Do::Repeat && Kernel->Loops[S.Number].Synchronizes);
    // A `continue` may go round a barrier.
    for (const Loop &L : Kernel->Loops)
      for (StepId At = L.Head; L.Synchronizes && At < L.Repeat; ++At)
        if (const Step &S = Kernel->Steps[At];
            S.Does == Do::Jump && S.Source->Op == ir::Opcode::Jump &&
            Kernel->Steps[At - 1].isBranch())
          Unreached.set(At);
  }

  SearchResult run() {
    const Trial *First = firstTrial();
    if (!First)
      return {.Steps = Runs.Steps};
    explore(*First);
    SearchResult Result{.Covered = First->IsFinished && Kernel->IsWhole
                                       ? Coverage::Full
                                       : Coverage::Part};
    Confirmation Judge(*Kernel, Runs, Shapes, *First);
    std::set<decltype(Fault().key())> Upheld;
    for (const Trial *T : Explored)
      for (const auto &[Key, F] : T->Faults)
        if (!Upheld.contains(Key) && Judge.holds(F, *T)) {
          Upheld.insert(Key);
          Result.Verdicts.push_back({F, Kernel, T->Launch, Host.LaunchedAt,
                                     needsUnseenCaller(F, *T)});
        }
    Result.Steps = Runs.Steps;
    return Result;
  }

private:
  bool canAfford() const { return Runs.Steps < limits::StepsToExplore; }

  /// The largest equal sizes that the host allows, or else any sizes.
  const Trial *firstTrial(const Witness::Extent &Shape) {
    for (int64_t Size : {4096, 1024, 256, 64, 16, 2})
      if (const Trial *T =
              canAfford() ? Runs.run({.Size = Size, .Block = Shape}) : nullptr)
        return T;
    for (uint32_t Seed = 1; Seed <= limits::RandomChoices && canAfford();
         ++Seed)
      if (const Trial *T = Runs.run({.Size = 2, .Seed = Seed, .Block = Shape}))
        return T;
    return nullptr;
  }

  /// With the shape that suits the kernel best.
  const Trial *firstTrial() {
    const Trial *Best = nullptr;
    for (const Witness::Extent &Shape : Shapes) {
      if (const Trial *T = firstTrial(Shape);
          T && (!Best || countMisfits(*T) < countMisfits(*Best)))
        Best = T;
      if (Best && countMisfits(*Best) == 0)
        break;
    }
    return Best;
  }

  /// Returns whether it reached more.
  bool include(const Trial *T) {
    if (!T)
      return false;
    Explored.push_back(T);
    // Sizes that overrun an array show little.
    if (llvm::any_of(llvm::make_second_range(T->Faults), [](const Fault &F) {
          return F.Kind == FaultKind::OutOfBounds;
        }))
      return false;
    bool IsNew = Unreached.anyCommon(T->Reached);
    Unreached.reset(T->Reached);
    HasReachedAny |= IsNew;
    return IsNew;
  }

  void explore(const Trial &First) {
    include(&First);
    auto Vary = [&](auto Change) {
      Choice C = First.Chosen;
      Change(C);
      return canAfford() && include(Runs.run(C));
    };
    if (Host.RoundsUp && !First.Chosen.Seed)
      Vary([](Choice &C) { C.Remainder = Choice::RoundedUp; });
    if (Host.HasRounds)
      Vary([](Choice &C) { C.IsLastRound = true; });
    // Such a loop provides for any size itself.
    if (First.HasUnevenLoop && Host.LaunchedAt && !First.Chosen.Seed)
      Vary([](Choice &C) { C.Remainder = Choice::All; });
    if (First.TestedData)
      for (Guess Contents :
           {Guess::Random, Guess::Zeros, Guess::Large, Guess::Negative})
        if (Contents == Guess::Random || Unreached.any())
          Vary([&](Choice &C) { C.Contents = Contents; });
    if (First.TestedData && raisesFlag())
      Vary([](Choice &C) { C.Contents = Guess::Sparse; });
    if (!First.HasChoices)
      return;
    if (Unreached.any())
      Vary([](Choice &C) { C.Size = 64; });
    for (uint32_t Seed = 1, Left = limits::RandomChoices;
         Left && isWorthSearching() && canAfford(); ++Seed)
      Left = Vary([&](Choice &C) {
        C.Seed = Seed;
        C.Contents = Seed % 2 ? Guess::Ones : Guess::Random;
      })
                 ? limits::RandomChoices
                 : Left - 1;
  }

  /// What matters then is that some threads raise it, and others do not.
  bool raisesFlag() const {
    return llvm::any_of(Kernel->Steps, [&](const Step &S) {
      return S.Does == Do::Store && S.MayWriteShared && !S.C &&
             S.B > Kernel->kernel().F->Parameters.size() &&
             S.B < Kernel->Constants.size() && Kernel->Constants[S.B].Number;
    });
  }

  /// Threads share more than has been seen, or nothing has been seen.
  bool isWorthSearching() const {
    return (Unreached.any() && !HasReachedAny) ||
           llvm::any_of(Unreached.set_bits(), [&](unsigned At) {
             const Step &S = Kernel->Steps[At];
             return S.Does == Do::Store ? S.MayWriteShared : S.Does != Do::Jump;
           });
  }

  /// A kernel that reads blockIdx may still be meant for one block.
  bool needsUnseenCaller(const Fault &F, const Trial &T) const {
    if (F.distance() != Distance::OtherBlock || !F.There)
      return false;
    bool IsCertain =
        Host.RoundsUp || (Host.LaunchedAt && F.Here.Does != F.There->Does);
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (F.Here.Block[Axis] != F.There->Block[Axis] && T.GridIsGuessed[Axis] &&
          !IsCertain)
        return true;
    return false;
  }

  const std::shared_ptr<const Code> &Kernel;
  Caller &Host;
  Trials Runs;
  std::vector<Witness::Extent> Shapes;
  std::vector<const Trial *> Explored;
  /// The writes and waits that no trial has run, and the loops around waits
  /// that none has run twice.
  llvm::BitVector Unreached;
  bool HasReachedAny = false;
};

} // namespace

SearchResult search(const std::shared_ptr<const Code> &Kernel, Caller &Host,
                    Replays &Earlier) {
  return Search(Kernel, Host, Earlier).run();
}

} // namespace cudatidy::kernel
