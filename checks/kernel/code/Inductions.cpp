// Finds the variables that a loop counts with, so that a run can go from its
// first iterations straight to its last.
#include "kernel/code/Passes.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::kernel {

namespace {

class LoopReader {
public:
  LoopReader(Draft &D, const std::vector<StepId> &DefinedAt, Loop &L)
      : D(D), DefinedAt(DefinedAt), L(L) {}

  void read() {
    // Steps before this one may be jumped over.
    StepId SkippedUpTo = 0;
    for (StepId At = L.Head + 1; At < L.Repeat; ++At) {
      const Step &S = D.Steps[At];
      if (S.Result && D.IsVariable[S.Result]) {
        auto [It, IsNew] = Assignments.try_emplace(S.Result, &S);
        if (!IsNew || At < SkippedUpTo)
          It->second = nullptr;
      }
      if ((S.jumps() || S.Does == Do::Loop) && S.Target <= L.Repeat)
        SkippedUpTo = std::max(SkippedUpTo, S.Target);
      L.MayWriteShared |= S.MayWriteShared;
      L.Ends |= S.jumps() && S.Target == L.Exit;
      L.Synchronizes |= S.Does == Do::Library && waits(D.Calls[S.Number]);
    }
    for (auto [Variable, Only] : Assignments)
      if (DefinedAt[Variable] < L.Head)
        (Only && isStepOf(Only->A, Variable) ? L.Inductions : L.Changed)
            .push_back(Variable);
    for (StepId At = L.Head + 1; At < L.Repeat; ++At)
      if (Step &S = D.Steps[At];
          S.Does == Do::While && &D.Loops[S.Number] == &L)
        readTest(S);
  }

private:
  /// The step that makes R anew in each iteration, if any.
  const Step *definition(Register R) const {
    return DefinedAt[R] > L.Head && DefinedAt[R] < L.Repeat && !D.IsVariable[R]
               ? &D.Steps[DefinedAt[R]]
               : nullptr;
  }

  bool isInvariant(Register R, unsigned Depth = 0) const {
    const Step *S = definition(R);
    if (!S)
      return !Assignments.contains(R);
    // A bound is often a member of an object, or an element of a buffer.
    return Depth < Deepest && S->Does != Do::Atomic && S->Does != Do::Library &&
           llvm::all_of(
               std::array{S->A, S->B, S->C},
               [&](Register Part) { return isInvariant(Part, Depth + 1); });
  }

  /// Whether R is Variable, plus or minus what the loop does not change.
  bool isStepOf(Register R, Register Variable, unsigned Depth = 0) const {
    const Step *S = definition(R);
    if (!S || Depth == Deepest)
      return false;
    if (S->Does == Do::Read)
      return S->A == Variable;
    if (S->Does == Do::Cast)
      return S->Number >= ir::IndexWidth && isStepOf(S->A, Variable, Depth + 1);
    return (S->Does == Do::Add || S->Does == Do::Index ||
            S->Op == ir::Opcode::Sub) &&
           ((isStepOf(S->A, Variable, Depth + 1) && isInvariant(S->B)) ||
            (S->Does == Do::Add && isStepOf(S->B, Variable, Depth + 1) &&
             isInvariant(S->A)));
  }

  bool isAffine(Register R, unsigned Depth = 0) const {
    const Step *S = definition(R);
    if (isInvariant(R) || llvm::is_contained(L.Inductions, R))
      return true;
    if (!S || Depth == Deepest)
      return false;
    bool IsLinear =
        S->Does == Do::Multiply
            ? isInvariant(S->A) || isInvariant(S->B)
            : llvm::is_contained({Do::Read, Do::Cast, Do::Add, Do::Index},
                                 S->Does) ||
                  S->Op == ir::Opcode::Sub;
    return IsLinear && isAffine(S->A, Depth + 1) && isAffine(S->B, Depth + 1);
  }

  void readTest(Step &While) {
    const Step *Test = definition(While.A);
    for (; Test && Test->Does == Do::Not; Test = definition(Test->A))
      L.TestIsNegated = !L.TestIsNegated;
    L.IsCounted = Test && Test->Does == Do::Less && isAffine(Test->A) &&
                  isAffine(Test->B);
    if (L.IsCounted) {
      While.B = Test->A;
      While.C = Test->B;
    }
  }

  static constexpr unsigned Deepest = 8;
  Draft &D;
  const std::vector<StepId> &DefinedAt;
  Loop &L;
  /// For each variable that the loop writes, the step that does, if it is the
  /// only one and always runs.
  llvm::MapVector<Register, const Step *> Assignments;
};

} // namespace

void describeLoops(Draft &D) {
  std::vector<StepId> DefinedAt(D.RegisterCount);
  for (StepId At = D.Steps.size(); At-- > 0;)
    if (D.Steps[At].Result)
      DefinedAt[D.Steps[At].Result] = At;
  for (Loop &L : D.Loops) {
    L.Exit = D.Steps[L.Head].Target;
    LoopReader(D, DefinedAt, L).read();
  }
}

} // namespace cudatidy::kernel
