#include "interpreter/Graphs.h"

namespace cudatidy::engine {

const Capture *Graphs::captureOf(Value Handle) {
  return M.get<Captures>().find(M.logic(), M.state().Path, Handle);
}

bool Graphs::mayCapture(StreamArgument S) {
  return M.get<Captures>().mayHold(M.logic(), M.state().Path, S.Handle, S.Is);
}

void Graphs::report(const Capture &C, CaptureBreak::Reasons Why, Site At,
                    llvm::StringRef Name) {
  // A test since the capture began may be what keeps the call out of it, as
  // with a buffer that is allocated on first use, in a warm-up run.
  if (M.logic().implies(C.When, M.state().Path))
    M.tell(&Listener::onCaptureBreak, {Why, At, Name, C.Began});
}

void Graphs::reportIfCapturing(CaptureBreak::Reasons Why, Site At,
                               llvm::StringRef Name) {
  const Captures &Now = M.get<Captures>();
  for (const Capture &C : Now.all()) {
    // Each device has a default stream of its own.
    bool Applies = M.resolve(C.Device) == M.resolve(M.get<Devices>().current());
    if (Why == CaptureBreak::UsesLegacyStream)
      Applies &= C.On.Kind == Stream::Blocking;
    else if (Why == CaptureBreak::UnsafeCall)
      Applies =
          !C.IsRelaxed && !Captures::mayBeRelaxed(M.resolve(Now.threadMode()));
    if (Applies && C.isSureOn(M.logic(), M.state().Path))
      return report(C, Why, At, Name);
  }
}

bool Graphs::reportIfCaptured(Value Handle, CaptureBreak::Reasons Why, Site At,
                              llvm::StringRef Name) {
  const Capture *C = captureOf(Handle);
  if (C)
    report(*C, Why, At, Name);
  return C != nullptr;
}

void Graphs::begin(StreamArgument S, bool IsRelaxed, Site At,
                   llvm::StringRef Name) {
  if (S.Is.Kind == Stream::Legacy)
    return M.tell(&Listener::onCaptureBreak,
                  {CaptureBreak::CapturesLegacyStream, At, Name, {}});
  RegionId Made = create(At);
  Value Device = M.region(M.regions().split(S.Handle).Region).Device;
  M.get<Captures>().add(
      {S.Handle, S.Is, At, Made,
       Device.isTracked() ? Device : M.get<Devices>().current(), M.state().Path,
       IsRelaxed});
}

/// Work that reads what the graph writes was meant to be a part of it.
void Graphs::reportLeftOut(const Capture &C) {
  const Graph &Made = Recorded[C.Graph];
  for (const Work *W : Made.Beside)
    for (const Touch &Outside : W->Touches)
      for (const Touch &Inside : Made.Touches)
        if (W->Kind != Work::Copy && !Outside.Writes && Inside.Writes &&
            M.canHold(conflict(M.values(), Outside, Inside)))
          return M.tell(&Listener::onCaptureBreak,
                        {CaptureBreak::LeftOut, W->At, W->Name, C.Began});
}

RegionId Graphs::end(StreamArgument S) {
  const Capture *Ended = captureOf(S.Handle);
  if (Ended)
    reportLeftOut(*Ended);
  RegionId Made = Ended ? Ended->Graph : 0;
  M.get<Captures>().end(Made);
  return Made;
}

void Graphs::spread(Capture From, StreamArgument To) {
  From.Handle = To.Handle;
  From.On = To.Is;
  From.When = M.state().Path;
  if (Value Device = M.region(M.regions().split(To.Handle).Region).Device;
      Device.isTracked())
    From.Device = Device;
  M.get<Captures>().add(From);
}

} // namespace cudatidy::engine
