// It picks one way through the condition, which leaves a list of comparisons,
// and then mends those that fail by changing one unknown at a time.
#include "symbolic/Witness.h"
#include "ir/Limits.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::engine {

using Unknowns = llvm::SmallSetVector<int64_t, 8>;

/// Of the other operations the search knows only the bounds.
static bool isComputed(const Symbol &S) {
  return S.Kind == Symbol::Operation &&
         (S.Op == ir::Opcode::Div || S.Op == ir::Opcode::Rem ||
          S.Op == ir::Opcode::Mul);
}

/// Visits the symbols that X is computed from. Visit gives the value of a
/// choice, or nothing to stop there.
template <typename Visitor>
static void walk(Values &V, Value X, const Visitor &Visit) {
  for (const Term &T : V.terms(X)) {
    const Symbol &S = V.symbol(T.Symbol);
    if (S.Kind == Symbol::Product) {
      for (int64_t Factor : S.Factors)
        walk(V, {0, V.symbol(Factor).Self}, Visit);
    } else if (isComputed(S)) {
      walk(V, S.A, Visit);
      walk(V, S.B, Visit);
    } else if (std::optional<Value> Chosen = Visit(T.Symbol)) {
      walk(V, *Chosen, Visit);
    }
  }
}

static void addUnknowns(Values &V, Condition C, Unknowns &Found) {
  V.Logic.forEachAtom(C, 0, [&](Atom A) {
    walk(V, {0, V.comparison(A).Terms},
         [&](int64_t Id) -> std::optional<Value> {
           const Symbol &S = V.symbol(Id);
           if (!Found.insert(Id) || S.Kind != Symbol::Choice)
             return std::nullopt;
           addUnknowns(V, S.If, Found);
           return V.add(S.A, V.scale(S.B, 3));
         });
  });
}

static int64_t saturated(__int128 N) {
  constexpr int64_t Largest = int64_t(1) << 62;
  return std::clamp<__int128>(N, -Largest, Largest);
}

namespace {

/// One way through a condition, and numbers for the unknowns on it.
class Attempt {
public:
  Attempt(Values &V, Condition Facts, bool Prefers) : V(V), Prefers(Prefers) {
    follow(Facts);
    for (size_t I = 0; I < Tests.size(); ++I)
      noteUnknowns(I);
  }

  /// The tests that it could not make hold together, or Never.
  Condition solve() {
    std::optional<int64_t> Last;
    for (size_t Step = 0;; ++Step) {
      const Test *Failing =
          llvm::find_if(Tests, [&](const Test &T) { return !holds(T); });
      if (Failing == Tests.end())
        return Never;
      if (Step == Tests.size() + limits::WitnessSteps)
        return neighboursOf(*Failing);
      Last = mend(*Failing, Last);
      if (!Last)
        return neighboursOf(*Failing);
    }
  }

private:
  struct Test {
    Condition Literal;
    /// It is about whether this is zero, or else whether it is negative.
    Value Difference;
    bool IsEquality, Truth;
    Unknowns Uses;
  };

  /// Takes a way through C that agrees with the tests taken so far.
  void follow(Condition C) {
    Conditions &Logic = V.Logic;
    for (C = Logic.both(C, Taken); C > Always;) {
      Atom A = Logic.topAtom(C);
      bool Truth = Logic.branch(C, A, Prefers) != Never ? Prefers : !Prefers;
      C = Logic.branch(C, A, Truth);
      if (!Decided.insert(A).second)
        continue;
      Condition Literal = Truth ? Logic.holds(A) : Logic.negate(Logic.holds(A));
      Taken = Logic.both(Taken, Literal);
      Comparison Is = V.comparison(A);
      Tests.push_back({Literal, {-Is.Bound, Is.Terms}, Is.IsEquality, Truth});
    }
  }

  Value choose(int64_t Id) {
    const Symbol &S = V.symbol(Id);
    if (!Choices.contains(Id)) {
      Condition Sides[] = {V.Logic.negate(S.If), S.If};
      bool Side =
          V.Logic.both(Taken, Sides[Prefers]) != Never ? Prefers : !Prefers;
      Choices[Id] = Side ? S.A : S.B;
      follow(Sides[Side]);
    }
    return Choices[Id];
  }

  void noteUnknowns(size_t Index) {
    Unknowns Uses;
    walk(V, Tests[Index].Difference, [&](int64_t Id) -> std::optional<Value> {
      const Symbol &S = V.symbol(Id);
      if (S.Kind == Symbol::Choice)
        return choose(Id);
      Uses.insert(Id);
      // Blocks lie far apart, and other numbers start small.
      int64_t Start = S.Region ? int64_t(S.Region) << 40 : 1;
      if (Numbers.insert({Id, within(S, Start)}).second &&
          S.Kind == Symbol::ThreadIndex)
        Tests.push_back({Always, V.subtract(S.B, {0, S.Self}), false, false});
      return std::nullopt;
    });
    Tests[Index].Uses = Uses;
    for (int64_t Id : Uses)
      Users[Id].push_back(Index);
  }

  static int64_t within(const Symbol &S, int64_t N) {
    return std::max(std::min(N, S.Bounds.Max), S.Bounds.Min);
  }

  int64_t evaluate(int64_t Id) {
    const Symbol &S = V.symbol(Id);
    if (S.Kind == Symbol::Choice)
      return evaluate(Choices[Id]);
    if (S.Kind == Symbol::Product) {
      int64_t Product = 1;
      for (int64_t Factor : S.Factors)
        Product = saturated(__int128(Product) * evaluate(Factor));
      return Product;
    }
    if (!isComputed(S))
      return Numbers[Id];
    int64_t A = evaluate(S.A), B = evaluate(S.B);
    if (S.Op == ir::Opcode::Mul)
      return saturated(__int128(A) * B);
    return B == 0 ? 0 : S.Op == ir::Opcode::Div ? A / B : A % B;
  }

  int64_t evaluate(Value X) {
    __int128 Sum = X.Constant;
    for (const Term &T : V.terms(X))
      Sum += __int128(T.Factor) * evaluate(T.Symbol);
    return saturated(Sum);
  }

  /// A test that is no comparison may come out either way.
  bool holds(const Test &T) {
    if (!T.Difference.isTracked())
      return true;
    int64_t N = evaluate(T.Difference);
    return (T.IsEquality ? N == 0 : N < 0) == T.Truth;
  }

  /// Numbers for one unknown that may make T hold: around where a line through
  /// two of its values crosses zero, and a few that often matter.
  llvm::SmallVector<int64_t, 16> candidates(const Test &T, int64_t Id) {
    int64_t Now = Numbers[Id], Here = evaluate(T.Difference);
    llvm::SmallVector<int64_t, 16> Found = {Now + 1, Now - 1, 0};
    for (int64_t Step : {1, 1 << 16}) {
      Numbers[Id] = saturated(__int128(Now) + Step);
      if (__int128 Rise = __int128(evaluate(T.Difference)) - Here) {
        __int128 Zero = Now - __int128(Here) * Step / Rise;
        for (int Beside : {0, 1, -1})
          Found.push_back(saturated(Zero + Beside));
      }
    }
    Numbers[Id] = Now;
    for (int64_t Size : {2, 32, 256, 1024, 1 << 20})
      Found.push_back(saturated(__int128(std::max<int64_t>(Now, 1)) * Size));
    return Found;
  }

  /// Makes T hold by the change that breaks the fewest other tests, and returns
  /// the unknown that it changed. Changing Last again would often undo a step.
  std::optional<int64_t> mend(const Test &T, std::optional<int64_t> Last) {
    std::optional<std::tuple<int64_t, int64_t, int64_t>> Best;
    auto Failures = [&](int64_t Id) {
      return llvm::count_if(Users[Id],
                            [&](size_t I) { return !holds(Tests[I]); });
    };
    for (int64_t Id : T.Uses) {
      int64_t Was = Numbers[Id], Before = Failures(Id);
      for (int64_t N : candidates(T, Id)) {
        Numbers[Id] = N = within(V.symbol(Id), N);
        if (!holds(T) || Tried.contains({Id, N}))
          continue;
        int64_t Cost = 2 * (Failures(Id) - Before) + (Id == Last);
        if (!Best || Cost < std::get<0>(*Best))
          Best = {Cost, Id, N};
      }
      Numbers[Id] = Was;
    }
    if (!Best)
      return std::nullopt;
    auto [Cost, Id, N] = *Best;
    Tried.insert({Id, Numbers[Id] = N});
    return Id;
  }

  /// T, and the tests that share an unknown with it. Where it has a choice,
  /// all.
  Condition neighboursOf(const Test &T) {
    if (V.hasChoice(T.Difference))
      return Taken;
    Condition All = T.Literal;
    for (int64_t Id : T.Uses)
      for (size_t I : Users[Id])
        All = V.Logic.both(All, Tests[I].Literal);
    return All;
  }

  Values &V;
  /// Which way to go where both are open.
  bool Prefers;
  Condition Taken = Always;
  llvm::DenseSet<Atom> Decided;
  llvm::SmallVector<Test, 0> Tests;
  llvm::DenseMap<int64_t, Value> Choices;
  llvm::DenseMap<int64_t, int64_t> Numbers;
  llvm::DenseMap<int64_t, llvm::SmallVector<size_t, 2>> Users;
  llvm::DenseSet<std::pair<int64_t, int64_t>> Tried;
};

} // namespace

/// One way through C. A witness of it is a witness of C.
static Condition oneWayThrough(Conditions &Logic, Condition C) {
  if (C <= Always)
    return C;
  Atom Test = Logic.topAtom(C);
  Condition Then = Logic.branch(C, Test, true),
            Else = Logic.branch(C, Test, false);
  // The shorter way leaves more open for the assumptions that are still to
  // come.
  bool Holds = Else == Never ||
               (Then != Never && Logic.weight(Then) <= Logic.weight(Else));
  Condition Rest = oneWayThrough(Logic, Holds ? Then : Else);
  return Logic.choose(Logic.holds(Test), Holds ? Rest : Never,
                      Holds ? Never : Rest);
}

bool hasWitness(Values &V, Condition Facts,
                llvm::ArrayRef<Condition> Assumptions) {
  const Condition Given = Facts;
  Unknowns InFacts;
  if (!Assumptions.empty())
    addUnknowns(V, Facts, InFacts);
  for (Condition Assumed : Assumptions) {
    if (InFacts.empty())
      break;
    // Each comes with the path on which it was made, much of which is known
    // here.
    Assumed = V.Logic.simplify(Assumed, Given);
    Unknowns Its;
    addUnknowns(V, Assumed, Its);
    if (Assumed != Never &&
        llvm::none_of(Its, [&](int64_t Id) { return InFacts.contains(Id); }))
      continue;
    if (V.Logic.weight(Facts) > limits::WitnessWeight)
      Facts = oneWayThrough(V.Logic, Facts);
    Facts = V.Logic.both(Facts, Assumed);
  }
  for (unsigned Round = 0; Round < limits::WitnessRounds && Facts != Never;
       ++Round) {
    Condition Conflict = Attempt(V, Facts, Round % 2).solve();
    if (Conflict == Never)
      return true;
    Facts = V.Logic.both(Facts, V.Logic.negate(Conflict));
  }
  return false;
}

} // namespace cudatidy::engine
