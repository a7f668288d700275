// Comparing values: each test that cannot be decided becomes an atom.
#include "ir/Limits.h"
#include "symbolic/Values.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::engine {

/// Whether some integer makes A come out as TruthA and B as TruthB.
static bool canCoincide(Comparison A, bool TruthA, Comparison B, bool TruthB) {
  auto Holds = [](Comparison C, int64_t X) {
    return C.IsEquality ? X == C.Bound : X < C.Bound;
  };
  for (int64_t Bound : {A.Bound, B.Bound})
    for (int64_t X : {Bound - 1, Bound, Bound + 1})
      if (Holds(A, X) == TruthA && Holds(B, X) == TruthB)
        return true;
  return false;
}

Condition Values::atomFor(Comparison C) {
  auto [It, IsNew] =
      AtomIds.try_emplace({uint64_t(C.Terms) << 1 | C.IsEquality, C.Bound});
  if (!IsNew)
    return It->second;
  Condition Test = It->second = Logic.newAtom();
  Comparisons.resize(Logic.lastAtom());
  Comparisons.push_back(C);

  Tests &Related = TestsOf[C.Terms];
  if (Related.Atoms.size() >= limits::RelatedTests)
    return Test;
  for (Atom Other : Related.Atoms)
    for (bool Truth : {false, true})
      for (bool OtherTruth : {false, true})
        if (!canCoincide(C, Truth, Comparisons[Other], OtherTruth)) {
          auto Not = [&](Condition X, bool Is) {
            return Is ? Logic.negate(X) : X;
          };
          Related.Axioms =
              Logic.both(Related.Axioms,
                         Logic.either(Not(Test, Truth),
                                      Not(Logic.holds(Other), OtherTruth)));
        }
  Related.Atoms.push_back(Logic.lastAtom());
  return Test;
}

Condition Values::compare(Value Difference, bool IsEquality, unsigned Depth) {
  if (Difference.isConstant())
    return IsEquality ? Difference.Constant == 0 : Difference.Constant < 0;
  Range R = bounds(Difference);
  if (R.Max < 0 || R.Min > 0 || (!IsEquality && R.Min == 0))
    return !IsEquality && R.Max < 0;
  // Nothing about such constants is worth the risk of overflow.
  constexpr int64_t Limit = int64_t(1) << 62;
  if (!Difference.isTracked() || Difference.Constant > Limit ||
      Difference.Constant < -Limit)
    return Logic.newAtom();

  if (Depth < limits::SplitDepth)
    if (std::optional<Split> S = split(Difference)) {
      Condition Then = compare(S->Then, IsEquality, Depth + 1);
      Condition Else = compare(S->Else, IsEquality, Depth + 1);
      // Tests of tests, as in a sorting network, grow without bound.
      if (Logic.weight(Then) + Logic.weight(Else) <= limits::SplitWeight)
        return Logic.choose(S->Choice->If, Then, Else);
    }

  llvm::SmallVector<Term, 4> Terms(terms(Difference));
  auto IsBlock = [&](const Term &T) {
    RegionId Region = Symbols[T.Symbol].Region;
    return Region && IsDistinctBlock(Region);
  };
  // A block's address is no small number, and no other block's address.
  if (IsEquality && llvm::all_of(Terms, IsBlock))
    return Never;

  int64_t Divisor = stride(Difference);
  bool Flips = Terms[0].Factor < 0;
  for (Term &T : Terms)
    T.Factor /= Flips ? -Divisor : Divisor;
  TermsId Base = fromTerms(Terms, 0).Terms;
  int64_t Constant = Difference.Constant;
  if (IsEquality) {
    if (Constant % Divisor)
      return Never;
    return atomFor({Base, true, (Flips ? Constant : -Constant) / Divisor});
  }
  // -g*t + c < 0 is the negation of g*t < c + 1.
  Condition Below = atomFor(
      {Base, false,
       llvm::divideCeilSigned(Flips ? Constant + 1 : -Constant, Divisor)});
  return Flips ? Logic.negate(Below) : Below;
}

std::optional<bool> Values::decide(Condition C, Condition Path) {
  if (C <= Always)
    return C == Always;
  Condition Axioms = Always;
  if (Logic.weight(C) <= limits::WeightWithAxioms)
    Logic.forEachAtom(C, 0, [&](Atom A) {
      if (auto It = TestsOf.find(comparison(A).Terms);
          It != TestsOf.end() &&
          Logic.weight(Axioms) <= limits::WeightWithAxioms)
        Axioms = Logic.both(Axioms, It->second.Axioms);
    });
  if (Logic.both(Path, Logic.both(Axioms, C)) == Never)
    return false;
  if (Logic.both(Path, Logic.choose(C, Never, Axioms)) == Never)
    return true;
  return std::nullopt;
}

bool Values::hasNoNegativePart(Value V) const {
  return V.isTracked() && V.Constant >= 0 &&
         llvm::all_of(terms(V), [](const Term &T) { return T.Factor > 0; });
}

bool Values::isPositiveForLargeSizes(Value V) {
  if (!V.isTracked())
    return false;
  Range R = bounds(V);
  if (R.Min > 0 || R.Max <= 0)
    return R.Min > 0;
  auto IsSize = [&](const Term &T) {
    const Symbol &S = Symbols[T.Symbol];
    return !S.Varies && S.Kind != Symbol::Counter;
  };
  return hasNoNegativePart({0, V.Terms}) &&
         (V.Constant > 0 || llvm::any_of(terms(V), IsSize));
}

} // namespace cudatidy::engine
