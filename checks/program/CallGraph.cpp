#include "program/CallGraph.h"
#include "ir/Limits.h"

namespace cudatidy::engine {

using ir::Opcode;

uint8_t CallGraph::kindOf(models::Space Kind) {
  return models::isStream(Kind)         ? 2
         : Kind == models::Space::Event ? 4
         : models::isHandle(Kind)       ? 8
                                        : 1;
}

static uint8_t releasedDirectly(const Unit &U, const ir::Instruction &I) {
  using models::Action, models::Role, models::Space;
  if (I.Op == Opcode::CallIndirect)
    return UINT8_MAX;
  const models::Function *Row =
      I.Op == Opcode::Call ? U.Names[I.Name]->Row : nullptr;
  if (!Row || !Row->usesCuda())
    return 0;
  if (Row->Does == Action::Destroy)
    return CallGraph::kindOf(Row->has(Role::Stream)  ? Space::BlockingStream
                             : Row->has(Role::Event) ? Space::Event
                                                     : Space::Handle);
  return Row->Does == Action::ResetDevice ? UINT8_MAX
         : Row->Does == Action::Release   ? CallGraph::kindOf(Space::Device)
                                          : 0;
}

uint8_t CallGraph::releasedBy(const Routine &In,
                              llvm::ArrayRef<ir::Instruction> Code) const {
  uint8_t Kinds = 0;
  for (const ir::Instruction &I : Code) {
    Kinds |= releasedDirectly(*In.In, I);
    if (I.Op != Opcode::Call && I.Op != Opcode::CallVirtual)
      continue;
    const Routine *Own =
        I.Op == Opcode::Call ? In.In->Functions.lookup(I.Name) : nullptr;
    unsigned Callee = Own ? Own->Index : NameNodes.lookup(In.In->Names[I.Name]);
    for (auto [Bit, Set] : llvm::enumerate(Releases))
      Kinds |= Set[Callee] << Bit;
  }
  return Kinds;
}

void CallGraph::classify(const Program &P, const Slots &Known,
                         const Routine &R) {
  const Unit &U = *R.In;
  Focus[R.Index] = !U.IsContext;
  for (const ir::Parameter &Parameter : R.F->Parameters)
    if (P.spaceOf(R, Parameter))
      Cuda.set(R.Index);
  Laborious[R.Index] = R.F->Kind == ir::FunctionKind::Host &&
                       R.F->Body.size() > limits::CheapCall;
  for (const ir::Instruction &I : R.F->Body) {
    const Name *N = U.Names[I.Name];
    if (uint8_t Kinds = releasedDirectly(U, I))
      for (auto [Bit, Set] : llvm::enumerate(Releases))
        if (Kinds >> Bit & 1)
          Set.set(R.Index);
    if (I.Op == Opcode::Loop && R.F->Kind == ir::FunctionKind::Host) {
      Laborious.set(R.Index);
    } else if (I.Op == Opcode::Launch) {
      Cuda.set(R.Index);
    } else if (I.Op == Opcode::CallIndirect) {
      Unseen.set(R.Index);
    } else if (I.Op == Opcode::Load && I.Number == 8 && !I.has(ir::Data)) {
      if (const Slots::Origin *O = Known.loadedBy(I);
          O && !models::isPageable(*O->Kind))
        Cuda.set(R.Index);
    } else if (I.Op == Opcode::Global) {
      const Variable *V = U.Variables.lookup(I.Name);
      if (V && V->G->Space != ir::Storage::Host)
        Cuda.set(R.Index);
      if (V && !V->G->IsReadOnly && V->G->Space != ir::Storage::Shared)
        Globals.set(R.Index);
    } else if (I.Op == Opcode::Call || I.Op == Opcode::Function ||
               I.Op == Opcode::CallVirtual) {
      if (const Routine *Own = U.Functions.lookup(I.Name);
          Own && I.Op != Opcode::CallVirtual) {
        Callers[Own->Index].push_back(R.Index);
        Called[Own->Index] = Called[Own->Index] || Own != &R;
        continue;
      }
      if (N->Row && N->Row->usesCuda())
        Cuda.set(R.Index);
      if (I.Op != Opcode::Function && !I.has(ir::Inert) &&
          !P.row(U, I.Name, U) &&
          (I.Op == Opcode::CallVirtual || N->Functions.empty()))
        Unseen.set(R.Index);
      auto [Node, IsNew] = NameNodes.try_emplace(N, Callers.size());
      if (IsNew) {
        Callers.emplace_back();
        for (const Routine *Callee :
             llvm::concat<const Routine *const>(N->Functions, N->Overriders)) {
          Callers[Callee->Index].push_back(Node->second);
          Called.set(Callee->Index);
        }
      }
      Callers[Node->second].push_back(R.Index);
    }
  }
}

void CallGraph::spreadToCallers(llvm::BitVector &Set) const {
  Set.resize(Callers.size());
  llvm::SmallVector<unsigned> Open(Set.set_bits());
  while (!Open.empty())
    for (unsigned Caller : Callers[Open.pop_back_val()])
      if (!Set[Caller]) {
        Set.set(Caller);
        Open.push_back(Caller);
      }
}

std::vector<unsigned> CallGraph::depths() const {
  std::vector<unsigned> Depths(Callers.size());
  llvm::BitVector Seen(Callers.size());
  llvm::SmallVector<std::pair<unsigned, size_t>> Open;
  for (unsigned Start = 0; Start < Called.size(); ++Start) {
    if (!Seen[Start])
      Open.emplace_back(Start, 0);
    while (!Open.empty()) {
      auto [Node, Next] = Open.back();
      Seen.set(Node);
      if (Open.back().second++ == Callers[Node].size()) {
        Open.pop_back();
        for (unsigned Caller : Callers[Node])
          Depths[Node] =
              std::max(Depths[Node], Depths[Caller] + (Node < Called.size()));
      } else if (!Seen[Callers[Node][Next]]) {
        Open.emplace_back(Callers[Node][Next], 0);
      }
    }
  }
  return Depths;
}

CallGraph::CallGraph(const Program &P, const Slots &Known)
    : Callers(P.routines().size()) {
  for (llvm::BitVector *Set :
       {&Cuda, &Unseen, &Globals, &Focus, &Laborious, &Called})
    Set->resize(P.routines().size());
  for (llvm::BitVector &Set : Releases)
    Set.resize(P.routines().size());
  for (const Routine &R : P.routines())
    classify(P, Known, R);
  for (llvm::BitVector &Set : Releases)
    spreadToCallers(Set);
  for (llvm::BitVector *Set : {&Cuda, &Unseen, &Globals, &Focus, &Laborious})
    spreadToCallers(*Set);
}

} // namespace cudatidy::engine
