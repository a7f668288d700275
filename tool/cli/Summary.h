// The closing line, which tells a clean run from a blind one, and --stats.
#pragma once

#include "analysis/Analysis.h"
#include "cli/Program.h"

namespace cudatidy {

struct Tally {
  unsigned Warnings = 0, Remarks = 0, Accepted = 0;
  /// Set by --fix and by --diff.
  std::optional<size_t> Fixed, Fixable;
  double LoweringSeconds = 0, AnalysisSeconds = 0;
};

void printClosingLine(const Program &P, const Statistics &Seen, const Tally &T,
                      llvm::raw_ostream &OS);
void printStats(const Session &S, const Statistics &Seen, const Tally &T,
                llvm::raw_ostream &OS);

} // namespace cudatidy
