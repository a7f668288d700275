#include "interpreter/WorkQueue.h"

namespace cudatidy::engine {

StreamArgument WorkQueue::stream(Value Handle, bool PerThread) {
  constexpr int64_t LegacyHandle = 1, PerThreadHandle = 2;
  Handle = M.resolve(Handle);
  if (Handle.is(0))
    Handle = Value::of(PerThread ? PerThreadHandle : LegacyHandle);
  if (Handle.is(LegacyHandle))
    return {Handle, Stream::legacy()};
  if (Handle.is(PerThreadHandle))
    return {Handle, Stream::perThread()};
  auto [Id, Offset] = M.regions().split(Handle);
  const Region &R = M.region(Id);
  if (!models::isStream(R.Kind) || !Offset.is(0))
    return {Handle, {}};
  return {
      Handle,
      {R.Kind == Space::BlockingStream ? Stream::Blocking : Stream::NonBlocking,
       Id,
       R.IsSummary    ? Stream::AnyCreated
       : R.AliasClass ? R.AliasClass
                      : Id}};
}

Stream WorkQueue::event(Value Handle) {
  auto [Id, Offset] = M.regions().split(M.resolve(Handle));
  const Region &R = M.region(Id);
  if (R.Kind != Space::Event || !Offset.is(0) || M.object(Id).IsInGraph)
    return {};
  return {Stream::Unknown, Id, R.AliasClass ? R.AliasClass : Id};
}

Work &WorkQueue::begin(Work::Kinds Kind, llvm::StringRef Name, Site At,
                       StreamArgument On, const Launch *Launched) {
  if (On.Is.Kind == Stream::Legacy)
    Capturing.reportIfCapturing(CaptureBreak::UsesLegacyStream, At, Name);
  Work &W = AllWork.emplace_back(
      Work{Kind, Name, At, On.Is, M.resolve(M.get<Devices>().current())});
  Spell(W, On.Handle);
  Current = {&W,
             On,
             Launched,
             M.logic().lastAtom(),
             M.state().Path,
             Capturing.mayCapture(On)};
  M.setOnDevice(true);
  return W;
}

void WorkQueue::add(Touch T, const Pointer &P) {
  if (!T.Region || models::isPageable(P.Kind))
    return;
  T.IsWhole = T.Offset.is(0) && T.Stride == T.Width && T.Size.isTracked() &&
              T.Size == P.Size;
  T.When = M.path();
  size_t Alike = 0;
  llvm::SmallVector<Touch, 2> &Touches = Current.What->Touches;
  for (Touch &Old : Touches) {
    if (Old.Region != T.Region || Old.Writes != T.Writes)
      continue;
    if (Old.Offset == T.Offset && Old.Size == T.Size &&
        Old.IsAtomic == T.IsAtomic) {
      if (M.logic().weight(Old.When) < limits::LoopTestWeight)
        Old.When = M.logic().either(Old.When, T.When);
      return;
    }
    ++Alike;
  }
  if (Alike < limits::TouchesAlike && Touches.size() < limits::TouchesInWork)
    Touches.push_back(T);
}

void WorkQueue::touch(const Pointer &P, Value Size, bool Writes, Site At) {
  Size = M.resolve(Size);
  if (!Size.is(0))
    add({.Region = P.Id,
         .Offset = P.Offset,
         .Size = Size,
         .Writes = Writes,
         .At = At},
        P);
}

void WorkQueue::reportRaces(const Work &W, bool IsOrdered) {
  for (const Timeline::Pending &P : M.get<Timeline>().pending()) {
    const Work &Before = *P.What;
    if ((IsOrdered && P.precedes(W.On)) || Before.OnOldThrustOnly ||
        W.writesTheSameAs(Before))
      continue;
    for (const Touch &Earlier : Before.Touches)
      for (const Touch &Later : W.Touches) {
        Condition Meet = conflict(M.values(), Earlier, Later);
        if (Meet == Never)
          continue;
        // Each device has its own copy of a variable.
        const Region &Block = M.region(Later.Region);
        if (Block.Variable && Block.Kind != Space::Managed &&
            W.Device != Before.Device)
          continue;
        if (P.isRunning(M.logic(), M.state().Path) &&
            M.canHold(M.logic().both(Meet, P.Running)))
          M.tell(&Listener::onRace, {&Block, &Before, &Earlier, &W, &Later});
      }
  }
}

void WorkQueue::noteBesideCaptures(const Work &W) {
  for (const Capture &C : M.get<Captures>().all())
    if (C.On.Kind == Stream::NonBlocking &&
        C.isSureOn(M.logic(), M.state().Path) &&
        M.logic().implies(C.When, M.state().Path))
      if (auto &Beside = Capturing[C.Graph].Beside;
          Beside.size() < limits::PendingWork)
        Beside.push_back(&W);
}

void WorkQueue::submit(const Work &W) {
  if (W.On.isDefault())
    noteBesideCaptures(W);
  M.get<Timeline>().enter(W.On);
  reportRaces(W, true);
  M.get<Timeline>().add(&W, M.state().Path);
}

void WorkQueue::finish() {
  InProgress Done = std::exchange(Current, {});
  Work &W = *Done.What;
  M.setOnDevice(false);
  if (Done.Communicates)
    W.Touches.clear();
  if (const Capture *C = Capturing.captureOf(Done.On.Handle)) {
    Graphs::Graph &Into = Capturing[C->Graph];
    Into.MayWait |= Done.Communicates;
    Into.Last = &W;
    if (Into.Touches.size() < limits::TouchesInWork)
      llvm::append_range(Into.Touches, W.Touches);
    return;
  }
  // It may be what orders this stream after another.
  if (Done.Communicates)
    M.get<Timeline>().streamWaits(W.On, {});
  if (Capturing.mayCapture(Done.On))
    return;
  if (M.get<Timeline>().isGrouping())
    M.get<Timeline>().addToGroup(&W);
  else
    submit(W);
}

void WorkQueue::finishUnordered() {
  M.setOnDevice(false);
  reportRaces(*std::exchange(Current, {}).What, false);
}

void WorkQueue::endGroup() {
  llvm::SmallVector<const Work *, 0> Group = M.get<Timeline>().endGroup();
  auto JoinStreams = [&] {
    for (const Work *W : Group)
      M.get<Timeline>().streamWaits(Group[0]->On, W->On);
    for (const Work *W : Group)
      M.get<Timeline>().streamWaits(W->On, Group[0]->On);
  };
  for (const Work *W : Group) {
    JoinStreams();
    submit(*W);
  }
  JoinStreams();
}

void WorkQueue::record(Value Event, StreamArgument S, Site At,
                       llvm::StringRef Name) {
  Event = M.resolve(Event);
  if (S.Is.Kind == Stream::Legacy)
    Capturing.reportIfCapturing(CaptureBreak::UsesLegacyStream, At, Name);
  M.get<Captures>().leave(Event);
  if (const Capture *In = Capturing.captureOf(S.Handle)) {
    Capturing.spread(*In, {Event, {}});
    if (RegionId Id = event(Event).Id)
      M.edit(Id).IsInGraph = true;
  } else {
    M.get<Timeline>().record(event(Event), S.Is);
  }
}

void WorkQueue::streamWaits(StreamArgument S, Value Event) {
  const Capture *OfEvent = Capturing.captureOf(M.resolve(Event));
  const Capture *OfStream = Capturing.captureOf(S.Handle);
  if (OfEvent && !OfStream)
    Capturing.spread(*OfEvent, S);
  else if (OfStream && !OfEvent)
    Capturing[OfStream->Graph].MayWait = true;
  else if (!OfEvent)
    M.get<Timeline>().streamWaits(S.Is, event(Event));
}

void WorkQueue::waitForStream(StreamArgument S, Site At, llvm::StringRef Name) {
  if (S.Is.Kind == Stream::Legacy)
    Capturing.reportIfCapturing(CaptureBreak::UsesLegacyStream, At, Name);
  else
    Capturing.reportIfCaptured(S.Handle, CaptureBreak::WaitsForCapturedWork, At,
                               Name);
  M.get<Timeline>().hostWaitsForStream(S.Is);
}

void WorkQueue::waitForEvent(Value Event, Site At, llvm::StringRef Name) {
  Capturing.reportIfCaptured(M.resolve(Event),
                             CaptureBreak::WaitsForCapturedWork, At, Name);
  M.get<Timeline>().hostWaitsForEvent(event(Event));
}

} // namespace cudatidy::engine
