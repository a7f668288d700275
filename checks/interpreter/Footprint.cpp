#include "interpreter/Footprint.h"

namespace cudatidy::engine {

/// Thread 1 stands in where thread 0 is left out, as at a stencil's edge.
static constexpr int64_t SampleThreads[] = {0, 1};

Value Footprint::atThread(Value X, int64_t Index) {
  return V.rewrite(X, [&](const Symbol &S) -> std::optional<Value> {
    if (!S.Varies)
      return Value{0, S.Self};
    if (S.Kind == Symbol::Counter)
      return Value::of(0);
    if (S.Kind == Symbol::ThreadIndex)
      return S.A.is(1) ? Value::of(Index) : Value::of(0);
    return std::nullopt;
  });
}

Condition Footprint::atThread(Condition Path, int64_t Index) {
  return V.Logic.assign(Path, Since, [&](Atom A) -> std::optional<bool> {
    Comparison C = V.comparison(A);
    Value Difference{-C.Bound, C.Terms};
    if (!V.varies(Difference))
      return std::nullopt;
    Difference = atThread(Difference, Index);
    if (V.varies(Difference))
      return std::nullopt;
    if (Difference.is(0) || V.isPositiveForLargeSizes(Difference))
      return C.IsEquality && Difference.is(0);
    if (V.isPositiveForLargeSizes(V.scale(Difference, -1)))
      return !C.IsEquality;
    return std::nullopt;
  });
}

Condition Footprint::forFirstThreads(Condition Path) {
  return V.Logic.either(atThread(Path, SampleThreads[0]),
                        atThread(Path, SampleThreads[1]));
}

bool Footprint::diverges(Value X, TermsId ThreadX) {
  auto At = [&](int64_t Index) {
    return V.rewrite(X, [&](const Symbol &S) {
      return S.Self == ThreadX ? std::optional(Value::of(Index)) : std::nullopt;
    });
  };
  constexpr int64_t LastInWarp = 31;
  return V.varies(X) && (At(0) != At(1) || At(0) != At(LastInWarp));
}

void Footprint::spreadOverLoop(Touch &T, Condition Path, Condition Assumed) {
  // The newest counter is that of the innermost loop.
  auto Terms = llvm::reverse(V.terms(T.Offset));
  auto Inner = llvm::find_if(Terms, [&](const Term &Part) {
    return V.symbol(Part.Symbol).Kind == Symbol::Counter;
  });
  if (Inner == Terms.end() || !T.Size.isConstant() ||
      Inner->Factor < T.Size.Constant)
    return;
  const Symbol &Counter = V.symbol(Inner->Symbol);
  auto AtFirst = [&](Value X) {
    return V.rewrite(X, [&](const Symbol &S) {
      return &S == &Counter ? std::optional(Value::of(0)) : std::nullopt;
    });
  };
  bool SkipsSome = false;
  V.Logic.forEachAtom(Path, 0, [&](Atom A) {
    Value Tested{0, V.comparison(A).Terms};
    SkipsSome |= AtFirst(Tested) != Tested;
  });
  Value Count = Counter.Bounds.Max == Range::NoMax
                    ? Value()
                    : Value::of(Counter.Bounds.Max + 1);
  V.Logic.forEachAtom(Assumed, 0, [&](Atom A) {
    if (Value Below = shortfall(A, Assumed);
        Below.isTracked() &&
        V.subtract(Below, AtFirst(Below)) == Value{0, Counter.Self})
      Count = V.scale(AtFirst(Below), -1);
  });
  if (SkipsSome || !Count.isTracked())
    return;
  T.Stride = Inner->Factor;
  T.Width = T.Size.Constant;
  T.Offset = AtFirst(T.Offset);
  T.Size = V.scale(Count, T.Stride).plus(T.Width - T.Stride);
}

Value Footprint::shortfall(Atom A, Condition Path) {
  Comparison C = V.comparison(A);
  Value Difference{-C.Bound, C.Terms};
  if (C.IsEquality || !Difference.isTracked())
    return {};
  if (V.Logic.implies(Path, V.Logic.holds(A)))
    return Difference;
  return V.Logic.both(Path, V.Logic.holds(A)) == Never
             ? V.scale(Difference, -1).plus(-1)
             : Value();
}

/// How far X moves when each varying symbol in it goes up by one.
llvm::SmallVector<Footprint::Axis> Footprint::axesOf(Value X) {
  llvm::SmallVector<Axis> Axes;
  V.rewrite(X, [&](const Symbol &S) -> std::optional<Value> {
    bool IsIndex = S.Kind == Symbol::ThreadIndex || S.Kind == Symbol::Counter;
    if (S.Varies && IsIndex &&
        llvm::none_of(Axes, [&](const Axis &A) { return A.Index == &S; }))
      Axes.push_back({&S, {}});
    // What is inside a division or a choice does not move in steps.
    return S.Kind == Symbol::Product ? std::nullopt
                                     : std::optional(Value{0, S.Self});
  });
  for (Axis &A : Axes) {
    Value Next = V.rewrite(X, [&](const Symbol &S) {
      return &S == A.Index ? std::optional(Value{1, S.Self}) : std::nullopt;
    });
    A.Step = V.subtract(Next, X);
  }
  return Axes;
}

std::optional<llvm::SmallVector<Value>> Footprint::upperLimits(Condition Path) {
  llvm::SmallVector<Value> Limits;
  bool HasGaps = false;
  V.Logic.forEachAtom(Path, Since, [&](Atom A) {
    if (!V.varies({0, V.comparison(A).Terms}))
      return;
    Value Below = shortfall(A, Path);
    HasGaps |= !Below.isTracked();
    if (llvm::any_of(V.terms(Below), [&](const Term &T) {
          return T.Factor > 0 && V.symbol(T.Symbol).Varies;
        }))
      Limits.push_back(Below);
  });
  return HasGaps ? std::nullopt : std::optional(Limits);
}

void Footprint::spread(Touch &T, Condition Path) {
  if (!V.varies(T.Offset))
    return;
  const auto *Sample = llvm::find_if(SampleThreads, [&](int64_t Index) {
    return atThread(Path, Index) != Never;
  });
  if (Sample == std::end(SampleThreads))
    return;
  llvm::SmallVector<Axis> Axes = axesOf(T.Offset);
  T.Offset = atThread(T.Offset, *Sample);
  std::optional<llvm::SmallVector<Value>> Limits = upperLimits(Path);
  int64_t Stride = Range::NoMax;
  for (const Axis &A : Axes)
    if (A.Step.isConstant())
      Stride = std::min(Stride, A.Step.Constant);
  if (V.varies(T.Offset) || !Limits || !T.Size.isConstant() ||
      Stride == Range::NoMax || Stride < std::max<int64_t>(T.Size.Constant, 1))
    return;

  // The span grows by each axis that steps by just what is covered so far. A
  // test such as `x < width` on the axes since Unit was set ends that
  // dimension.
  Value Span = Value::of(Stride), Unit = Span, Covered = Value::of(0);
  auto Continues = [&](const Axis &A) { return A.Step == Span; };
  for (Axis *A;
       Span.isTracked() && (A = llvm::find_if(Axes, Continues)) != Axes.end();
       Axes.erase(A)) {
    const Symbol &S = *A->Index;
    Covered = V.add(Covered, V.multiply(A->Step, {0, S.Self}));
    Value Count = S.Kind == Symbol::ThreadIndex  ? S.B.plus(1)
                  : S.Bounds.Max == Range::NoMax ? Value()
                                                 : Value::of(S.Bounds.Max + 1);
    Span = Count.isTracked() ? V.multiply(Span, Count) : Value();
    Value *Limit = llvm::find_if(*Limits, [&](Value Below) {
      return V.multiply(V.subtract(Below, atThread(Below, 0)), Unit) == Covered;
    });
    if (Limit == Limits->end())
      continue;
    Value Allowed = V.multiply(V.scale(atThread(*Limit, *Sample), -1), Unit);
    if (!Span.isTracked() || V.bounds(V.subtract(Span, Allowed)).Max >= 0)
      Span = Allowed;
    Limits->erase(Limit);
    Unit = Span;
    Covered = Value::of(0);
  }
  if (!Limits->empty() || !Span.isTracked() || (*Sample && !Covered.is(0)))
    return;
  T.Stride = Stride;
  T.Width = T.Size.Constant;
  T.Size = Span.plus(T.Width - Stride);
}

} // namespace cudatidy::engine
