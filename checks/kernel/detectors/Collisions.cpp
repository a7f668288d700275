// Updates at indices from data. Those may all differ, unless there are more
// updates than elements.
#include "kernel/detectors/Detectors.h"

namespace cudatidy::kernel {
namespace {

class CollisionDetector : public Detector {
public:
  using Detector::Detector;

  void onAccess(const Access &A) override {
    const Object &O = Run.Objects[A.Address.Object];
    if (!A.Address.has(Data) || A.Address.has(Lost | Constrained | Chosen) ||
        (A.Control & Guessed) || A.MayBeLocked || !O.Size || O.HasChosenSize ||
        !A.Size || (O.In != Space::Shared && O.In != Space::Global))
      return;
    if (A.By.Does == AccessKind::Read)
      LastRead = A;
    if (A.By.Does != AccessKind::Write || !A.Value.has(Data) ||
        LastRead.By.Thread != A.By.Thread ||
        LastRead.Address.name() != A.Address.name())
      return;

    Updates &Seen = BySteps[A.By.At];
    auto Collides = [&](const Access &Other) {
      if (Other.Address.Number != A.Address.Number || Seen.Example)
        return;
      Seen.Example =
          Run.faultAt(FaultKind::Race, LastRead.By, A.Address, A.Size);
      Seen.Example->There = Other.By;
    };
    if (!A.Address.has(Scattered)) {
      // Data picks a row for the whole block.
      const Access &First = FirstOfRun.try_emplace(A.By.At, A).first->second;
      if (O.In == Space::Global && First.By.Block != A.By.Block &&
          First.Address.anchor() == A.Address.anchor())
        Collides(First);

    } else if (Seen.When && Seen.Last.By.Thread != A.By.Thread) {
      // Each thread has a part of its own, or they take turns.
      Seen.AreApart |= Seen.Last.Address.anchor() != A.Address.anchor() ||
                       Run.Ordering.precedes(Seen.Last.By.Thread, Seen.When,
                                             true, A.By.Thread);
      Collides(Seen.Last);
    }
    Seen.Last = A;
    Seen.When = Run.Now;
    Seen.Places.insert(A.Address.name() >> 1);
  }

  void onBarrier(llvm::ArrayRef<Waiter>, llvm::ArrayRef<Waiter>,
                 const Doubts &Unsure) override {
    onBlockEnd(Unsure);
  }

  void onBlockEnd(const Doubts &Unsure) override {
    for (const auto &[At, Seen] : std::exchange(BySteps, {}))
      if (Seen.Example && !Seen.AreApart && !Unsure.UnknownSynchronization &&
          !Unsure.UsedFence && !Unsure.LastPhaseIsImplausible &&
          isCrowded(*Seen.Example, Seen.Places.size()))
        Run.add(*Seen.Example);
  }

private:
  struct Updates {
    Access Last;
    Time When = 0;
    /// The names of the addresses, less a bit that the set keeps for itself.
    llvm::DenseSet<uint64_t> Places;
    bool AreApart = false;
    std::optional<Fault> Example;
  };

  bool isCrowded(const Fault &F, uint64_t InBlock) const {
    const Geometry &Shape = Run.Shape;
    uint64_t Blocks = 1;
    // Other blocks along x do as this one does, but the last may do less.
    if (F.Memory.In == Space::Global && !Shape.GridIsGuessed[0] &&
        Run.Kernel.ReadsGrid[3])
      Blocks = std::max(Shape.Grid[0] - 1, 1U);
    return InBlock * Blocks > uint64_t(F.Memory.Size.value_or(0)) / F.Size;
  }

  Access LastRead;
  std::map<StepId, Access> FirstOfRun;
  std::map<StepId, Updates> BySteps;
};

} // namespace

std::unique_ptr<Detector> detectCollisions(RunState &Run) {
  return std::make_unique<CollisionDetector>(Run);
}

} // namespace cudatidy::kernel
