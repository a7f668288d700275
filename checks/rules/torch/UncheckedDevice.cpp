#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class UncheckedDeviceCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onAccess(const Access &A, ProgramPoint &Now) override {
    const OpenTensor *T = tensorIn(A.Target.Id);
    if (!T || A.Target.Kind != Space::Unknown || !T->Life.is(0))
      return;
    bool IsOnDevice = A.During != nullptr;
    Uses &Seen = UsesOf[A.Target.Id];
    Condition &Here = IsOnDevice ? Seen.OnDevice : Seen.OnHost;
    if (Here != Never)
      return;
    Here = Now.path();
    if (!isUntested(*T, Now))
      return;
    Site At = placeOf(A);
    std::string Detail = "the pointer of " + T->Name + " is taken here";
    if (Seen.OnDevice != Never && Seen.OnHost != Never) {
      if (Now.canHold(Now.values().Logic.both(Seen.OnDevice, Seen.OnHost)))
        reportOnce({At,
                    T->Name +
                        " is used both by the host and by the device, so it "
                        "fails for any tensor that is not in pinned memory",
                    "give the host a copy from cpu(), and check is_cuda() with "
                    "TORCH_CHECK",
                    T->At, Detail},
                   Now);
    } else if (Exported.contains(outermost(At).In->Code) && standsOut(Now)) {
      reportOnce({At,
                  (IsOnDevice ? describe(*A.During) : "the host") + " uses " +
                      T->Name +
                      ", whose device nothing checks, so it crashes for a "
                      "tensor on the " +
                      (IsOnDevice ? "CPU" : "GPU"),
                  IsOnDevice ? "check is_cuda() with TORCH_CHECK"
                             : "check is_cpu() with TORCH_CHECK",
                  T->At, Detail},
                 Now);
    }
  }

private:
  /// The path of the first use on each side.
  struct Uses {
    Condition OnHost = Never, OnDevice = Never;
  };

  void startRun() override { UsesOf.clear(); }

  void onNote(llvm::StringRef Kind, Site, Arguments A,
              ProgramPoint &Now) override {
    if (Kind == "export")
      if (const Region *Function = Now.describe(A[0].Raw).Block)
        Exported.insert(Function->Code);
  }

  /// Where one argument is tested, the others are taken to go with it, unless
  /// nearly all are tested.
  bool standsOut(ProgramPoint &Now) const {
    unsigned Tested = 0, Untested = 0;
    for (const auto &[Block, T] : tensors())
      if (T.Life.is(0))
        ++(isUntested(T, Now) ? Untested : Tested);
    return Tested == 0 || Tested >= 2 * Untested;
  }

  static bool isUntested(const OpenTensor &T, ProgramPoint &Now) {
    constexpr int64_t Cpu = 0, Cuda = 1;
    Values &V = Now.values();
    return T.PlacedBy.isConstant() && !T.PlacedBy.is(0) &&
           llvm::all_of(std::array{Cpu, Cuda}, [&](int64_t Kind) {
             return Now.canHold(V.equal(T.DeviceKind, Value::of(Kind)));
           });
  }

  std::map<RegionId, Uses> UsesOf;
  /// A module's definition is run before the functions that it names.
  std::set<const Routine *> Exported;
};

} // namespace

const CheckDefinition checks::UncheckedDevice = {
    {"cuda-torch-unchecked-device", Level::Portability,
     "A function that Python calls uses a tensor's memory, and never checks "
     "which side it is on."},
    create<UncheckedDeviceCheck>};

} // namespace cudatidy
