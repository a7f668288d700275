#include "kernel/detectors/Detectors.h"

namespace cudatidy::kernel {
namespace {

class AddressDetector : public Detector {
public:
  using Detector::Detector;

  void onAccess(const Access &A) override {
    // What each thread's data lets through is the data's business.
    bool IsGuardedByData =
        (A.Control & Lost) || ((A.Control & Guessed) && (A.Control & Varies));
    if (A.Address.has(Guessed) || !A.Address.Object ||
        A.Timing == Access::Delivered)
      return;
    if (A.Address.has(Wrapped) && A.Address.Excess > 0) {
      Fault F = faultAt(FaultKind::IndexOverflow, A);
      F.There = Party{A.WrappedAt, A.By.Thread, A.By.Block};
      Run.add(F);
    } else if (!IsGuardedByData) {
      checkBounds(A);
      checkAlignment(A);
    }
  }

  void onWrappedTest(const Party &By, StepId WrappedAt) override {
    Run.add(BareFault{.Kind = FaultKind::IndexOverflow,
                      .Here = By,
                      .There = Party{WrappedAt, By.Thread, By.Block}});
  }

private:
  Fault faultAt(FaultKind Kind, const Access &A) const {
    return Run.faultAt(Kind, A.By, A.Address, A.Size);
  }

  void checkBounds(const Access &A) {
    const Object &O = Run.Objects[A.Address.Object];
    int64_t Offset = Run.Objects.offsetOf(A.Address);
    if (!O.Size || (Offset >= 0 && Offset <= *O.Size - A.Size))
      return;
    auto Known = Run.Faults.find({FaultKind::OutOfBounds, A.By.At, 0});
    Fault &F = Known == Run.Faults.end()
                   ? Run.add(faultAt(FaultKind::OutOfBounds, A))
                   : Known->second;
    F.Overshoot =
        std::max(F.Overshoot, Offset < 0 ? -(Offset + 1) : Offset - *O.Size);
    // The run shows that the chosen size is too large, and no more.
    if (A.Address.has(Chosen) && !O.HasChosenSize)
      F.Offset.reset();
  }

  void checkAlignment(const Access &A) {
    if (A.Alignment <= 1 || A.Address.has(Chosen | Packed))
      return;
    const Object &O = Run.Objects[A.Address.Object];
    int64_t Remainder = Run.Objects.offsetOf(A.Address) % A.Alignment;
    // Wherever an object begins, two addresses that differ cannot both be
    // aligned.
    bool IsWrong = Remainder != 0;
    if (!O.IsAligned)
      IsWrong =
          FirstRemainders.try_emplace({A.By.At, A.Address.Object}, Remainder)
              .first->second != Remainder;
    if (!IsWrong || Run.Faults.contains({FaultKind::Misaligned, A.By.At, 0}))
      return;
    Run.add(faultAt(FaultKind::Misaligned, A)).Alignment = A.Alignment;
  }

  llvm::DenseMap<std::pair<StepId, unsigned>, int64_t> FirstRemainders;
};

} // namespace

std::unique_ptr<Detector> detectBadAddresses(RunState &Run) {
  return std::make_unique<AddressDetector>(Run);
}

} // namespace cudatidy::kernel
