// Where the two ways of each branch meet again.
#include "kernel/code/Passes.h"

namespace cudatidy::kernel {

static bool leadsToTrap(const Draft &D, StepId From) {
  constexpr unsigned Farthest = 32;
  for (unsigned Count = 0; Count < Farthest; ++Count) {
    const Step &S = D.Steps[From];
    if (S.Does == Do::Trap || S.isBranch() || S.Does == Do::Exit ||
        S.Does == Do::Abandon || S.Does == Do::Repeat)
      return S.Does == Do::Trap;
    From = S.Does == Do::Jump ? S.Target : From + 1;
  }
  return false;
}

void describeBranches(Draft &D) {
  StepId End = D.Steps.size() - 1;
  // Later branches are done first, so a search can step over each whole.
  for (StepId At = End; At-- > 0;) {
    Step &S = D.Steps[At];
    if (!S.isBranch())
      continue;
    S.TrapsIfTrue = leadsToTrap(D, At + 1);
    S.TrapsIfFalse = leadsToTrap(D, S.Target);
    S.Until = S.Target;
    for (StepId Next = At + 1; Next < S.Until;) {
      const Step &Inner = D.Steps[Next];
      if (Inner.Does == Do::Exit)
        S.Until = End;
      else if (Inner.jumps())
        S.Until = std::max({S.Until, Inner.Target, Inner.Until});
      Next = Inner.isBranch() ? Inner.Until : Next + 1;
    }
  }
}

} // namespace cudatidy::kernel
