// Asking about a capture, and running the graph that it made.
#include "interpreter/library/Actions.h"

namespace cudatidy::engine::actions {

using models::Role;

Result captureStatus(RowCall &C) {
  C.forgetOutputs();
  if (C.Runner.graphs().captureOf(C.stream().Handle))
    return C.give(Value::of(1), sizeof(int32_t));
  C.M.get<Captures>().doubt();
  return {};
}

Result exchangeCaptureMode(RowCall &C) {
  Value Wanted = C.M.load(C.argument(Role::Out), sizeof(int32_t));
  C.give(C.M.get<Captures>().threadMode(), sizeof(int32_t));
  C.M.get<Captures>().setThreadMode(Wanted);
  return {};
}

/// A graph's handle points to zeros until code that is not followed is given
/// it. One that was updated so, or built by hand, may do anything.
static Graphs::Graph recordedIn(RowCall &C) {
  Machine &M = C.M;
  Graphs::Graph All;
  for (auto [When, A] : M.memory().targets(C.argument(Role::Handle))) {
    if (!A.Region || !M.load(M.region(A.Region).Address, 1).is(0))
      return {.MayWait = true};
    const Graphs::Graph &One = C.Runner.graphs()[A.Region];
    All.MayWait |= One.MayWait;
    for (const Touch &T : One.Touches)
      if (All.Touches.size() < limits::TouchesInWork)
        All.Touches.emplace_back(T).When = M.logic().both(T.When, When);
  }
  return All;
}

Result instantiate(RowCall &C) {
  Graphs::Graph Recorded = recordedIn(C);
  RegionId Made =
      C.M.allocate({.Kind = Space::Handle, .Origin = C.At}, {}, Value::of(0));
  C.Runner.graphs()[Made] = std::move(Recorded);
  return C.giveNew(Made);
}

Result launchGraph(RowCall &C) {
  Machine &M = C.M;
  M.get<Captures>().noteGraphLaunch();
  Graphs::Graph Recorded = recordedIn(C);
  WorkQueue &Queue = C.Runner.queue();
  Work &W = Queue.begin(Work::Library, C.Row.Name, C.At, C.stream());
  for (const Touch &T : Recorded.Touches) {
    Pointer Used = M.describe(M.region(T.Region).Address);
    if (Used.FreedAt && M.canHold(T.When))
      M.tell(&Listener::onAccess,
             {.At = T.At, .Target = Used, .Writes = T.Writes, .During = &W});
    if (T.Writes)
      M.memory().forget(Used.Raw, {});
  }
  Queue.current().Communicates = Recorded.MayWait || Recorded.Touches.empty();
  W.Touches = std::move(Recorded.Touches);
  Queue.finish();
  return {};
}

} // namespace cudatidy::engine::actions
