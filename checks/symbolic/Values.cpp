// Arithmetic on values.
#include "symbolic/Values.h"
#include "ir/Constant.h"
#include "ir/Limits.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace cudatidy::engine {

using ir::Opcode;

Values::Values() : Sums(3) {}

Value Values::make(const Symbol &S) {
  Symbol &Made = Symbols.emplace_back(S);
  Made.Self = Sums.size();
  Term *Only = new (Arena) Term{int64_t(Symbols.size() - 1), 1};
  Sums.push_back({llvm::ArrayRef(Only, 1), S.Varies, S.HasChoice, S.Weight});
  return {0, Made.Self};
}

Value Values::fresh(Range Bounds, bool Varies) {
  return make({.Varies = Varies, .Bounds = Bounds});
}

Value Values::derived(Value Key) {
  if (!Key.isTracked())
    return fresh();
  TermsId &Known = Derived[{Key.Terms, Key.Constant}];
  if (!Known)
    Known = fresh({}, varies(Key)).Terms;
  return {0, Known};
}

Value Values::intern(llvm::ArrayRef<int64_t> Key, Symbol S) {
  if (auto It = SymbolSums.find(Key); It != SymbolSums.end())
    return {0, It->second};
  for (Value Part : {S.A, S.B}) {
    S.Varies |= varies(Part);
    S.HasChoice |= hasChoice(Part);
    S.Weight += Sums[Part.Terms].Weight;
  }
  Key = Key.copy(Arena);
  // A number that is given up early leaves room for what is computed from it.
  auto IsNumber = [&](Value Side) {
    return llvm::none_of(
        terms(Side), [&](const Term &T) { return Symbols[T.Symbol].Region; });
  };
  bool IsChosenNumber = S.Kind == Symbol::Choice && IsNumber(S.A) &&
                        IsNumber(S.B) &&
                        !(S.A.isConstant() && S.B.isConstant());
  if (S.Weight > limits::ValueWeight / (IsChosenNumber ? 2 : 1))
    return {0, SymbolSums[Key] = fresh(S.Bounds, S.Varies).Terms};
  if (S.Kind == Symbol::Product)
    S.Factors = Key.drop_front();
  Value Made = make(S);
  SymbolSums[Key] = Made.Terms;
  return Made;
}

Symbol *Values::loneSymbol(Value V) {
  llvm::ArrayRef<Term> T = terms(V);
  return T.size() == 1 && T[0].Factor == 1 ? &Symbols[T[0].Symbol] : nullptr;
}

Value Values::fromTerms(llvm::ArrayRef<Term> Terms, int64_t Constant) {
  if (Terms.empty())
    return Value::of(Constant);
  if (Terms.size() == 1 && Terms[0].Factor == 1)
    return {Constant, Symbols[Terms[0].Symbol].Self};
  llvm::SmallVector<int64_t, 2 * limits::TermsInSum> Key;
  Sum S;
  for (const Term &T : Terms) {
    Key.append({T.Symbol, T.Factor});
    const Symbol &Part = Symbols[T.Symbol];
    S.Varies |= Part.Varies;
    S.HasChoice |= Part.HasChoice;
    S.Weight += Part.Weight;
  }
  if (auto It = SumIds.find(Key); It != SumIds.end())
    return {Constant, It->second};
  if (Terms.size() > limits::TermsInSum || S.Weight > 2 * limits::ValueWeight) {
    // A pointer keeps its region, however tangled its offset.
    Value Rest = fresh({}, S.Varies);
    for (const Term &T : Terms)
      if (Symbols[T.Symbol].Region && T.Factor == 1)
        return add({0, Symbols[T.Symbol].Self}, Rest);
    return Rest;
  }
  S.Terms = Terms.copy(Arena);
  Sums.push_back(S);
  return {Constant, SumIds[llvm::ArrayRef(Key).copy(Arena)] = Sums.size() - 1};
}

Value Values::combine(Value A, Value B, int64_t FactorOfB) {
  bool CountsBytes = A.CountsBytes || B.CountsBytes;
  if (!A.isTracked())
    A = fresh();
  if (!B.isTracked())
    B = fresh();
  auto Constant = int64_t(uint64_t(A.Constant) +
                          uint64_t(B.Constant) * uint64_t(FactorOfB));
  if (B.isConstant() || FactorOfB == 0)
    return {Constant, A.Terms, CountsBytes};
  if (A.isConstant() && FactorOfB == 1)
    return {Constant, B.Terms, CountsBytes};

  llvm::SmallVector<Term, 2 * limits::TermsInSum> Merged;
  llvm::ArrayRef<Term> Left = terms(A);
  for (Term T : terms(B)) {
    for (; !Left.empty() && Left[0].Symbol < T.Symbol; Left = Left.drop_front())
      Merged.push_back(Left[0]);
    if (llvm::MulOverflow(T.Factor, FactorOfB, T.Factor) ||
        T.Factor > limits::Factor || T.Factor < -limits::Factor)
      return fresh({}, varies(A) || varies(B));
    if (!Left.empty() && Left[0].Symbol == T.Symbol)
      T.Factor += Left.consume_front().Factor;
    if (T.Factor > limits::Factor || T.Factor < -limits::Factor)
      return fresh({}, varies(A) || varies(B));
    if (T.Factor)
      Merged.push_back(T);
  }
  Merged.append(Left.begin(), Left.end());
  Value Result = fromTerms(Merged, Constant);
  Result.CountsBytes = CountsBytes;
  return Result;
}

Value Values::product(int64_t SymbolA, int64_t SymbolB) {
  llvm::SmallVector<int64_t, 8> Key = {Symbol::Product};
  Symbol S{.Kind = Symbol::Product, .Bounds = {0, 1}};
  for (int64_t Id : {SymbolA, SymbolB}) {
    const Symbol &Part = Symbols[Id];
    if (Part.Kind == Symbol::Product)
      Key.append(Part.Factors.begin(), Part.Factors.end());
    else
      Key.push_back(Id);
    S.Varies |= Part.Varies;
    S.HasChoice |= Part.HasChoice;
    S.Weight += Part.Weight;
    if (Part.Bounds.Min < 0)
      S.Bounds = {};
    else if (llvm::MulOverflow(S.Bounds.Max, Part.Bounds.Max, S.Bounds.Max) ||
             S.Bounds.Min < 0)
      S.Bounds.Max = Range::NoMax;
  }
  if (Key.size() > limits::ProductDegree + 1)
    return fresh(S.Bounds, S.Varies);
  std::sort(Key.begin() + 1, Key.end());
  return intern(Key, S);
}

static bool couldBeElementSize(Value V) {
  return V.isConstant() && ir::couldBeElementSize(V.Constant);
}

Value Values::multiply(Value A, Value B) {
  if (!A.isTracked() || !B.isTracked())
    return fresh({}, varies(A) || varies(B));
  Value Result;
  if (A.isConstant() || B.isConstant()) {
    Result = A.isConstant() ? scale(B, A.Constant) : scale(A, B.Constant);
  } else if (terms(A).size() * terms(B).size() > limits::TermsInSum) {
    Result = operation(Opcode::Mul, A, B);
  } else {
    Result = add(scale(B, A.Constant), scale({0, A.Terms}, B.Constant));
    for (const Term &L : terms(A))
      for (const Term &R : terms(B))
        Result = combine(Result, scale(product(L.Symbol, R.Symbol), L.Factor),
                         R.Factor);
  }
  Result.CountsBytes = A.CountsBytes || B.CountsBytes ||
                       couldBeElementSize(A) || couldBeElementSize(B);
  return Result;
}

Value Values::operation(Opcode Op, Value A, Value B) {
  Symbol S{.Kind = Symbol::Operation, .Op = Op, .A = A, .B = B};
  Range Left = bounds(A);
  if (B.isConstant() && B.Constant > 0) {
    if (Op == Opcode::And)
      S.Bounds = {0, B.Constant};
    else if (Op == Opcode::Rem)
      S.Bounds = {Left.Min >= 0 ? 0 : 1 - B.Constant, B.Constant - 1};
    else if (Op == Opcode::Div && Left.Min >= 0)
      S.Bounds = {Left.Min / B.Constant,
                  Left.Max == Range::NoMax ? Left.Max : Left.Max / B.Constant};
  }
  return intern({Symbol::Operation, int64_t(Op), A.Terms, A.Constant, B.Terms,
                 B.Constant},
                S);
}

Value Values::apply(Opcode Op, Value A, Value B, bool Unsigned) {
  if (Op == Opcode::Mul)
    return multiply(A, B);
  if (!A.isTracked() || !B.isTracked())
    return fresh({}, varies(A) || varies(B));
  bool IsShift = B.isConstant() && B.Constant >= 0 && B.Constant < 48;
  Value Result;
  if (A.isConstant() && B.isConstant()) {
    std::optional<ir::Constant> Folded =
        ir::fold(Op, {A.Constant}, {B.Constant}, Unsigned);
    Result = Folded ? Value::of(Folded->Number) : fresh();
  } else if (Op == Opcode::Shl && IsShift) {
    return multiply(A, Value::of(int64_t(1) << B.Constant));
  } else if (Op == Opcode::Shr && IsShift) {
    return apply(Opcode::Div, A, Value::of(int64_t(1) << B.Constant));
  } else if (Op != Opcode::Less && (A.is(0) || B.is(0))) {
    bool KeepsOther = Op == Opcode::Or || Op == Opcode::Xor;
    Result = KeepsOther ? add(A, B) : Value::of(0);
  } else if ((Op == Opcode::Div || Op == Opcode::Rem) && B.isConstant() &&
             B.Constant > 0 && stride(A) % B.Constant == 0 &&
             A.Constant % B.Constant == 0) {
    llvm::SmallVector<Term, limits::TermsInSum> Divided(terms(A));
    for (Term &T : Divided)
      T.Factor /= B.Constant;
    Result = Op == Opcode::Rem ? Value::of(0)
                               : fromTerms(Divided, A.Constant / B.Constant);
  } else {
    Result = operation(Op, A, B);
  }
  // Bytes over a size are a count again.
  Result.CountsBytes = A.CountsBytes && !(Op == Opcode::Div && B.CountsBytes);
  return Result;
}

Value Values::select(Condition If, Value Then, Value Else, Condition Context) {
  // A program that reads the undefined side is wrong in any case.
  if (If == Always || Else.isUndefined())
    return If == Never ? Else : Then;
  if (If == Never || Then.isUndefined())
    return Else;
  bool CountsBytes = Then.CountsBytes || Else.CountsBytes;
  if (Then == Else)
    return {Then.Constant, Then.Terms, CountsBytes};
  Then = Then.isTracked() ? resolve(Then, If) : fresh();
  Else = Else.isTracked() ? resolve(Else, Logic.negate(If)) : fresh();
  if (Then == Else)
    return {Then.Constant, Then.Terms, CountsBytes};

  Range T = bounds(Then), E = bounds(Else);
  Symbol S{.Kind = Symbol::Choice,
           .HasChoice = true,
           .If = If,
           .Context = Context,
           .A = Then,
           .B = Else,
           .Bounds = {std::min(T.Min, E.Min), std::max(T.Max, E.Max)}};
  S.Weight += std::min(Logic.weight(If), limits::ValueWeight);
  if (S.Weight < limits::ValueWeight)
    Logic.forEachAtom(
        If, 0, [&](Atom A) { S.Varies |= Sums[comparison(A).Terms].Varies; });
  Value Result = intern({Symbol::Choice, If, Then.Terms, Then.Constant,
                         Else.Terms, Else.Constant},
                        S);
  Result.CountsBytes = CountsBytes;
  return Result;
}

Value Values::rewrite(const Symbol &S, Replacer Replace) {
  if (std::optional<Value> Replaced = Replace(S))
    return *Replaced;
  Value Same{0, S.Self};
  if (S.Kind == Symbol::Product) {
    Value Result = Value::of(1);
    for (int64_t Factor : S.Factors)
      Result = multiply(Result, rewrite(Symbols[Factor], Replace));
    return Result;
  }
  if (S.Kind != Symbol::Operation && S.Kind != Symbol::Choice)
    return Same;
  Value A = rewrite(S.A, Replace), B = rewrite(S.B, Replace);
  if (A == S.A && B == S.B)
    return Same;
  return S.Kind == Symbol::Choice ? select(S.If, A, B, S.Context)
                                  : apply(S.Op, A, B);
}

Value Values::rewrite(Value V, Replacer Replace) {
  llvm::SmallVector<Value, limits::TermsInSum> Parts;
  bool Changed = false;
  for (const Term &T : terms(V)) {
    Parts.push_back(rewrite(Symbols[T.Symbol], Replace));
    Changed |= Parts.back() != Value{0, Symbols[T.Symbol].Self};
  }
  if (!Changed)
    return V;
  Value Result = Value::of(V.Constant);
  for (auto [T, Part] : llvm::zip(terms(V), Parts))
    Result = combine(Result, Part, T.Factor);
  Result.CountsBytes |= V.CountsBytes;
  return Result;
}

Value Values::resolve(Value V, Condition Path) {
  if (!hasChoice(V) || Path == Always)
    return V;
  return rewrite(V, [&](const Symbol &S) -> std::optional<Value> {
    if (!S.HasChoice)
      return Value{0, S.Self};
    if (S.Kind == Symbol::Choice)
      if (std::optional<bool> Taken = decide(S.If, Path))
        return resolve(*Taken ? S.A : S.B, Path);
    return std::nullopt;
  });
}

std::optional<Values::Split> Values::split(Value V) {
  if (!hasChoice(V))
    return std::nullopt;
  const Symbol *Choice = nullptr;
  auto Take = [&](bool Then) {
    return rewrite(V, [&](const Symbol &S) -> std::optional<Value> {
      if (!Choice && S.Kind == Symbol::Choice)
        Choice = &S;
      if (S.Kind == Symbol::Choice && S.If == Choice->If)
        return Then ? S.A : S.B;
      if (!S.HasChoice || S.Kind == Symbol::Choice)
        return Value{0, S.Self};
      return std::nullopt;
    });
  };
  Value Then = Take(true);
  if (!Choice)
    return std::nullopt;
  return Split{Choice, Then, Take(false)};
}

Range Values::bounds(Value V) {
  if (!V.isTracked())
    return {};
  Range Sum{V.Constant, V.Constant};
  auto Extend = [](int64_t &Bound, int64_t None, int64_t Part, int64_t Factor) {
    if (Bound == None || Part == Range::NoMin || Part == Range::NoMax ||
        llvm::MulOverflow(Part, Factor, Part) ||
        llvm::AddOverflow(Bound, Part, Bound))
      Bound = None;
  };
  for (const Term &T : terms(V)) {
    Range R = Symbols[T.Symbol].Bounds;
    Extend(Sum.Min, Range::NoMin, T.Factor > 0 ? R.Min : R.Max, T.Factor);
    Extend(Sum.Max, Range::NoMax, T.Factor > 0 ? R.Max : R.Min, T.Factor);
  }
  return Sum;
}

bool Values::isOfInputs(Value V, bool OrArguments) {
  bool All = V.isTracked();
  rewrite(V, [&](const Symbol &S) -> std::optional<Value> {
    All &= S.IsInput || (OrArguments && S.IsArgument) ||
           S.Kind == Symbol::Operation || S.Kind == Symbol::Product ||
           S.Kind == Symbol::Choice;
    return std::nullopt;
  });
  return All;
}

int64_t Values::stride(Value V) const {
  int64_t Divisor = 0;
  for (const Term &T : terms(V))
    Divisor = std::gcd(Divisor, T.Factor);
  return Divisor;
}

} // namespace cudatidy::engine
