// Decides which calls are followed. It counts steps and never time, so a result
// does not depend on the machine.
#pragma once

#include "program/Program.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

/// Each function has an allowance, and so has each stretch of source. One that
/// has spent it is no longer followed, but nothing in progress is broken off,
/// so its callers go on, and the total is bounded by the size of the source.
class Budget {
public:
  explicit Budget(const Program &P);

  void startRun(bool IsProgram);
  void endRun(uint64_t Steps) { InLibraryRuns += IsProgram ? 0 : Steps; }
  /// So much is spent that only what matters most is followed.
  bool isThrifty(uint64_t StepsInThisRun) const;

  /// Records a refusal.
  bool admits(const Routine &R, uint64_t StepsInThisRun = 0);
  void enter(const Routine &R);
  void leave(const Routine &R, uint64_t Steps);
  /// While the result lives, calls cost nothing and do not count as followed.
  [[nodiscard]] auto suspend() {
    return llvm::SaveAndRestore(IsSuspended, true);
  }
  void giveUp(const Routine &R) { Accounts[R.Index].IsGivenUp = true; }

  bool wasFollowed(const Routine &R) const {
    return Accounts[R.Index].Calls != 0;
  }
  bool isGivenUp(const Routine &R) const { return Accounts[R.Index].IsGivenUp; }

private:
  struct Account {
    uint64_t Calls = 0, Total = 0, InRun = 0, Expected = 0;
    unsigned Run = 0, Active = 0, Source = 0;
    bool IsGivenUp = false;
  };
  /// What all the functions made from one stretch of source have cost: a
  /// template's instantiations, or a header's copies.
  struct SourceAccount {
    /// Own leaves out the calls that are not cheap, so that a thin wrapper does
    /// not pay for what it wraps.
    uint64_t Calls = 0, Own = 0;
  };

  std::vector<Account> Accounts;
  std::vector<SourceAccount> Sources;
  /// For each call in progress, the steps of its calls that were not cheap.
  std::vector<uint64_t> InCallees;
  unsigned Run = 0;
  bool IsProgram = false, IsSuspended = false;
  /// What the runs that began in the middle of a program have cost.
  uint64_t InLibraryRuns = 0;
};

} // namespace cudatidy::engine
