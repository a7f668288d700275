// Graphs that are built by hand. Each node is captured by itself.
#include "interpreter/Graphs.h"

namespace cudatidy::engine {

static_assert(limits::GraphNodes <= 64, "each node has a bit");

RegionId Graphs::create(Site At) {
  return M.allocate({.Kind = Space::Handle, .Origin = At}, {}, Value::of(0));
}

bool Graphs::isKnown(RegionId Graph) {
  // Unknown code changes all from the handle that it is given on.
  return Graph &&
         M.load(M.region(Graph).Address.plus(limits::GraphNodes + 2), 1).is(0);
}

Value Graphs::beginNode(Site At) {
  RegionId Id =
      M.allocate({.Kind = Space::NonBlockingStream, .Origin = At}, {});
  Value Handle = M.region(Id).Address;
  begin({Handle, {Stream::NonBlocking, Id}}, /*IsRelaxed=*/true, At, "");
  return Handle;
}

Value Graphs::endNode(Value Handle, Value OnStream) {
  RegionId Own = 0;
  for (const Capture &C : M.get<Captures>().all())
    if (C.Handle == OnStream)
      Own = C.Graph;
  M.get<Captures>().leave(OnStream);
  Graph One = Recorded.lookup(Own);
  RegionId Id = M.describe(Handle).Id;
  if (!Id || M.region(Id).Preexists ||
      Recorded[Id].Nodes.size() == limits::GraphNodes) {
    M.memory().forget(Handle, {});
    return M.values().fresh();
  }
  Graph &Whole = Recorded[Id];
  Whole.MayWait |= One.MayWait;
  llvm::append_range(Whole.Pageable, One.Pageable);
  if (Whole.Touches.size() < limits::TouchesInWork)
    llvm::append_range(Whole.Touches, One.Touches);
  Whole.Nodes.push_back({One.Last});
  return M.region(Id).Address.plus(int64_t(Whole.Nodes.size()));
}

void Graphs::addEdge(Value Handle, Value From, Value To) {
  RegionId Id = M.describe(Handle).Id;
  if (!Id)
    return M.memory().forget(Handle, {});
  Graph &Whole = Recorded[Id];
  auto IndexOf = [&](Value Node) -> std::optional<size_t> {
    Value Number =
        M.values().subtract(M.resolve(Node), M.region(Id).Address).plus(-1);
    return Number.isConstant() && size_t(Number.Constant) < Whole.Nodes.size()
               ? std::optional(Number.Constant)
               : std::nullopt;
  };
  std::optional<size_t> First = IndexOf(From), Second = IndexOf(To);
  if (First && Second)
    Whole.Nodes[*Second].After |= uint64_t(1) << *First;
  else
    Whole.HasUnknownEdges = true;
}

void Graphs::reportUnorderedNodes(RegionId Id) {
  const Graph &Whole = Recorded[Id];
  if (Whole.HasUnknownEdges || Whole.MayWait)
    return;
  llvm::SmallVector<Node, 0> Nodes = Whole.Nodes;
  auto Follows = [&](size_t A, size_t B) { return Nodes[A].After >> B & 1; };
  for (size_t Between = 0; Between < Nodes.size(); ++Between)
    for (size_t Index = 0; Index < Nodes.size(); ++Index)
      if (Follows(Index, Between))
        Nodes[Index].After |= Nodes[Between].After;

  for (size_t B = 0; B < Nodes.size(); ++B)
    for (size_t A = 0; A < B; ++A) {
      const Work *Earlier = Nodes[A].What, *Later = Nodes[B].What;
      if (!Earlier || !Later || Follows(A, B) || Follows(B, A) ||
          Earlier->writesTheSameAs(*Later))
        continue;
      for (const Touch &First : Earlier->Touches)
        for (const Touch &Second : Later->Touches)
          if (M.canHold(conflict(M.values(), First, Second)))
            M.tell(&Listener::onRace,
                   {&M.region(First.Region), Earlier, &First, Later, &Second,
                    nullptr, /*IsInGraph=*/true});
    }
}

} // namespace cudatidy::engine
