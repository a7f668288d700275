#include "check/Defaults.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy {

using namespace engine;

/// Where the choices in X that the input decides all give their constant.
static Condition whereDefault(Values &V, Value X) {
  Condition Where = Always;
  V.rewrite(X, [&](const Symbol &S) -> std::optional<Value> {
    if (S.Kind != Symbol::Choice || S.A.isConstant() == S.B.isConstant())
      return std::nullopt;
    bool IsByInput = true;
    V.Logic.forEachAtom(S.If, 0, [&](Atom A) {
      IsByInput &= V.isOfInputs({0, V.comparison(A).Terms});
    });
    if (IsByInput)
      Where =
          V.Logic.both(Where, S.A.isConstant() ? S.If : V.Logic.negate(S.If));
    return std::nullopt;
  });
  return Where;
}

void withDefaults(ProgramPoint &Now, llvm::ArrayRef<Value> Numbers,
                  llvm::function_ref<void()> Judge) {
  Judge();
  Values &V = Now.values();
  Condition Where = Always;
  for (Value X : Numbers)
    if (V.hasChoice(X))
      Where = V.Logic.both(Where, whereDefault(V, X));
  if (Where == Always || !Now.canHold(Where))
    return;
  llvm::SaveAndRestore Narrowed(Now.state().Path,
                                V.Logic.both(Now.state().Path, Where));
  Judge();
}

} // namespace cudatidy
