// Stream capture: work is recorded, not run, and spreads to other streams by
// events.
#include "interpreter/Device.h"

namespace cudatidy::engine {

bool Device::isSure(const Capture &C) {
  return !C.MayHaveEnded && M.Algebra.Logic.implies(M.Now.Path, C.When);
}

const Capture *Device::captureOf(Value Handle) {
  const Capture *Found = llvm::find_if(M.Now.Captures, [&](const Capture &C) {
    return Handle.isTracked() && C.Handle == Handle && isSure(C);
  });
  return Found == M.Now.Captures.end() ? nullptr : Found;
}

bool Device::mayBeCaptured(StreamArgument S) {
  return S.Is.Kind != Stream::Legacy &&
         llvm::any_of(M.Now.Captures, [&](const Capture &C) {
           bool MayBeSame = C.Handle == S.Handle || !S.Is.Id || !C.On.Id;
           return (MayBeSame || C.MayHaveEnded) &&
                  M.Algebra.Logic.both(C.When, M.Now.Path) != Never;
         });
}

void Device::reportBreak(const Capture &C, CaptureBreak::Reasons Why, Site At,
                         llvm::StringRef Name) {
  // A test since the capture began may be what keeps the call out of it, as
  // with a buffer that is allocated on first use, in a warm-up run.
  if (M.Algebra.Logic.implies(C.When, M.Now.Path))
    M.tell(&Listener::onCaptureBreak, {Why, At, Name, C.Began});
}

void Device::reportIfCapturing(CaptureBreak::Reasons Why, Site At,
                               llvm::StringRef Name) {
  for (const Capture &C : M.Now.Captures) {
    bool Applies = Why == CaptureBreak::UsesLegacyStream
                       ? C.On.Kind == Stream::Blocking
                       : Why != CaptureBreak::UnsafeCall || !C.IsRelaxed;
    if (Applies && isSure(C))
      return reportBreak(C, Why, At, Name);
  }
}

void Device::doubtCaptures() {
  for (Capture &C : M.Now.Captures)
    C.MayHaveEnded = true;
}

void Device::beginCapture(StreamArgument S, bool IsRelaxed, Site At,
                          llvm::StringRef Name) {
  if (S.Is.Kind == Stream::Legacy)
    return M.tell(&Listener::onCaptureBreak,
                  {CaptureBreak::CapturesLegacyStream, At, Name, {}});
  RegionId Graph = M.allocate({.Kind = Space::Handle, .Origin = At}, {});
  M.Now.Captures.push_back({S.Handle, S.Is, At, Graph, M.Now.Path, IsRelaxed});
}

Value Device::endCapture(StreamArgument S) {
  const Capture *Ended = captureOf(S.Handle);
  RegionId Graph = Ended ? Ended->Graph : 0;
  llvm::erase_if(M.Now.Captures,
                 [&](const Capture &C) { return !Graph || C.Graph == Graph; });
  return Graph ? M.Blocks[Graph].Address : M.Algebra.fresh();
}

void Device::record(Value Event, StreamArgument S, Site At,
                    llvm::StringRef Name) {
  Event = M.resolve(Event);
  if (S.Is.Kind == Stream::Legacy)
    reportIfCapturing(CaptureBreak::UsesLegacyStream, At, Name);
  llvm::erase_if(M.Now.Captures,
                 [&](const Capture &C) { return C.Handle == Event; });
  if (const Capture *In = captureOf(S.Handle)) {
    Capture Joined = *In;
    Joined.Handle = Event;
    Joined.On = {};
    Joined.When = M.Now.Path;
    M.Now.Captures.push_back(Joined);
    // In a graph, the event may be recorded again by any launch.
    M.Blocks[event(Event)].Kind = Space::Unknown;
  } else {
    M.Now.Queued.record(event(Event), S.Is);
  }
}

void Device::streamWaits(StreamArgument S, Value Event) {
  const Capture *In = captureOf(M.resolve(Event));
  if (In && !captureOf(S.Handle)) {
    Capture Joined = *In;
    Joined.Handle = S.Handle;
    Joined.On = S.Is;
    Joined.When = M.Now.Path;
    M.Now.Captures.push_back(Joined);
  } else if (!In) {
    M.Now.Queued.streamWaits(S.Is, event(Event));
  }
}

} // namespace cudatidy::engine
