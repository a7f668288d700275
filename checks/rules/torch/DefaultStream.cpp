#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class DefaultStreamCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

private:
  static constexpr llvm::StringRef Advice =
      "give it at::cuda::getCurrentCUDAStream(), from "
      "<ATen/cuda/CUDAContext.h>";

  static bool isDefault(const Pointer &Stream) {
    constexpr int64_t Legacy = 1, PerThread = 2;
    return Stream.Raw.is(0) || Stream.Raw.is(Legacy) ||
           Stream.Raw.is(PerThread);
  }

  void startRun() override { IsOrderedByHand = IsIdle = false; }

  void onWork(const TensorWork &W, ProgramPoint &Now) override {
    if (!isDefault(W.Stream)) {
      IsOrderedByHand = IsIdle = false;
      return;
    }
    bool IsOverOnReturn = W.Row && W.Row->Does == models::Action::Copy &&
                          !W.Row->has(models::Async);
    if (IsOrderedByHand || (IsIdle && IsOverOnReturn))
      return;
    Report Made = reportOnce(
        {W.At,
         W.Name + " runs on the default stream, so it races with " +
             "PyTorch's work on " + tensorIn(W.Blocks[0])->Name +
             " when it is called under torch.cuda.stream(...)",
         IsOverOnReturn ? "use cudaMemcpyAsync on "
                          "at::cuda::getCurrentCUDAStream(), and wait for that"
                        : Advice},
        Now);
    if (!W.Row)
      addStream(Made, W.At);
  }

  void onOtherCall(const LibraryCall &C, ProgramPoint &Now) override {
    using enum models::Action;
    const Pointer *On = C.find(models::Role::Stream);
    if (C.Row->Does == WaitForStream && On && isDefault(*On))
      return checkWait(C, Now);
    if (!llvm::is_contained(
            {WaitForDevice, WaitForStream, WaitForEvent, StreamWaitEvent},
            C.Row->Does))
      return;
    IsIdle = true;
    // The others are PyTorch's own, as in item().
    IsOrderedByHand |= !C.Row->has(models::NoStatus);
  }

  void checkWait(const LibraryCall &C, ProgramPoint &Now) {
    for (const Timeline::Pending &P : Now.get<Timeline>().pending())
      if (P.What->Kind == Work::Copy && !P.What->On.isDefault() &&
          !C.Row->has(models::NoStatus) &&
          Now.region(P.What->On.Id).Allocator == "getCurrentCUDAStream")
        reportOnce({C.At,
                    callName(C.Row->Name) +
                        " waits for the default stream, so " +
                        describe(*P.What) +
                        " may still be running when it is called under "
                        "torch.cuda.stream(...)",
                    Advice, P.What->At, "the copy is queued here"},
                   Now);
  }

  static void addStream(Report &Made, Site At) {
    const ir::Module &M = At.module();
    for (const ir::OpenLaunch &L : At.function().OpenLaunches) {
      if (L.Where != At.At->Where)
        continue;
      Made.insert(M.locate(L.End), llvm::Twine(L.HasSharedBytes ? "" : ", 0") +
                                       ", c10::cuda::getCurrentCUDAStream()");
      llvm::StringRef Has = M.text(L.Includes);
      if (!Has.contains("/CUDAStream.h") && !Has.contains("/CUDAGuard.h") &&
          !Has.contains("/CUDAContext.h"))
        Made.insert(M.locate(L.NextInclude),
                    llvm::Twine("#include <c10/cuda/CUDAStream.h>") +
                        (Has.ends_with("\r\n") ? "\r\n" : "\n"));
    }
  }

  /// Since the last work on another stream, the extension has ordered the
  /// streams itself, or the host has waited.
  bool IsOrderedByHand = false, IsIdle = false;
};

} // namespace

const CheckDefinition checks::DefaultStream = {
    {"cuda-torch-default-stream", Level::Portability,
     "Work on a tensor goes to the default stream, and not to PyTorch's "
     "current one."},
    create<DefaultStreamCheck>};

} // namespace cudatidy
