// Accesses, and the work that they belong to.
#include "interpreter/Device.h"
#include "interpreter/Footprint.h"

namespace cudatidy::engine {

static constexpr size_t MaxTouches = 48;

StreamArgument Device::stream(Value Handle, bool PerThread) {
  constexpr int64_t LegacyHandle = 1, PerThreadHandle = 2;
  Handle = M.resolve(Handle);
  if (Handle.is(0))
    Handle = Value::of(PerThread ? PerThreadHandle : LegacyHandle);
  if (Handle.is(LegacyHandle))
    return {Handle, Stream::legacy()};
  if (Handle.is(PerThreadHandle))
    return {Handle, Stream::perThread()};
  RegionId Id = M.Blocks.split(Handle).Region;
  Space Kind = M.Blocks[Id].Kind;
  if (!models::isStream(Kind))
    return {Handle, {}};
  return {
      Handle,
      {Kind == Space::BlockingStream ? Stream::Blocking : Stream::NonBlocking,
       Id}};
}

RegionId Device::event(Value Handle) {
  RegionId Id = M.Blocks.split(M.resolve(Handle)).Region;
  return M.Blocks[Id].Kind == Space::Event ? Id : 0;
}

Work &Device::begin(Work::Kinds Kind, llvm::StringRef Name, Site At,
                    StreamArgument On, const Launch *Launched) {
  if (On.Is.Kind == Stream::Legacy)
    reportIfCapturing(CaptureBreak::UsesLegacyStream, At, Name);
  Current = &AllWork.emplace_back(Work{Kind, Name, At, On.Is});
  SpellStream(*Current, On.Handle);
  CurrentStream = On;
  CurrentLaunch = Launched;
  Communicates = false;
  FirstAtom = M.Algebra.Logic.lastAtom();
  M.OnDevice = true;
  return *Current;
}

void Device::reportRaces(const Work &W) {
  for (const Timeline::Pending &P : M.Now.Queued.pending()) {
    // Benchmarks repeat one copy in many streams, and any order gives the same.
    bool WritesTheSame = W.Kind == P.What->Kind && W.Content.isTracked() &&
                         W.Content == P.What->Content;
    if (P.precedes(W.On.Id) || P.What->OnOldThrustOnly || WritesTheSame)
      continue;
    for (const Touch &Earlier : P.What->Touches)
      for (const Touch &Later : W.Touches)
        if (conflict(M.Algebra, Earlier, Later) &&
            Timeline::isRunning(M.Algebra, P, M.Now.Path))
          M.tell(&Listener::onRace,
                 {&M.Blocks[Later.Region], P.What, &Earlier, &W, &Later});
  }
}

void Device::finish() {
  Work &W = *std::exchange(Current, nullptr);
  M.OnDevice = false;
  CurrentLaunch = nullptr;
  if (Communicates) {
    W.Touches.clear();
    // It may be what orders this stream after another.
    M.Now.Queued.streamWaits(W.On, 0);
  }
  if (mayBeCaptured(CurrentStream)) {
    if (const Capture *C = captureOf(CurrentStream.Handle);
        C && Graphs[C->Graph].size() < MaxTouches)
      llvm::append_range(Graphs[C->Graph], W.Touches);
    return;
  }
  M.Now.Queued.enter(W.On);
  reportRaces(W);
  M.Now.Queued.add(&W, M.Now.Path);
}

void Device::add(Touch T, const Pointer &P) {
  T.IsWhole = T.Offset.is(0) && T.Stride == T.Width && T.Size.isTracked() &&
              T.Size == P.Size;
  auto IsSame = [&](const Touch &Old) {
    return Old.Region == T.Region && Old.Offset == T.Offset &&
           Old.Size == T.Size && Old.Writes == T.Writes &&
           Old.IsAtomic == T.IsAtomic;
  };
  auto IsAlike = [&](const Touch &Old) {
    return Old.Region == T.Region && Old.Writes == T.Writes;
  };
  constexpr int MaxAlike = 6;
  if (T.Region && !models::isPageable(P.Kind) &&
      llvm::none_of(Current->Touches, IsSame) &&
      llvm::count_if(Current->Touches, IsAlike) < MaxAlike &&
      Current->Touches.size() < MaxTouches)
    Current->Touches.push_back(T);
}

void Device::touch(const Pointer &P, Value Size, bool Writes, Site At) {
  Size = M.resolve(Size);
  if (!Size.is(0))
    add({.Region = P.Id,
         .Offset = P.Offset,
         .Size = Size,
         .Writes = Writes,
         .At = At},
        P);
}

void Device::accessOnDevice(const Use &U, Access &A) {
  const Pointer &P = A.Target;
  if (P.Kind == Space::Local || P.Kind == Space::Shared)
    return;
  Communicates |= U.IsSpin;
  Footprint Threads(M.Algebra, FirstAtom);
  A.Footprint = {P.Id,     P.Offset,   A.Size, 1,   1,
                 U.Writes, U.IsAtomic, false,  U.At};
  if (P.Id)
    Threads.spread(A.Footprint, M.path());
  if (P.Kind != Space::DynamicShared && U.Purpose == Access::Data)
    add(A.Footprint, P);
  A.Diverges = P.Kind == Space::Constant && Threads.diverges(P.Offset, ThreadX);
  A.During = Current;
  A.Launched = CurrentLaunch;
  M.tell(&Listener::onAccess, A);
}

void Device::accessOnHost(const Use &U, Access &A) {
  const Pointer &P = A.Target;
  bool IsShared = models::isPageLocked(P.Kind) || P.Kind == Space::Managed;
  if ((U.IsSpin || U.IsAtomic) && (IsShared || P.Kind == Space::Unknown))
    M.Now.Queued.hostWaitsForAll();
  if (!P.Block ||
      (!P.FreedAt && (models::isPageable(P.Kind) || P.Kind == Space::Unknown)))
    return;

  Touch Mine{.Region = P.Id,
             .Offset = P.Offset,
             .Size = A.Size,
             .Writes = U.Writes,
             .At = U.At};
  Mine.IsWhole = P.Offset.is(0) && A.Size.isTracked() && A.Size == P.Size;
  if (IsShared && !M.Now.Queued.pending().empty())
    Footprint(M.Algebra, 0).spreadOverLoop(Mine, M.Now.Path, M.Assumed);
  bool Raced = false;
  for (const Timeline::Pending &Queued :
       llvm::reverse(M.Now.Queued.pending())) {
    if (!IsShared || Raced)
      break;
    const Work &W = *Queued.What;
    const Touch *Theirs = llvm::find_if(W.Touches, [&](const Touch &T) {
      return conflict(M.Algebra, T, Mine);
    });
    bool IsBeside =
        P.Kind == Space::Managed && W.Kind == Work::Kernel && !A.BesideKernel;
    if ((Theirs == W.Touches.end() && !IsBeside) ||
        !Timeline::isRunning(M.Algebra, Queued, M.Now.Path))
      continue;
    Raced = Theirs != W.Touches.end();
    A.BesideKernel = Raced ? nullptr : &W;
    if (Raced)
      M.tell(&Listener::onRace, {P.Block, &W, Theirs, nullptr, &Mine, &A});
  }
  M.tell(&Listener::onAccess, A);
}

void Device::access(const Use &U) {
  RegionId Direct = M.Blocks.split(U.Address).Region;
  // Most accesses are to a function's own variables.
  if (Direct) {
    Space Kind = M.Blocks[Direct].Kind;
    if (M.OnDevice ? Kind == Space::Local || Kind == Space::Shared
                   : Kind == Space::Stack && M.object(Direct).Registered.is(0))
      return Modes.noteUse(Direct, Kind, Side::Host, U.At);
  }
  if (M.OnDevice && !Current)
    return;
  Condition Path = M.Now.Path;
  if (M.OnDevice && M.Algebra.hasChoice(U.Address))
    Path = Footprint(M.Algebra, FirstAtom).forFirstThreads(Path);
  M.forEachSpace(U.Address, Path, [&] {
    Access A{
        U.At, M.describe(U.Address), M.resolve(U.Size), U.Writes, U.Purpose,
        U.Via};
    if (A.Size.is(0))
      return;
    A.Target.Written = U.Written;
    if (U.Written)
      A.Target.Text = U.At.module().text(U.Written->Text);
    if (M.OnDevice)
      accessOnDevice(U, A);
    else
      accessOnHost(U, A);
  });
  if (Direct)
    Modes.noteUse(Direct, M.spaceAt({Direct, {}}),
                  M.OnDevice ? Side::Device : Side::Host, U.At);
}

void Device::waitForStream(StreamArgument S, Site At, llvm::StringRef Name) {
  if (const Capture *C = captureOf(S.Handle))
    reportBreak(*C, CaptureBreak::WaitsForCapturedWork, At, Name);
  else if (S.Is.Kind == Stream::Legacy)
    reportIfCapturing(CaptureBreak::UsesLegacyStream, At, Name);
  M.Now.Queued.hostWaitsForStream(S.Is);
}

void Device::waitForEvent(Value Event, Site At, llvm::StringRef Name) {
  if (const Capture *C = captureOf(M.resolve(Event)))
    reportBreak(*C, CaptureBreak::WaitsForCapturedWork, At, Name);
  M.Now.Queued.hostWaitsForEvent(event(Event));
}

} // namespace cudatidy::engine
