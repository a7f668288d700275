#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class DeviceGuardCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    llvm::SmallVector<RegionId> Blocks = blocksOf(L, Now);
    const RegionId *Block = llvm::find_if(Blocks, [&](RegionId Id) {
      return !tensorIn(Id)->DeviceIndex.isConstant();
    });
    if (Block == Blocks.end() || MindsDevices || !beganAtInterface(L.At))
      return;
    const std::string &Name = tensorIn(*Block)->Name;
    std::string Failure = ", so it fails when " + Name +
                          " is on cuda:1 while cuda:0 is current";
    if (read(ThreadField::Guards, Now).is(0))
      reportOnce(L.At,
                 describeKernel(L) + " is launched with no device guard" +
                     Failure,
                 Now)
          .advise("begin the function with `const at::cuda::OptionalCUDAGuard "
                  "guard(at::device_of(tensor));`, from "
                  "<c10/cuda/CUDAGuard.h>");
    else if (read(ThreadField::HasUnguardedStream, Now).is(1) &&
             models::isStream(L.OnStream.Kind))
      reportOnce(L.At,
                 describeKernel(L) +
                     " is given a stream that was taken before the device "
                     "guard" +
                     Failure,
                 Now)
          .note(StreamTakenAt, "this is the stream of the former device")
          .advise("take the stream after the guard");
  }

private:
  void startRun() override { MindsDevices = false; }

  void onNote(llvm::StringRef Kind, Site At, Arguments,
              ProgramPoint &) override {
    if (Kind == "current_stream")
      StreamTakenAt = At;
  }

  void onOtherCall(const LibraryCall &C, ProgramPoint &) override {
    MindsDevices |= C.Row->Does == models::Action::SetDevice ||
                    C.Row->Does == models::Action::GetDevice;
  }

  /// A lambda or a member has a caller that may hold the guard, and autograd
  /// sets the device before it calls `backward`.
  static bool beganAtInterface(Site At) {
    while (At.In->Caller)
      At = At.In->Caller;
    auto IsThis = [&](const ir::Parameter &P) {
      return At.module().text(P.Name) == "this";
    };
    return llvm::none_of(At.function().Parameters, IsThis) &&
           !(At.function().Class &&
             At.module().text(At.function().Name).ends_with("::backward"));
  }

  bool MindsDevices = false;
  Site StreamTakenAt;
};

} // namespace

const CheckDefinition checks::DeviceGuard = {
    {"cuda-torch-device-guard", Level::Portability, "A kernel is launched on the current GPU, which need not be the one that holds its tensors."},
    create<DeviceGuardCheck>};

} // namespace cudatidy
