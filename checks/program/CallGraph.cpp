#include "program/CallGraph.h"
#include "ir/Limits.h"

namespace cudatidy::engine {

using ir::Opcode;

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
  for (const Routine &R : P.routines())
    classify(P, Known, R);
  for (llvm::BitVector *Set : {&Cuda, &Unseen, &Globals, &Focus, &Laborious})
    spreadToCallers(*Set);
}

} // namespace cudatidy::engine
