#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class DeviceGuardCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

private:
  void startRun() override { HasSetDevice = false; }

  void onNote(llvm::StringRef Kind, Site At, Arguments,
              ProgramPoint &) override {
    if (Kind == "current_stream")
      StreamTakenAt = At;
  }

  void onOtherCall(const LibraryCall &C, ProgramPoint &) override {
    HasSetDevice |= C.Row->Does == models::Action::SetDevice &&
                    !C.Arguments.empty() && !C.Arguments[0].Raw.isConstant();
  }

  void onWork(const TensorWork &W, ProgramPoint &Now) override {
    // A copy finds the GPU from its pointers.
    if (HasSetDevice || (W.Row && W.Row->Does != models::Action::Compute) ||
        !beganAtInterface(W.At))
      return;
    const OpenTensor *Anywhere = nullptr, *OnCurrent = nullptr;
    for (RegionId Block : llvm::reverse(W.Blocks))
      if (const OpenTensor *T = tensorIn(Block);
          T->PlacedBy.is(CurrentWithNoGuard))
        OnCurrent = T;
      else if (mayBeElsewhere(*T, Now))
        Anywhere = T;
    if (!Anywhere)
      return;
    std::string Failure = ", so it fails when " + Anywhere->Name +
                          " is on cuda:1 while cuda:0 is current";
    if (read(ThreadField::Guards, Now).is(0)) {
      Report Made =
          reportOnce({W.At, W.Name + " runs with no device guard" + Failure,
                      "begin the function with `const c10::OptionalDeviceGuard "
                      "guard(at::device_of(tensor));`"},
                     Now);
      addGuard(Made, W);
    } else if (read(ThreadField::HasUnguardedStream, Now).is(1) &&
               models::isStream(W.Stream.Kind)) {
      reportOnce(
          {W.At,
           W.Name +
               " is given a stream that was taken before the device guard" +
               Failure,
           "take the stream after the guard", StreamTakenAt,
           "this is the stream of the former device"},
          Now);
    } else if (OnCurrent) {
      reportOnce(
          {W.At,
           W.Name + " is given " + OnCurrent->Name +
               ", which was made on the current GPU before the device guard" +
               Failure,
           "make it after the guard, or with the options of an argument",
           OnCurrent->At,
           "the pointer of " + OnCurrent->Name + " is taken here"},
          Now);
    }
  }

  static bool mayBeElsewhere(const OpenTensor &T, ProgramPoint &Now) {
    Values &V = Now.values();
    Value Current = Now.get<Devices>().current();
    return !T.DeviceIndex.isConstant() && !T.PlacedBy.is(CurrentUnderGuard) &&
           (!Current.isTracked() ||
            V.decide(V.equal(T.DeviceIndex, Current), Now.path()) != true);
  }

  /// A lambda or a member has a caller that may hold the guard, and autograd
  /// sets the device before it calls `backward`.
  static bool beganAtInterface(Site At) {
    At = outermost(At);
    return !hasParameter(At, "this") &&
           !(At.function().Class &&
             At.module().text(At.function().Name).ends_with("::backward"));
  }

  static bool hasParameter(Site In, llvm::StringRef Name) {
    return llvm::any_of(In.function().Parameters, [&](const ir::Parameter &P) {
      return P.Name && In.module().text(P.Name) == Name;
    });
  }

  /// The guard goes into the function where the run began, so that it comes
  /// before any stream is taken. This kind accepts a tensor on the CPU too.
  void addGuard(Report &Made, const TensorWork &W) {
    Site Entry = outermost(W.At);
    const ir::Function &F = Entry.function();
    for (RegionId Block : W.Blocks) {
      Value Number = tensorIn(Block)->PlacedBy;
      if (!Number.isConstant() || Number.Constant < 1 || F.Statements.empty() ||
          !F.Statements[0].Begin.Line)
        continue;
      llvm::StringRef Name =
          Entry.module().text(F.Parameters[Number.Constant - 1].Name);
      if (Made && Guarded.insert(Entry.module().locate(F.Where)).second)
        Made.insertBefore(
            Entry.module(), F.Statements[0],
            "const c10::OptionalDeviceGuard device_guard(at::device_of(" +
                Name + "));");
      return;
    }
  }

  bool HasSetDevice = false;
  Site StreamTakenAt;
  /// The functions that a fix gives a guard.
  std::set<Location> Guarded;
};

} // namespace

const CheckDefinition checks::DeviceGuard = {
    {"cuda-torch-device-guard", Level::Portability,
     "A kernel is launched on the current GPU, which need not be the one that "
     "holds its tensors."},
    create<DeviceGuardCheck>};

} // namespace cudatidy
