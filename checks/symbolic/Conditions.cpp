#include "symbolic/Conditions.h"
#include "ir/Limits.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

namespace cudatidy::engine {

static size_t hash(uint64_t A, uint64_t B, uint64_t C) {
  uint64_t Mixed = (A << 32 | B) * 0x9E3779B97F4A7C15 + C;
  return (Mixed ^ Mixed >> 32) * 0xBF58476D1CE4E5B9 >> 32;
}

Condition &Conditions::slotFor(Atom Test, Condition IfFalse, Condition IfTrue) {
  for (size_t At = hash(Test, IfFalse, IfTrue);; ++At) {
    Condition &Slot = Unique[At & (Unique.size() - 1)];
    const Node &N = Nodes[Slot];
    if (Slot == Never ||
        (N.Test == Test && N.IfFalse == IfFalse && N.IfTrue == IfTrue))
      return Slot;
  }
}

Conditions::Memo &Conditions::memoFor(Condition If, Condition Then,
                                      Condition Else) {
  return Memos[hash(If, Then, Else) & (Memos.size() - 1)];
}

Condition Conditions::node(Atom Test, Condition IfFalse, Condition IfTrue) {
  if (IfFalse == IfTrue)
    return IfTrue;
  Condition &Slot = slotFor(Test, IfFalse, IfTrue);
  if (Slot != Never)
    return Slot;
  Slot = Nodes.size();
  Nodes.push_back({Test, IfFalse, IfTrue,
                   std::min(1 + weight(IfFalse) + weight(IfTrue), 1U << 30)});
  if (2 * Nodes.size() > Unique.size()) {
    Unique.assign(2 * Unique.size(), Never);
    for (Condition C = Always + 1; C < Nodes.size(); ++C)
      slotFor(Nodes[C].Test, Nodes[C].IfFalse, Nodes[C].IfTrue) = C;
    if (Memos.size() < limits::ConditionMemos)
      Memos.assign(Unique.size(), {});
  }
  return Nodes.size() - 1;
}

Condition Conditions::branch(Condition C, Atom Test, bool Truth) const {
  const Node &N = Nodes[C];
  if (N.Test != Test)
    return C;
  return Truth ? N.IfTrue : N.IfFalse;
}

Condition Conditions::choose(Condition If, Condition Then, Condition Else) {
  if (If == Then)
    Then = Always;
  if (If == Else)
    Else = Never;
  if (If == Always || Then == Else)
    return Then;
  if (If == Never)
    return Else;
  if (Then == Always && Else == Never)
    return If;
  if (Memo &M = memoFor(If, Then, Else);
      M.If == If && M.Then == Then && M.Else == Else)
    return M.Result;
  ++Work;
  Atom Top = std::max({topAtom(If), topAtom(Then), topAtom(Else)});
  auto Side = [&](bool Truth) {
    return choose(branch(If, Top, Truth), branch(Then, Top, Truth),
                  branch(Else, Top, Truth));
  };
  Condition IfFalse = Side(false);
  Condition Result = node(Top, IfFalse, Side(true));
  memoFor(If, Then, Else) = {If, Then, Else, Result};
  return Result;
}

// Coudert and Madre's restrict operator.
Condition Conditions::simplify(Condition C, Condition Given) {
  if (C <= Always || Given <= Always)
    return C;
  if (C == Given)
    return Always;
  if (Memo &M = memoFor(C, Given, NoCondition);
      M.If == C && M.Then == Given && M.Else == NoCondition)
    return M.Result;
  ++Work;
  Atom Top = std::max(topAtom(C), topAtom(Given));
  Condition Low = branch(Given, Top, false);
  Condition High = branch(Given, Top, true);
  Condition Result;
  if (topAtom(C) != Top) {
    Result = simplify(C, either(Low, High));
  } else if (Low == Never || High == Never) {
    Result = simplify(branch(C, Top, Low == Never), Low == Never ? High : Low);
  } else {
    Condition IfFalse = simplify(branch(C, Top, false), Low);
    Result = node(Top, IfFalse, simplify(branch(C, Top, true), High));
  }
  memoFor(C, Given, NoCondition) = {C, Given, NoCondition, Result};
  return Result;
}

Condition
Conditions::assign(Condition C, Atom Since,
                   llvm::function_ref<std::optional<bool>(Atom)> Truth) {
  llvm::SmallDenseMap<Condition, Condition, 8> Done;
  auto Walk = [&](auto &Self, Condition At) -> Condition {
    Node N = Nodes[At];
    if (N.Test <= Since)
      return At;
    if (auto It = Done.find(At); It != Done.end())
      return It->second;
    ++Work;
    Condition Result;
    if (std::optional<bool> Known = Truth(N.Test)) {
      Result = Self(Self, *Known ? N.IfTrue : N.IfFalse);
    } else {
      Condition IfFalse = Self(Self, N.IfFalse);
      Result = node(N.Test, IfFalse, Self(Self, N.IfTrue));
    }
    return Done[At] = Result;
  };
  return Walk(Walk, C);
}

void Conditions::forEachAtom(Condition C, Atom Since,
                             llvm::function_ref<void(Atom)> Visit) {
  llvm::SmallDenseSet<uint32_t, 8> SeenNodes, SeenAtoms;
  llvm::SmallVector<Condition, 8> Open = {C};
  while (!Open.empty()) {
    Condition At = Open.pop_back_val();
    Node N = Nodes[At];
    if (N.Test <= Since || !SeenNodes.insert(At).second)
      continue;
    if (SeenAtoms.insert(N.Test).second)
      Visit(N.Test);
    Open.append({N.IfFalse, N.IfTrue});
  }
}

} // namespace cudatidy::engine
