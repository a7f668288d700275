#include "kernel/search/Assignment.h"
#include "ir/Limits.h"
#include <cmath>

namespace cudatidy::kernel {

using engine::Atom;
using engine::Symbol;
using engine::Value;

static void collect(engine::Values &Algebra, int64_t Id, Unknowns &Seen,
                    Unknowns &Into) {
  const Symbol &S = Algebra.symbol(Id);
  auto Within = [&](Value V) {
    for (const engine::Term &T : Algebra.terms(V))
      collect(Algebra, T.Symbol, Seen, Into);
  };
  if (S.Region || !Seen.insert(Id).second)
    return;
  if (S.Kind == Symbol::Opaque || S.Kind == Symbol::Counter)
    Into.insert(Id);
  for (int64_t Factor : S.Factors)
    collect(Algebra, Factor, Seen, Into);
  Within(S.A);
  Within(S.B);
  if (S.Kind == Symbol::Choice)
    Algebra.Logic.forEachAtom(S.If, 0, [&](Atom Test) {
      Within({0, Algebra.comparison(Test).Terms});
    });
}

void collectUnknowns(engine::Values &Algebra, Value V, Unknowns &Into) {
  Unknowns Seen;
  for (const engine::Term &T : Algebra.terms(V))
    collect(Algebra, T.Symbol, Seen, Into);
}

bool isCounted(const Symbol &S) {
  return S.Kind == Symbol::Counter && S.Bounds.Max != engine::Range::NoMax;
}

void Assignment::fix(int64_t Unknown, int64_t Number) {
  Fixed.insert(Unknown);
  set(Unknown, Number);
}

int64_t Assignment::numberOf(int64_t Unknown) const {
  const Symbol &S = Algebra.symbol(Unknown);
  auto It = Numbers.find(Unknown);
  if (C.IsLastRound && isCounted(S) && It == Numbers.end())
    return S.Bounds.Max;
  // Otherwise a loop of the host's is in its first iteration.
  int64_t Number =
      It != Numbers.end() ? It->second
      : S.Kind == Symbol::Counter
          ? 0
          : C.numberFor(Named.of(Unknown), RoundedUp.contains(Unknown));
  return std::max(S.Bounds.Min, std::min(Number, S.Bounds.Max));
}

Word Assignment::evaluate(int64_t Id) {
  const Symbol &S = Algebra.symbol(Id);
  if (++Work > limits::AssignmentWork)
    return Word::lost();
  if (S.Region)
    return Word::of(int64_t(S.Region) << 40);
  switch (S.Kind) {
  case Symbol::Operation:
    return compute(S.Op, evaluate(S.A), evaluate(S.B),
                   S.Op == ir::Opcode::Less);
  case Symbol::Product: {
    Word Product = Word::of(1);
    for (int64_t Factor : S.Factors)
      Product = compute(ir::Opcode::Mul, Product, evaluate(Factor));
    return Product;
  }
  case Symbol::Choice: {
    auto Truth = [&](Atom Test) {
      auto It = Settled.find(Test);
      return std::optional(truthOf(Test).value_or(
          It != Settled.end() ? It->second
                              : mix(Named.of(-1 - int64_t(Test)), C.Seed) & 1));
    };
    return evaluate(
        Algebra.Logic.assign(S.If, 0, Truth) == engine::Always ? S.A : S.B);
  }
  default:
    return Fixed.contains(Id) || isCounted(S)
               ? Word::of(numberOf(Id))
               : unknown(mix(Named.of(Id), 1), numberOf(Id), Chosen);
  }
}

Word Assignment::evaluate(Value V) {
  if (!V.isTracked())
    return Word::lost();
  Word Sum = Word::of(V.Constant);
  for (const engine::Term &T : Algebra.terms(V))
    Sum = advance(Sum, evaluate(T.Symbol), T.Factor);
  return Sum;
}

std::optional<bool> Assignment::truthOf(Atom Test) {
  engine::Comparison Is = Algebra.comparison(Test);
  Value Terms{0, Is.Terms};
  if (!Terms.isTracked() ||
      llvm::any_of(Algebra.terms(Terms), [&](const engine::Term &T) {
        return Algebra.symbol(T.Symbol).Region;
      }))
    return std::nullopt;
  int64_t Number = evaluate(Terms).Number;
  return Is.IsEquality ? Number == Is.Bound : Number < Is.Bound;
}

/// Moves one unknown so that Test comes out the other way, and no settled test
/// does. A power of two near its present number is best: kernels like those.
bool Assignment::flip(Atom Test, const Unknowns &Movable) {
  constexpr int LargestPower = 20;
  engine::Comparison Is = Algebra.comparison(Test);
  std::optional<bool> Before = truthOf(Test);
  int64_t Gap = int64_t(uint64_t(Is.Bound) - evaluate({0, Is.Terms}).Number);
  auto Holds = [&] {
    return truthOf(Test) != Before && llvm::all_of(Settled, [&](auto Each) {
             return truthOf(Each.first).value_or(Each.second) == Each.second;
           });
  };
  llvm::SmallVector<int64_t> InTurn(Movable.begin(), Movable.end());
  if (!C.MovesOldest)
    std::ranges::reverse(InTurn);
  for (bool IsExact : {false, true})
    for (int64_t Unknown : InTurn) {
      int64_t Old = numberOf(Unknown);
      llvm::SmallVector<int64_t, 24> Candidates;
      if (IsExact) {
        for (uint64_t Near :
             {uint64_t(Is.Bound), uint64_t(Old) + Gap, uint64_t(Old) - Gap})
          Candidates.append(
              {int64_t(Near), int64_t(Near + 1), int64_t(Near - 1)});
        Candidates.push_back(0);
      } else {
        for (int Power = 0; Power <= LargestPower; ++Power)
          Candidates.push_back(int64_t(1) << Power);
        auto Distance = [&](int64_t N) {
          return std::abs(
              std::log2(double(N) / double(std::max<int64_t>(Old, 1))));
        };
        llvm::sort(Candidates, [&](int64_t A, int64_t B) {
          return std::pair(Distance(A), A) < std::pair(Distance(B), B);
        });
      }
      for (int64_t Number : Candidates)
        if (set(Unknown, Number); Holds())
          return true;
      set(Unknown, Old);
    }
  return false;
}

bool Assignment::satisfy(engine::Condition Path, const Unknowns &Relevant) {
  engine::Conditions &Logic = Algebra.Logic;
  while (Path != engine::Always) {
    if (Path == engine::Never || Work > limits::AssignmentWork)
      return false;
    Atom Test = Logic.topAtom(Path);
    auto Given = [&](bool Truth) {
      return Logic.assign(Path, Test - 1,
                          [&](Atom) { return std::optional(Truth); });
    };
    std::optional<bool> Truth = truthOf(Test);
    bool Outcome = Truth.value_or(true), IsMet = true;
    if (Given(Outcome) == engine::Never) {
      Outcome = !Outcome;
      Unknowns Movable;
      collectUnknowns(Algebra, {0, Algebra.comparison(Test).Terms}, Movable);
      IsMet = !Truth || flip(Test, Movable);
      if (!IsMet && llvm::any_of(Movable, [&](int64_t Unknown) {
            return Relevant.contains(Unknown);
          }))
        return false;
    }
    if (IsMet)
      Settled[Test] = Outcome;
    Path = Given(Outcome);
  }
  // A later test may have decided a choice that an earlier one rests on.
  bool Holds = llvm::all_of(Settled, [&](auto Each) {
    return truthOf(Each.first).value_or(Each.second) == Each.second;
  });
  return std::exchange(Work, 0) <= limits::AssignmentWork && Holds;
}

} // namespace cudatidy::kernel
