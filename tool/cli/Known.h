// Takes out the findings that a baseline or an earlier commit already has.
#pragma once

#include "cli/Past.h"
#include "cli/Summary.h"
#include "report/Baseline.h"

namespace cudatidy {

class KnownFindings {
public:
  /// Reads the baseline and finds the commit, so that a mistake in either is
  /// named before the analysis starts.
  static llvm::Expected<KnownFindings> open(const Arguments &A);

  /// Leaves the new findings and counts the others. It also writes or prunes
  /// the baseline, if that was asked for.
  llvm::Error remove(std::vector<Finding> &Findings, Program &P,
                     Configuration &Config, Session &S, report::Sources &Files,
                     Tally &T) const;

private:
  explicit KnownFindings(const Arguments &A) : A(&A) {}

  const Arguments *A;
  std::optional<report::Baseline> Accepted;
  std::optional<Revision> Then;
};

} // namespace cudatidy
