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
      Run.add({.Kind = FaultKind::DivergentBarrier,
               .Here = Inner.Is,
               .There = Elsewhere->Is,
               .BarriersArePaired = Inner.PartedAt == Elsewhere->PartedAt});
      return;
    }
    // Leaving a loop that others go on with is no early exit by design.
    for (const Waiter &Gone : Ended)
      if (Inner.PartedAt && shareLoop(Gone.Is.At, Inner.Is.At)) {
        Run.add({.Kind = FaultKind::SkippedBarrier,
                 .Here = Inner.Is,
                 .There = Gone.Is});
        return;
      }
  }

  void onMask(const Waiter &Lane, uint32_t Mask) override {
    if (!(Mask >> Lane.Is.Thread % WarpSize & 1) && !isPartedByData(Lane))
      Run.add(
          {.Kind = FaultKind::LaneOutsideMask, .Here = Lane.Is, .Mask = Mask});
  }

  void onStuckWarp(const Waiter &Lane, const Waiter &Absent, uint32_t Mask,
                   const Doubts &Unsure) override {
    if (!Unsure.UnknownSynchronization && !isPartedByData(Lane) &&
        !isPartedByData(Absent))
      Run.add({.Kind = FaultKind::LaneNeverArrives,
               .Here = Lane.Is,
               .There = Absent.Is,
               .Mask = Mask});
  }

private:
  static bool isPartedByData(const Waiter &W) {
    return (W.Control & Lost) ||
           ((W.Control & Guessed) && (W.Control & Varies));
  }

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
