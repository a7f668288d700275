// Boolean formulas over the program's tests, as decision diagrams: equal
// formulas are one number, so `c || !c` is simply Always.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace cudatidy::engine {

using Condition = uint32_t;
inline constexpr Condition Never = 0;
inline constexpr Condition Always = 1;

/// A test that is not split further. Later ones have greater numbers.
using Atom = uint32_t;

class Conditions {
public:
  Condition newAtom() { return node(++Atoms, Never, Always); }
  Atom lastAtom() const { return Atoms; }

  Condition choose(Condition If, Condition Then, Condition Else);
  Condition both(Condition A, Condition B) { return choose(A, B, Never); }
  Condition either(Condition A, Condition B) { return choose(A, Always, B); }
  Condition negate(Condition A) { return choose(A, Never, Always); }
  bool implies(Condition A, Condition B) {
    return choose(A, B, Always) == Always;
  }

  /// A formula that agrees with C wherever Given holds, and is no larger.
  Condition simplify(Condition C, Condition Given);

  /// Fixes the atoms after Since for which Truth has an answer.
  Condition assign(Condition C, Atom Since,
                   llvm::function_ref<std::optional<bool>(Atom)> Truth);

  /// Visits each atom after Since that C depends on, once.
  void forEachAtom(Condition C, Atom Since,
                   llvm::function_ref<void(Atom)> Visit);

  Condition holds(Atom A) { return node(A, Never, Always); }
  Atom topAtom(Condition C) const { return Nodes[C].Test; }
  /// C where Test comes out so. No atom in C may be newer than Test.
  Condition branch(Condition C, Atom Test, bool Truth) const;
  /// The size of C written out as a tree: a bound on the cost of using it.
  uint32_t weight(Condition C) const { return Nodes[C].Weight; }
  uint64_t work() const { return Work; }

private:
  struct Node {
    Atom Test;
    Condition IfFalse, IfTrue;
    uint32_t Weight;
  };
  /// A result of choose, or with Else as NoCondition, of simplify.
  struct Memo {
    Condition If = Never, Then = Never, Else = Never, Result = Never;
  };
  static constexpr Condition NoCondition = ~0U;

  Condition node(Atom Test, Condition IfFalse, Condition IfTrue);

  Condition &slotFor(Atom Test, Condition IfFalse, Condition IfTrue);
  Memo &memoFor(Condition If, Condition Then, Condition Else);

  // The newest atom is at the root, so adding a test to a path costs one node.
  std::vector<Node> Nodes = {{0, Never, Never, 0}, {0, Always, Always, 0}};
  /// An open hash table of the nodes, with Never for an empty slot.
  std::vector<Condition> Unique = std::vector<Condition>(64);
  /// One result overwrites another, so that memory follows the nodes and not
  /// the work.
  std::vector<Memo> Memos = std::vector<Memo>(64);
  Atom Atoms = 0;
  uint64_t Work = 0;
};

} // namespace cudatidy::engine
