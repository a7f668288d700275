#include "program/Ownership.h"
#include "program/Classes.h"

namespace cudatidy::engine {

using Node = FlowGraph::Node;

/// The nodes from which a pointer can get to a release, or out of sight.
static std::vector<Node>
mayBeReleased(const FlowGraph &Flows,
              llvm::ArrayRef<FlowGraph::Call> Releases) {
  std::vector<Node> Sinks = {FlowGraph::Outside};
  for (const FlowGraph::Call &C : Releases)
    Sinks.push_back(C.Of);
  return Flows.sinksReached(Sinks);
}

/// Without those that only make room for a new block in the same place.
static std::vector<FlowGraph::Call> finalReleases(const FlowGraph &Flows) {
  llvm::DenseMap<std::pair<const Routine *, Node>, const ir::Instruction *>
      LastMade;
  for (const FlowGraph::Call &C : Flows.allocations())
    LastMade[{C.In, C.Of}] = C.At;
  std::vector<FlowGraph::Call> Final = Flows.releases().vec();
  std::erase_if(Final, [&](const FlowGraph::Call &C) {
    const ir::Instruction *Made = LastMade.lookup({C.In, C.Of});
    return Made && C.At < Made &&
           std::none_of(
               C.At, Made,
               [](const ir::Instruction &I) {
                 return I.Op == ir::Opcode::Return || I.Op == ir::Opcode::Jump;
               });
  });
  return Final;
}

std::vector<ForgottenMember> findForgottenMembers(const Program &P,
                                                  const FlowGraph &Flows) {
  llvm::DenseMap<Node, const FlowGraph::Slot *> Members;
  for (const FlowGraph::Slot &S : Flows.slots())
    // What a program leaves in its globals lasts only until it exits.
    if (!S.Global ||
        (S.Global->G->Link == ir::Linkage::Internal && !Flows.hasMain()))
      Members[S.Holds] = &S;
  llvm::DenseMap<Node, const Routine *> ReleasedIn;
  std::vector<FlowGraph::Call> Releases = finalReleases(Flows);
  for (const FlowGraph::Call &C : Releases)
    if (Members.contains(C.Of) && C.Row->usesCuda())
      ReleasedIn.try_emplace(C.Of, C.In);
  llvm::StringMap<const Routine *> Destructors;
  for (const Routine &R : P.routines())
    if (isDestructor(R))
      Destructors.try_emplace(R.M->text(R.F->Class), &R);
  // For each function, the other one that releases something which it
  // allocates.
  llvm::DenseMap<const Routine *, const Routine *> Counterparts;
  for (const FlowGraph::Call &C : Flows.allocations())
    if (const Routine *Releaser = ReleasedIn.lookup(C.Of);
        Releaser && Releaser != C.In)
      Counterparts.try_emplace(C.In, Releaser);

  std::vector<ForgottenMember> Found;
  std::vector<Node> IsReleased = mayBeReleased(Flows, Releases);
  llvm::StringSet<> Open = openClasses(P);
  for (const FlowGraph::Call &C : Flows.allocations()) {
    const FlowGraph::Slot *Member = Members.lookup(C.Of);
    if (!Member || IsReleased[C.Of] || !C.Row->makesResource() ||
        C.In->In->IsContext || Open.contains(Member->classSymbol()))
      continue;
    const Routine *Releaser = Counterparts.lookup(C.In);
    if (!Releaser && Member->IsSetByOwnClass && Flows.isClosed())
      Releaser = Destructors.lookup(Member->classSymbol());
    if (!Releaser)
      continue;
    Found.push_back({Member, &C, Releaser});
    IsReleased[C.Of] = FlowGraph::Outside;
  }
  return Found;
}

} // namespace cudatidy::engine
