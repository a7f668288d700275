#include "state/streams/Timeline.h"
#include "ir/Limits.h"
#include "symbolic/Print.h"

namespace cudatidy::engine {

bool Timeline::Pending::precedes(Stream Later) const {
  return PrecedesAll ||
         llvm::any_of(Precedes, [&](Stream S) { return S.mayBe(Later); });
}

// Two tests that look unrelated may be the same one in disguise. So the work
// counts only if getting here proves that it runs, or if it is never waited for
// and queuing it proves that the program gets here.
bool Timeline::Pending::isRunning(Conditions &Logic, Condition Path) const {
  return Logic.implies(Path, Running) ||
         (!WaitedOnSomePath && Logic.implies(Running, Path));
}

std::vector<Timeline::Pending> &Timeline::edit() {
  if (!Items || Items.use_count() > 1)
    Items = std::make_shared<std::vector<Pending>>(pending().vec());
  return *Items;
}

template <typename Test>
void Timeline::orderBefore(Stream Later, Test IsEarlier) {
  for (size_t I = 0; I < pending().size(); ++I) {
    const Pending &P = pending()[I];
    if (P.PrecedesAll || llvm::is_contained(P.Precedes, Later) || !IsEarlier(P))
      continue;
    if (Later.Id && P.Precedes.size() < limits::OrderedAfterWork)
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
    return S.Kind == Stream::Unknown || P.precedes(S) ||
           (S.Kind == Stream::Blocking && P.precedes(Stream::legacy()));
  });
}

void Timeline::add(const Work *W, Condition Path) {
  std::vector<Pending> &All = edit();
  if (All.size() >= limits::PendingWork)
    All.erase(All.begin());
  All.push_back({W, Path, Path, false, W->On.Kind == Stream::Unknown, {W->On}});
}

void Timeline::record(Stream Event, Stream S) {
  enter(S);
  // The event now stands for this place only.
  if (Event.Id)
    for (size_t I = 0; I < pending().size(); ++I)
      if (llvm::is_contained(pending()[I].Precedes, Event))
        llvm::erase(edit()[I].Precedes, Event);
  orderBefore(Event, [&](const Pending &P) { return P.precedes(S); });
}

void Timeline::streamWaits(Stream S, Stream Awaited) {
  enter(S);
  orderBefore(
      S, [&](const Pending &P) { return !Awaited.Id || P.precedes(Awaited); });
}

void Timeline::finish(Stream Awaited) {
  auto IsDone = [&](const Pending &P) {
    return !Awaited.Id || P.precedes(Awaited);
  };
  if (llvm::any_of(pending(), IsDone))
    llvm::erase_if(edit(), IsDone);
}

void Timeline::hostWaitsForStream(Stream S) {
  if (S.Kind == Stream::Legacy)
    enter(S);
  finish(S);
}

void Timeline::hostWaitsForDevice(
    llvm::function_ref<bool(const Work &)> IsElsewhere) {
  // A stream that has waited for it may be one of this device.
  auto IsDone = [&](const Pending &P) {
    return P.PrecedesAll || !IsElsewhere(*P.What) ||
           llvm::any_of(P.Precedes, [&](Stream S) {
             return S.Kind != Stream::Unknown && S != P.What->On;
           });
  };
  if (llvm::all_of(pending(), IsDone))
    hostWaitsForAll();
  else
    llvm::erase_if(edit(), IsDone);
}

llvm::SmallVector<const Work *, 0> Timeline::endGroup() {
  if (GroupDepth)
    --GroupDepth;
  if (GroupDepth)
    return {};
  return std::exchange(Group, {});
}

void Timeline::join(const Join &J, const Timeline &Other) {
  GroupDepth = std::max(GroupDepth, Other.GroupDepth);
  for (const Work *W : Other.Group)
    if (!llvm::is_contained(Group, W))
      Group.push_back(W);
  if (Items == Other.Items)
    return;

  Conditions &Logic = J.logic();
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
      OnlyOn(P, J.MyPath, J.OtherPath);
      continue;
    }
    if (P.Running != Twin->Running)
      P.Running = Logic.either(Logic.both(P.Running, J.MyPath),
                               Logic.both(Twin->Running, J.OtherPath));
    P.WaitedOnSomePath |= Twin->WaitedOnSomePath;
    P.PrecedesAll |= Twin->PrecedesAll;
    for (Stream S : Twin->Precedes)
      if (!llvm::is_contained(P.Precedes, S))
        P.Precedes.push_back(S);
    Theirs.erase(Twin);
  }
  for (Pending &P : Theirs) {
    OnlyOn(P, J.OtherPath, J.MyPath);
    Mine.push_back(std::move(P));
  }
  llvm::erase_if(Mine, [&](const Pending &P) {
    return Logic.weight(P.Running) > limits::RunningWeight;
  });
  if (Mine.size() > limits::PendingWork)
    Mine.erase(Mine.begin(), Mine.end() - limits::PendingWork);
}

void Timeline::print(Regions &Blocks, llvm::raw_ostream &Out) const {
  for (const Pending &P : pending()) {
    Out << "running: " << P.What->Name << " when "
        << toText(Blocks.values(), P.Running) << ", before";
    for (Stream S : P.Precedes)
      Out << (S.isDefault() ? " default" : " &" + std::to_string(S.Id));
    Out << (P.PrecedesAll ? " all\n" : "\n");
  }
}

} // namespace cudatidy::engine
