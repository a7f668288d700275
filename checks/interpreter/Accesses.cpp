#include "interpreter/Accesses.h"
#include "interpreter/Footprint.h"

namespace cudatidy::engine {

void Accesses::tell(const Access &A, Side By) {
  RegionId Block = A.Target.First;
  if (!Modes.note({Block, A.Target.Kind, By}))
    return M.tell(&Listener::onAccess, A);
  // The launch will be over by then.
  std::optional<Launch> Launched;
  if (A.Launched)
    (Launched = *A.Launched)->Passed = {};
  Modes.hold(Block, [this, Later = A, Launched]() mutable {
    Later.Launched = Launched ? &*Launched : nullptr;
    M.tell(&Listener::onAccess, Later);
  });
}

bool Accesses::isUnwritten(const Pointer &P) {
  if (!P.Id || P.Kind != Space::Device || !P.Block->MadeBy ||
      P.Block->Preexists)
    return false;
  const Object &O = M.object(P.Id);
  return !O.MayBeWritten && !O.IsLost && !O.HasEscaped;
}

void Accesses::onDevice(const Use &U, Access &A) {
  const Pointer &P = A.Target;
  if (P.Kind == Space::Local || P.Kind == Space::Shared)
    return;
  WorkQueue::InProgress &Running = Queue.current();
  Running.Communicates |= U.IsSpin;
  Footprint Threads(M.values(), Running.FirstAtom);
  A.Footprint = {P.Id,     P.Offset,   A.Size, 1,   1,
                 U.Writes, U.IsAtomic, false,  U.At};
  if (P.Id)
    Threads.spread(A.Footprint, M.path());
  A.ReadsUnwritten =
      (!U.Writes || U.IsAtomic) && !Running.MayBeCaptured && isUnwritten(P);
  A.IsCertain = (A.ReadsUnwritten || P.isUnset()) &&
                Running.What->Kind == Work::Kernel &&
                M.logic().implies(Running.QueuedOn,
                                  Threads.forFirstThreads(M.state().Path));
  if (U.Writes)
    M.regions().forEachTarget(P.Raw, [&](RegionId Id) {
      if (M.region(Id).MadeBy && !M.object(Id).MayBeWritten)
        M.edit(Id).MayBeWritten = true;
    });
  if (P.Kind != Space::DynamicShared && U.Purpose == Access::Data)
    Queue.add(A.Footprint, P);
  A.Diverges =
      P.Kind == Space::Constant && Threads.diverges(P.Offset, Running.ThreadX);
  A.During = Running.What;
  A.Launched = Running.Launched;
  tell(A, Side::Device);
}

void Accesses::findRace(Access &A) {
  const Pointer &P = A.Target;
  Touch Mine{.Region = P.Id,
             .Offset = P.Offset,
             .Size = A.Size,
             .Writes = A.Writes,
             .At = A.At};
  Mine.IsWhole = P.Offset.is(0) && A.Size.isTracked() && A.Size == P.Size;
  Footprint(M.values(), 0).spreadOverLoop(Mine, M.state().Path, M.loopTests());
  for (const Timeline::Pending &Queued :
       llvm::reverse(M.get<Timeline>().pending())) {
    const Work &W = *Queued.What;
    auto RunsWhere = [&](Condition C) {
      return C != Never && Queued.isRunning(M.logic(), M.state().Path) &&
             M.canHold(M.logic().both(C, Queued.Running));
    };
    for (const Touch &Theirs : W.Touches)
      if (RunsWhere(conflict(M.values(), Theirs, Mine))) {
        A.BesideKernel = nullptr;
        return M.tell(&Listener::onRace,
                      {P.Block, &W, &Theirs, nullptr, &Mine, &A});
      }
    if (P.Kind == Space::Managed && W.Kind == Work::Kernel && !A.BesideKernel &&
        Queued.isRunning(M.logic(), M.state().Path))
      A.BesideKernel = &W;
  }
}

void Accesses::onHost(const Use &U, Access &A) {
  const Pointer &P = A.Target;
  bool IsShared = models::isPageLocked(P.Kind) || P.Kind == Space::Managed;
  if ((U.IsSpin || U.IsAtomic) && (IsShared || P.Kind == Space::Unknown))
    M.get<Timeline>().hostWaitsForAll();
  if (!P.Block)
    return;
  // A library's own block on a side that is not known may be the device's.
  bool IsOfAnySide =
      P.Kind == Space::Unknown && P.Block->Owner == models::Family::Private;
  if (!P.FreedAt && !IsOfAnySide &&
      (models::isPageable(P.Kind) || P.Kind == Space::Unknown)) {
    Modes.note({P.First, P.Kind, Side::Host});
    return;
  }
  if (IsShared && !M.get<Timeline>().pending().empty())
    findRace(A);
  tell(A, Side::Host);
}

void Accesses::access(const Use &U) {
  // Most accesses are to a function's own variables.
  RegionId Direct = M.regions().split(U.Address).Region;
  Space Kind = M.region(Direct).Kind;
  WorkQueue::InProgress &Running = Queue.current();
  if (!M.isOnDevice() && Kind == Space::Stack &&
      M.object(Direct).Registered.is(0)) {
    Modes.note({Direct, Kind, Side::Host});
    return;
  }
  if (M.isOnDevice() && Kind == Space::Shared && !U.Writes &&
      !llvm::is_contained(Running.SharedVariables, Direct))
    Running.SharedVariables.push_back(Direct);
  if (M.isOnDevice() &&
      (Kind == Space::Local || Kind == Space::Shared || !Running.What))
    return;

  Condition Path = M.state().Path;
  if (M.isOnDevice() && M.values().hasChoice(U.Address))
    Path = Footprint(M.values(), Running.FirstAtom).forFirstThreads(Path);
  M.forEachSpace(U.Address, Path, [&] {
    Access A{U.At,
             M.describe(U.Address),
             M.resolve(U.Size),
             U.Writes,
             U.Purpose,
             U.Via,
             U.As};
    if (A.Size.is(0))
      return;
    A.Target.Written = U.Written;
    if (U.Written)
      A.Target.Text = U.At.module().text(U.Written->Text);
    if (M.isOnDevice())
      onDevice(U, A);
    else
      onHost(U, A);
  });
}

} // namespace cudatidy::engine
