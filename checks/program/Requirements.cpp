#include "program/Requirements.h"

namespace cudatidy::engine {

using Node = FlowGraph::Node;

std::vector<MisplacedMemory> findMisplacedMemory(const Slots &Known) {
  const FlowGraph &Flows = Known.flows();

  std::vector<Node> OfHost = Flows.hostUses().vec(), OfDevice;
  for (const FlowGraph::Call &C : Flows.releases())
    if (C.Of != FlowGraph::Outside)
      (models::isDevices(C.Row->Owner) ? OfDevice : OfHost).push_back(C.Of);
  std::vector<Node> ReachesHost = Flows.sinksReached(OfHost),
                    ReachesRelease = Flows.sinksReached(OfDevice);

  llvm::DenseMap<Node, const FlowGraph::Slot *> Members;
  // A run finds the mistake by itself where the member's space is known.
  for (const FlowGraph::Slot &S : Flows.slots())
    if (!S.Member.empty() && !ReachesHost[S.Holds] && ReachesRelease[S.Holds] &&
        !Known.heldBy(S))
      Members[S.Holds] = &S;
  llvm::DenseMap<Node, const FlowGraph::Call *> Releases;
  for (const FlowGraph::Call &C : Flows.releases())
    Releases.try_emplace(C.Of, &C);

  std::vector<MisplacedMemory> Found;
  for (const FlowGraph::Call &C : Flows.allocations())
    if (C.Kind == models::Space::Heap &&
        C.Row->Owner != models::Family::Private && !C.In->F->runsOnDevice() &&
        !C.In->In->IsContext && !ReachesHost[C.Of])
      for (const FlowGraph::Edge &E : Flows.edgesFrom(C.Of))
        if (const FlowGraph::Slot *Member = Members.lookup(E.To))
          Found.push_back({Member, &C, Releases.lookup(ReachesRelease[E.To])});
  return Found;
}

} // namespace cudatidy::engine
