// What the rest of the state takes for granted, such as that a loop was
// entered. An assumption decides no test. It only keeps the checks silent on a
// path that contradicts it, where the state may be wrong.
#pragma once

#include "state/Component.h"

namespace cudatidy::engine {

class Assumptions {
public:
  /// On Path, the state is right only where Holds.
  void add(Values &V, Condition Path, Condition Holds);
  std::vector<Condition> list() const;

  void join(const Join &J, const Assumptions &Other);
  /// A later iteration takes for granted what the first ones did.
  void widen(Widening &, const Assumptions &, const Assumptions *) {}
  /// No code changes what was true of the numbers at an earlier test.
  void forget(Regions &, const Havoc &) {}
  void print(Regions &Blocks, llvm::raw_ostream &Out) const;

private:
  /// States share their past, so that a copy and a join cost one node at most.
  struct Node {
    Condition Holds;
    const Node *Before[2];
  };
  const Node *Last = nullptr;
};

} // namespace cudatidy::engine
