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

/// One that code which is not followed has changed may do anything.
static Graphs::Graph recordedIn(RowCall &C) {
  Machine &M = C.M;
  Graphs::Graph All;
  for (auto [When, A] : M.memory().targets(C.argument(Role::Handle))) {
    if (!C.Runner.graphs().isKnown(A.Region))
      return {.MayWait = true};
    const Graphs::Graph &One = C.Runner.graphs()[A.Region];
    All.MayWait |= One.MayWait;
    if (When == Always)
      All.Pageable = One.Pageable;
    for (const Touch &T : One.Touches)
      if (All.Touches.size() < limits::TouchesInWork)
        All.Touches.emplace_back(T).When = M.logic().both(T.When, When);
  }
  return All;
}

/// Calls Add with the offset of each node in the call's arrays.
static void forEachEdge(RowCall &C, llvm::function_ref<void(int64_t)> Add) {
  Value Count = C.argument(Role::Count);
  if (!Count.isConstant() || size_t(Count.Constant) > limits::GraphNodes)
    return C.Runner.graphs().addEdge(C.argument(Role::Handle), {}, {});
  for (int64_t Index = 0; Index < Count.Constant; ++Index)
    Add(Index * PointerSize);
}

static Value nodeAt(RowCall &C, Role Array, int64_t Offset) {
  return C.M.load(C.argument(Array).plus(Offset), PointerSize);
}

Result endNode(RowCall &C) {
  Value Graph = C.argument(Role::Handle);
  Value Made = C.Runner.graphs().endNode(Graph, C.argument(Role::Stream));
  forEachEdge(C, [&](int64_t At) {
    C.Runner.graphs().addEdge(Graph, nodeAt(C, Role::Pointer, At), Made);
  });
  return Made;
}

Result addEdges(RowCall &C) {
  forEachEdge(C, [&](int64_t At) {
    C.Runner.graphs().addEdge(C.argument(Role::Handle),
                              nodeAt(C, Role::Source, At),
                              nodeAt(C, Role::Destination, At));
  });
  return {};
}

Result instantiate(RowCall &C) {
  Graphs::Graph Recorded = recordedIn(C);
  if (!Recorded.MayWait)
    C.Runner.graphs().reportUnorderedNodes(
        C.M.describe(C.argument(Role::Handle)).Id);
  RegionId Made = C.Runner.graphs().create(C.At);
  C.Runner.graphs()[Made] = std::move(Recorded);
  return C.giveNew(Made);
}

Result launchGraph(RowCall &C) {
  Machine &M = C.M;
  M.get<Captures>().noteGraphLaunch();
  Graphs::Graph Recorded = recordedIn(C);
  for (auto [Id, CopiedAt] : Recorded.Pageable)
    if (Pointer Block = M.describe(M.region(Id).Address);
        Block.FreedAt || !M.get<Memory>().find(Id))
      M.tell(&Listener::onStaleReplay, {C.At, CopiedAt, &M.region(Id)});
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
