#include "state/streams/Timeline.h"

namespace cudatidy::engine {

/// The oldest work beyond this is forgotten.
static constexpr size_t MaxPending = 64;

/// Whether A is sure to use the first byte of B.
static bool coversStart(Values &V, const Touch &A, const Touch &B) {
  if (A.IsWhole)
    return true;
  if (!A.Offset.isTracked() || !B.Offset.isTracked())
    return false;
  Value Into = V.subtract(B.Offset, A.Offset);
  if (Into.is(0))
    return true;
  if (!A.Size.isTracked() ||
      (!V.isNotNegative(Into) && !V.isUsuallyPositive(Into)) ||
      !V.isUsuallyPositive(V.subtract(A.Size, Into)))
    return false;
  // A size that is not known is taken to be large, but not to reach far.
  constexpr int64_t Near = 256;
  if (Into.isConstant() && !A.Size.isConstant() && Into.Constant > Near)
    return false;
  return V.stride(Into) % A.Stride == 0 &&
         (Into.Constant % A.Stride + A.Stride) % A.Stride < A.Width;
}

bool conflict(Values &V, const Touch &A, const Touch &B) {
  return A.Region == B.Region && (A.Writes || B.Writes) &&
         !(A.IsAtomic && B.IsAtomic) &&
         (coversStart(V, A, B) || coversStart(V, B, A));
}

bool Timeline::Pending::precedes(RegionId Id) const {
  return PrecedesAll ||
         llvm::any_of(Precedes, [&](Stream S) { return S.Id == Id; });
}

std::vector<Timeline::Pending> &Timeline::edit() {
  if (!Items || Items.use_count() > 1)
    Items = std::make_shared<std::vector<Pending>>(pending().vec());
  return *Items;
}

template <typename Test>
void Timeline::orderBefore(Stream Later, Test IsEarlier) {
  for (size_t I = 0; I < pending().size(); ++I) {
    if (pending()[I].precedes(Later.Id) || !IsEarlier(pending()[I]))
      continue;
    if (Later.Id)
      edit()[I].Precedes.push_back(Later);
    else
      edit()[I].PrecedesAll = true;
  }
}

void Timeline::enter(Stream S) {
  orderBefore(S, [&](const Pending &P) {
    if (S.Kind == Stream::Legacy)
      return llvm::any_of(
          P.Precedes, [](Stream In) { return In.Kind == Stream::Blocking; });
    if (S.Kind == Stream::Blocking)
      return P.precedes(Stream::LegacyId);
    return S.Kind == Stream::Unknown;
  });
}

void Timeline::add(const Work *W, Condition Path) {
  std::vector<Pending> &All = edit();
  if (All.size() >= MaxPending)
    All.erase(All.begin());
  All.push_back({W, Path, Path, false, W->On.Kind == Stream::Unknown, {W->On}});
}

void Timeline::record(RegionId Event, Stream S) {
  enter(S);
  Stream Mark{Stream::Unknown, Event};
  // The event now stands for this place only.
  if (Event)
    for (size_t I = 0; I < pending().size(); ++I)
      if (llvm::is_contained(pending()[I].Precedes, Mark))
        llvm::erase(edit()[I].Precedes, Mark);
  orderBefore(Mark, [&](const Pending &P) { return P.precedes(S.Id); });
}

void Timeline::streamWaits(Stream S, RegionId Event) {
  enter(S);
  orderBefore(S, [&](const Pending &P) { return !Event || P.precedes(Event); });
}

void Timeline::finish(RegionId Id) {
  auto IsDone = [&](const Pending &P) { return !Id || P.precedes(Id); };
  if (llvm::any_of(pending(), IsDone))
    llvm::erase_if(edit(), IsDone);
}

void Timeline::hostWaitsForStream(Stream S) {
  if (S.Kind == Stream::Legacy)
    enter(S);
  finish(S.Id);
}

void Timeline::hostWaitsForEvent(RegionId Event) { finish(Event); }

// Two tests that look unrelated may be the same one in disguise. So the work
// counts only if getting here proves that it runs, or if it is never waited for
// and queuing it proves that the program gets here.
bool Timeline::isRunning(Values &V, const Pending &P, Condition Path) {
  return V.Logic.implies(Path, P.Running) ||
         (!P.WaitedOnSomePath && V.Logic.implies(P.Running, Path));
}

void Timeline::join(Conditions &Logic, Condition MyPath, const Timeline &Other,
                    Condition OtherPath) {
  if (Items == Other.Items)
    return;
  auto OnlyOn = [&](Pending &P, Condition Here, Condition There) {
    P.Running = Logic.both(P.Running, Here);
    P.WaitedOnSomePath |= Logic.both(P.Queued, There) != Never;
  };
  std::vector<Pending> Theirs = Other.pending().vec();
  std::vector<Pending> &Mine = edit();
  for (Pending &P : Mine) {
    auto Twin = llvm::find_if(
        Theirs, [&](const Pending &O) { return O.What == P.What; });
    if (Twin == Theirs.end()) {
      OnlyOn(P, MyPath, OtherPath);
      continue;
    }
    if (P.Running != Twin->Running)
      P.Running = Logic.either(Logic.both(P.Running, MyPath),
                               Logic.both(Twin->Running, OtherPath));
    P.WaitedOnSomePath |= Twin->WaitedOnSomePath;
    P.PrecedesAll |= Twin->PrecedesAll;
    for (Stream S : Twin->Precedes)
      if (!llvm::is_contained(P.Precedes, S))
        P.Precedes.push_back(S);
    Theirs.erase(Twin);
  }
  for (Pending &P : Theirs) {
    OnlyOn(P, OtherPath, MyPath);
    Mine.push_back(std::move(P));
  }
  constexpr uint32_t MaxWeight = 4096;
  llvm::erase_if(Mine, [&](const Pending &P) {
    return Logic.weight(P.Running) > MaxWeight;
  });
  if (Mine.size() > MaxPending)
    Mine.erase(Mine.begin(), Mine.end() - MaxPending);
}

} // namespace cudatidy::engine
