#include "interpreter/Budget.h"
#include "ir/Limits.h"

namespace cudatidy::engine {

Budget::Budget(const Program &P) : Accounts(P.routines().size()) {
  // A macro may define several functions at one place.
  llvm::DenseMap<std::tuple<llvm::StringRef, uint32_t, llvm::StringRef>,
                 unsigned>
      Places;
  for (const Routine &R : P.routines())
    Accounts[R.Index].Source =
        Places
            .try_emplace({R.M->text(R.F->Where.File), R.F->Where.Offset,
                          R.M->text(R.F->Name)},
                         Places.size())
            .first->second;
  Sources.resize(Places.size());
}

void Budget::startRun(bool AtMain) {
  ++Run;
  IsProgram = AtMain;
}

bool Budget::isThrifty(uint64_t StepsInThisRun) const {
  return StepsInThisRun + (IsProgram ? 0 : InLibraryRuns) >
         limits::StepsBeforeThrift;
}

bool Budget::admits(const Routine &R, uint64_t StepsInThisRun) {
  Account &A = Accounts[R.Index];
  if (A.Run != Run) {
    A.Run = Run;
    A.InRun = 0;
  }
  if (A.Active >= limits::Recursion)
    return false;
  // All calls into a library share its model's helpers, and their callers pay
  // for them. To cut one would lose every object of that library.
  if (R.F->Kind == ir::FunctionKind::Glue &&
      A.Expected <= limits::StepsInThrift / 10 &&
      InCallees.size() < size_t(2) * limits::CallDepth)
    return true;
  const SourceAccount &T = Sources[A.Source];
  bool IsRefused =
      (A.Expected > limits::CheapCall && A.Total > limits::StepsInThrift &&
       isThrifty(StepsInThisRun)) ||
      InCallees.size() >= limits::CallDepth ||
      (A.Expected > limits::CheapCall &&
       (A.InRun > limits::StepsInRun || A.Total > limits::StepsInAllRuns)) ||
      (T.Own > limits::StepsInAllRuns && T.Own / T.Calls > limits::CheapCall);
  A.IsGivenUp |= IsRefused && !IsSuspended;
  return !IsRefused;
}

void Budget::enter(const Routine &R) {
  Accounts[R.Index].Calls += !IsSuspended;
  ++Accounts[R.Index].Active;
  InCallees.push_back(0);
}

void Budget::leave(const Routine &R, uint64_t Steps) {
  Account &A = Accounts[R.Index];
  --A.Active;
  if (IsSuspended)
    return InCallees.pop_back();
  A.Total += Steps;
  A.InRun += Steps;
  A.Expected = std::max(Steps, A.Total / A.Calls);
  ++Sources[A.Source].Calls;
  Sources[A.Source].Own += Steps - InCallees.back();
  InCallees.pop_back();
  if (!InCallees.empty() && Steps > limits::CheapCall)
    InCallees.back() += Steps;
}

} // namespace cudatidy::engine
