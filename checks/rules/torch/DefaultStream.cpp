#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class DefaultStreamCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    if (L.OnStream.Raw.is(0))
      check(L.At, describeKernel(L), blocksOf(L, Now), Now);
  }

private:
  void startRun() override { HasWaited = false; }

  void onOtherCall(const LibraryCall &C, ProgramPoint &Now) override {
    using enum models::Action;
    const Pointer *On = C.find(models::Role::Stream);
    bool IsOnDefault = !On || On->Raw.is(0);
    if (C.Row->Does == WaitForDevice || C.Row->Does == StreamWaitEvent ||
        (C.Row->Does == WaitForStream && !IsOnDefault &&
         !C.Row->has(models::NoStatus)))
      HasWaited = true;
    if ((C.Row->Does == Copy || C.Row->Does == Fill) && IsOnDefault)
      for (const Pointer &P : C.Arguments)
        if (!models::isPageable(P.Kind))
          check(C.At, callName(C.Row->Name), blocksOf(P.Raw, Now), Now);
  }

  void check(Site At, const std::string &Work, llvm::ArrayRef<RegionId> Blocks,
             ProgramPoint &Now) {
    if (Blocks.empty() || HasWaited)
      return;
    reportOnce(At,
               Work + " runs on the default stream, so it races with " +
                   "PyTorch's work on " + tensorIn(Blocks[0])->Name +
                   " when it is called under torch.cuda.stream(...)",
               Now)
        .advise("give it at::cuda::getCurrentCUDAStream(), from "
                "<ATen/cuda/CUDAContext.h>");
  }

  /// The extension orders the streams by hand.
  bool HasWaited = false;
};

} // namespace

const CheckDefinition checks::DefaultStream = {
    {"cuda-torch-default-stream", Level::Portability, "Work on a tensor goes to the default stream, and not to PyTorch's current one."},
    create<DefaultStreamCheck>};

} // namespace cudatidy
