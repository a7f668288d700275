#include "kernel/detectors/Detectors.h"

namespace cudatidy::kernel {
namespace {

class UndefinedValueDetector : public Detector {
public:
  using Detector::Detector;

  void onUndefinedUse(const Origin &From, const Party &User) override {
    if (Found.contains(From.By.At))
      return;
    Fault F = BareFault{.Kind = FaultKind::AbsentLaneRead,
                        .Here = From.By,
                        .Mask = From.Mask,
                        .AbsentLane = From.Lane,
                        .NeedsMixedData = From.NeedsMixedData};
    if (From.Address)
      F = Run.faultAt(FaultKind::UninitializedRead, From.By, *From.Address,
                      From.Size);
    F.There = User;
    Found.emplace(From.By.At, F);
  }

  void onBlockEnd(const Doubts &Unsure) override {
    for (const auto &[At, F] : std::exchange(Found, {})) {
      bool MayBeWritten = Unsure.LastPhaseIsImplausible || hasOtherCause(F);
      if (F.Kind == FaultKind::AbsentLaneRead || !MayBeWritten)
        Run.add(F);
    }
  }

private:
  /// The write may come too late, or the read be out of bounds.
  bool hasOtherCause(const Fault &Read) const {
    return llvm::any_of(
        llvm::make_second_range(Run.Faults), [&](const Fault &F) {
          return F.Id == Read.Id && F.Kind != FaultKind::UninitializedRead;
        });
  }

  std::map<StepId, Fault> Found;
};

} // namespace

std::unique_ptr<Detector> detectUndefinedValues(RunState &Run) {
  return std::make_unique<UndefinedValueDetector>(Run);
}

} // namespace cudatidy::kernel
