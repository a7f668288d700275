#include "program/Slots.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Demangle/Demangle.h"

namespace cudatidy::engine {

using models::Space;

std::string nameOf(const FlowGraph::Slot &S) {
  if (S.Member.empty())
    return S.Global->In->M->text(S.Global->G->Name).str();
  std::string Class = llvm::demangle(S.classSymbol().split('@').first);
  llvm::StringRef Name = Class;
  Name.consume_front("typeinfo name for ");
  return withoutTemplateArguments(Name) +
         "::" + S.Member.rsplit('.').second.str();
}

bool Slots::Origin::meet(const Origin &Other) {
  if (!Other.Kind || Kind == Space::Unknown)
    return false;
  if (!Kind) {
    *this = Other;
    return true;
  }
  auto Before = std::tuple(Kind, Owner, IsDerived);
  Kind = models::commonSpace(*Kind, *Other.Kind);
  if (Owner != Other.Owner)
    Owner = models::Family::None;
  IsDerived |= Other.IsDerived;
  // The same call is named whatever the order of the files.
  auto PlaceOf = [](const Origin &O) {
    return O.MadeBy->In->M->locate(O.MadeBy->At->Where);
  };
  bool IsEarlier = MadeBy && Other.MadeBy && MadeBy != Other.MadeBy &&
                   PlaceOf(Other) < PlaceOf(*this);
  if (IsEarlier)
    MadeBy = Other.MadeBy;
  return IsEarlier || Before != std::tuple(Kind, Owner, IsDerived);
}

Slots::Slots(const Program &P) : Flows(P), Origins(Flows.size()) {
  const Origin Unknown{Space::Unknown};
  llvm::BitVector IsAnnotated(Flows.size());
  std::vector<FlowGraph::Node> Changed;
  auto Meet = [&](FlowGraph::Node N, const Origin &O) {
    if (!IsAnnotated[N] && Origins[N].meet(O))
      Changed.push_back(N);
  };

  Meet(FlowGraph::Outside, Unknown);
  llvm::StringSet<> Open = openClasses(P);
  for (const FlowGraph::Slot &S : Flows.slots()) {
    std::optional<Space> Named = P.annotations().find(S.Member);
    if (!Named && !P.annotations().empty())
      Named = P.annotations().find(nameOf(S));
    if (Named) {
      Meet(S.Holds, {.Kind = Named, .IsDerived = true});
      IsAnnotated.set(S.Holds);
    }
    // A plain struct is filled in by its users, who may not all be in view.
    if (!S.Global && (Open.contains(S.classSymbol()) ||
                      (!S.IsSetByOwnClass && !Flows.isClosed())))
      Meet(S.Holds, Unknown);
  }
  for (const FlowGraph::Call &C : Flows.allocations())
    Meet(C.Of, {C.Kind, C.Row->Owner, false, &C});

  while (!Changed.empty()) {
    FlowGraph::Node N = Changed.back();
    Changed.pop_back();
    for (const FlowGraph::Edge &E : Flows.edgesFrom(N)) {
      Origin Arrives = E.IsExported && !Flows.isClosed() ? Unknown : Origins[N];
      Arrives.IsDerived |= E.Aliases;
      Meet(E.To, Arrives);
    }
  }
}

const Slots::Origin *Slots::loadedBy(const ir::Instruction &Load) const {
  const FlowGraph::Slot *S = Flows.usedBy(Load);
  return S ? known(S->Holds) : nullptr;
}

bool Slots::isAlwaysNull(const ir::Instruction &Load) const {
  const FlowGraph::Slot *S = Flows.usedBy(Load);
  if (!S || !Load.has(ir::Address) || S->IsAssigned || Origins[S->Holds].Kind)
    return false;
  if (!S->Global)
    return Flows.isClosed();
  const ir::Global &G = *S->Global->G;
  return G.Link == ir::Linkage::Internal && !G.IsDynamic &&
         G.Space == ir::Storage::Host;
}

const Slots::Origin *Slots::known(FlowGraph::Node N) const {
  const Origin *O = &Origins[N];
  // Another call may have registered it.
  if (!O->isKnown() || (models::isPageable(*O->Kind) && registersMemory()))
    return nullptr;
  return O;
}

} // namespace cudatidy::engine
