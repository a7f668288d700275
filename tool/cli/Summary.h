// The closing line, which tells a clean run from a blind one, and --stats.
#pragma once

#include "analysis/Analysis.h"
#include "cli/Program.h"

namespace cudatidy {

struct Tally {
  unsigned Warnings = 0, Remarks = 0;
  /// Findings that the baseline has, and those that the commit of --since has.
  unsigned Accepted = 0, Old = 0;
  /// Findings of the baseline that are gone: those left in it, and those not.
  uint64_t Stale = 0, Pruned = 0;
  /// Set by --fix and by --diff.
  std::optional<size_t> Fixed, Fixable;
  double LoweringSeconds = 0, AnalysisSeconds = 0;
};

std::string summaryOf(const Program &P, const Statistics &Seen, const Tally &T);
void printStats(const Session &S, const Statistics &Seen, const Tally &T,
                llvm::raw_ostream &OS);

} // namespace cudatidy
