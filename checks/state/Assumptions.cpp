#include "state/Assumptions.h"
#include "symbolic/Print.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::engine {

void Assumptions::add(Values &V, Condition Path, Condition Holds) {
  Last = new (V.arena()) Node{V.Logic.choose(Path, Holds, Always), {Last}};
}

std::vector<Condition> Assumptions::list() const {
  llvm::SetVector<const Node *> Nodes;
  llvm::SetVector<Condition, std::vector<Condition>> All;
  Nodes.insert(Last);
  for (size_t I = 0; I < Nodes.size(); ++I)
    if (const Node *N = Nodes[I]) {
      Nodes.insert_range(N->Before);
      if (N->Holds != Always)
        All.insert(N->Holds);
    }
  return All.takeVector();
}

void Assumptions::join(const Join &J, const Assumptions &Other) {
  if (Last != Other.Last)
    Last = new (J.Blocks.values().arena()) Node{Always, {Last, Other.Last}};
}

void Assumptions::print(Regions &Blocks, llvm::raw_ostream &Out) const {
  std::vector<Condition> All = list();
  llvm::sort(All);
  for (Condition C : All)
    Out << "assumed: " << toText(Blocks.values(), C) << '\n';
}

} // namespace cudatidy::engine
