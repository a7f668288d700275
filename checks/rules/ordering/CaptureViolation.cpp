#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class CaptureViolationCheck : public Check {
public:
  using Check::Check;

  void onCaptureBreak(const CaptureBreak &B, ProgramPoint &) override {
    std::string Name = B.Name.empty() ? "this launch" : callName(B.Name);
    auto Say = [&](llvm::StringRef What, llvm::StringRef Advice) {
      report(B.At, Name + What, B.Began ? causeOf(B.Began) : "")
          .note(B.Began, "the capture begins here")
          .advise(Advice);
    };
    switch (B.Why) {
    case CaptureBreak::WaitsForCapturedWork:
      return Say(" waits for work that is being captured and not run; it "
                 "fails, and so does the capture",
                 "wait after cudaGraphLaunch instead");
    case CaptureBreak::UnsafeCall:
      return Say(" is not allowed during stream capture; it fails, and so does "
                 "the capture",
                 "move it out of the capture, or both allocate and free in the "
                 "captured stream, with cudaMallocAsync and cudaFreeAsync");
    case CaptureBreak::UsesLegacyStream:
      return Say(
          " uses the default stream while a blocking stream is being captured; "
          "it fails, and so does the capture",
          "queue it on the captured stream, or move it out of the capture");
    case CaptureBreak::NotCapturable:
      return Say(" cannot be captured; it fails, and so does the capture",
                 "queue the host function with cudaLaunchHostFunc");
    case CaptureBreak::FreesOutsideBlock:
      return Say(
          " fails, because a captured free takes only a block that a graph "
          "allocated",
          "allocate it inside the capture too, or free it after the capture");
    case CaptureBreak::LeftOut:
      return Say(" goes to the default stream during a capture, so it runs "
                 "once, now, and never sees what the graph writes",
                 "queue it on the captured stream");
    case CaptureBreak::CapturesLegacyStream:
      return Say(" fails, because the legacy default stream cannot be captured",
                 "capture a stream from cudaStreamCreate");
    }
  }
};

} // namespace

const CheckDefinition checks::CaptureViolation = {
    {"cuda-capture-violation", Level::Bug,
     "A call is made that is not allowed while a stream is being captured."},
    create<CaptureViolationCheck>};

} // namespace cudatidy
