#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class SideStreamCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    Value On = L.OnStream.Raw;
    bool IsPooled = L.OnStream.Block && L.OnStream.Block->Allocator == Pool;
    // An extension keeps its side streams where they are hard to follow.
    if (!IsPooled &&
        (!UsesPool || On.isConstant() || models::isStream(L.OnStream.Kind)))
      return;
    for (RegionId Block : blocksOf(L, Now)) {
      const OpenTensor &T = *tensorIn(Block);
      Value Home = read(T, LifeField::Home, Now);
      if (Home.isTracked() && Home != On)
        InUse[Block] = {L.At, describeKernel(L)};
      if (IsPooled && !HasWaited && T.Life.is(0) && !T.StridesFrom.isConstant())
        reportOnce(L.At,
                   describeKernel(L) + " uses " + T.Name +
                       " on a side stream that does not wait for the current "
                       "one, so it races when the caller's work is still queued",
                   Now)
            .advise("record an at::cuda::CUDAEvent on the current stream, and "
                    "let it block the side stream");
    }
  }

private:
  static constexpr llvm::StringRef Pool = "getStreamFromPool";

  void startRun() override {
    InUse.clear();
    UsesPool = HasWaited = false;
  }

  void onOtherCall(const LibraryCall &C, ProgramPoint &) override {
    using enum models::Action;
    UsesPool |= C.Row->Name == Pool;
    if (llvm::is_contained(
            {WaitForStream, WaitForEvent, WaitForDevice, StreamWaitEvent},
            C.Row->Does)) {
      HasWaited = true;
      InUse.clear();
    }
  }

  void onNote(llvm::StringRef Kind, Site At, Arguments A,
              ProgramPoint &Now) override {
    auto It = Kind == "death" ? InUse.find(Now.describe(A[0].Raw).Id)
                              : InUse.end();
    if (It == InUse.end())
      return;
    const auto &[LaunchedAt, Kernel] = It->second;
    reportOnce(LaunchedAt,
               Kernel + " uses " + tensorIn(It->first)->Name +
                   " on a side stream, and the tensor dies with no wait; the "
                   "next tensor may be given its memory while the kernel runs",
               Now)
        .note(At, "it dies here")
        .advise("call record_stream on the tensor, with the side stream");
  }

  /// The launches on a side stream that nothing has waited for since.
  std::map<RegionId, std::pair<Site, std::string>> InUse;
  bool UsesPool = false, HasWaited = false;
};

} // namespace

const CheckDefinition checks::SideStream = {
    {"cuda-torch-side-stream", Level::Portability, "A tensor is used on a side stream with no wait before, or dies there with no record_stream."},
    create<SideStreamCheck>};

} // namespace cudatidy
