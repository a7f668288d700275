#include "kernel/detectors/Detectors.h"

namespace cudatidy::kernel {
namespace {

class DivergenceDetector : public Detector {
public:
  using Detector::Detector;

  void onBarrier(llvm::ArrayRef<Waiter> Arrived, llvm::ArrayRef<Waiter> Ended,
                 const Doubts &Unsure) override {
    if (Unsure.UnknownSynchronization)
      return;
    // The one under the innermost branch is the one out of place.
    const Waiter &Inner = *llvm::max_element(Arrived, [](const Waiter &A,
                                                         const Waiter &B) {
      return std::pair(A.PartedAt, B.Is.At) < std::pair(B.PartedAt, A.Is.At);
    });
    const auto *Elsewhere = llvm::find_if(
        Arrived, [&](const Waiter &W) { return W.Is.At != Inner.Is.At; });
    if (Elsewhere != Arrived.end()) {
      Run.add(
          BareFault{.Kind = FaultKind::DivergentBarrier,
                    .Here = Inner.Is,
                    .There = Elsewhere->Is,
                    .BarriersArePaired = Inner.PartedAt == Elsewhere->PartedAt,
                    .NeedsMixedData = partsByInput(Inner.Control)});
      return;
    }
    // Leaving a loop that others go on with is no early exit by design.
    for (const Waiter &Gone : Ended)
      if (Inner.PartedAt && shareLoop(Gone.Is.At, Inner.Is.At)) {
        Run.add(BareFault{.Kind = FaultKind::SkippedBarrier,
                          .Here = Inner.Is,
                          .There = Gone.Is,
                          .NeedsMixedData = partsByInput(Inner.Control)});
        return;
      }
  }

  void onMissingThread(const Waiter &First, const Party &Gone) override {
    Run.add(BareFault{.Kind = FaultKind::MissingThread,
                      .Here = First.Is,
                      .There = Party{First.Is.At, Gone.Thread, Gone.Block}});
  }

  void onMask(const Waiter &Lane, uint32_t Mask) override {
    if (!(Mask >> Lane.Is.Thread % WarpSize & 1) &&
        !partsByChance(Lane.Control) && !partsByInput(Lane.Control))
      Run.add(BareFault{
          .Kind = FaultKind::LaneOutsideMask, .Here = Lane.Is, .Mask = Mask});
  }

  void onStuckWarp(const Waiter &Lane, const Waiter &Absent, uint32_t Mask,
                   const Doubts &Unsure) override {
    if (!Unsure.UnknownSynchronization && !partsByChance(Lane.Control) &&
        !partsByChance(Absent.Control))
      Run.add(BareFault{.Kind = FaultKind::LaneNeverArrives,
                        .Here = Lane.Is,
                        .There = Absent.Is,
                        .Mask = Mask,
                        .NeedsMixedData = partsByInput(Lane.Control)});
  }

private:
  bool shareLoop(StepId A, StepId B) const {
    return llvm::any_of(Run.Kernel.Loops, [&](const Loop &L) {
      return L.Head < std::min(A, B) && std::max(A, B) < L.Repeat;
    });
  }
};

} // namespace

std::unique_ptr<Detector> detectDivergence(RunState &Run) {
  return std::make_unique<DivergenceDetector>(Run);
}

} // namespace cudatidy::kernel
