#include "symbolic/Print.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::engine {

static std::string textOf(Values &V, int64_t Id) {
  const Symbol &S = V.symbol(Id);
  if (S.Kind == Symbol::Choice)
    return "(" + toText(V, S.If) + " ? " + toText(V, S.A) + " : " +
           toText(V, S.B) + ")";
  return S.Region ? "&" + std::to_string(S.Region) : "x" + std::to_string(Id);
}

std::string toText(Values &V, Value X) {
  if (!X.isTracked())
    return X.isUndefined() ? "undefined" : "unknown";
  llvm::SmallVector<std::string> Parts;
  for (const Term &T : V.terms(X))
    Parts.push_back((T.Factor == 1 ? "" : std::to_string(T.Factor) + "*") +
                    textOf(V, T.Symbol));
  if (X.Constant || Parts.empty())
    Parts.push_back(std::to_string(X.Constant));
  return llvm::join(Parts, " + ");
}

std::string toText(Values &V, Condition C) {
  if (C <= Always)
    return C == Always ? "always" : "never";
  Atom A = V.Logic.topAtom(C);
  Comparison Is = V.comparison(A);
  std::string Test = Is.Terms == Value::UnknownTerms
                         ? "t" + std::to_string(A)
                         : toText(V, Value{0, Is.Terms}) +
                               (Is.IsEquality ? " == " : " < ") +
                               std::to_string(Is.Bound);
  if (C == V.Logic.holds(A))
    return Test;
  return "(" + Test + " ? " + toText(V, V.Logic.branch(C, A, true)) + " : " +
         toText(V, V.Logic.branch(C, A, false)) + ")";
}

} // namespace cudatidy::engine
