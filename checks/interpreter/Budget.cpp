#include "interpreter/Budget.h"

namespace cudatidy::engine {

static constexpr unsigned MaxDepth = 200;
static constexpr unsigned MaxRecursion = 2;
/// A call this cheap is always followed: error checks, getters, wrappers.
static constexpr uint64_t CheapCall = 400;
static constexpr uint64_t StepsInRun = 40'000;
static constexpr uint64_t StepsInAllRuns = 400'000;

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

bool Budget::admits(const Routine &R) {
  Account &A = Accounts[R.Index];
  if (A.Run != Run) {
    A.Run = Run;
    A.InRun = 0;
  }
  if (A.Active >= MaxRecursion)
    return false;
  const SourceAccount &T = Sources[A.Source];
  bool IsRefused = InCallees.size() >= MaxDepth ||
                   (A.Expected > CheapCall &&
                    (A.InRun > StepsInRun || A.Total > StepsInAllRuns)) ||
                   (T.Own > StepsInAllRuns && T.Own / T.Calls > CheapCall);
  A.IsGivenUp |= IsRefused;
  return !IsRefused;
}

void Budget::enter(const Routine &R) {
  ++Accounts[R.Index].Calls;
  ++Accounts[R.Index].Active;
  InCallees.push_back(0);
}

void Budget::leave(const Routine &R, uint64_t Steps) {
  Account &A = Accounts[R.Index];
  --A.Active;
  A.Total += Steps;
  A.InRun += Steps;
  A.Expected = std::max(Steps, A.Total / A.Calls);
  ++Sources[A.Source].Calls;
  Sources[A.Source].Own += Steps - InCallees.back();
  InCallees.pop_back();
  if (!InCallees.empty() && Steps > CheapCall)
    InCallees.back() += Steps;
}

} // namespace cudatidy::engine
