// The findings that the program had at an earlier commit, for --since.
#pragma once

#include "cli/Program.h"
#include "project/Revision.h"

namespace cudatidy {

struct Past {
  /// By the paths that their files have today.
  std::vector<Finding> Findings;
  /// With the commit's texts under those paths.
  report::Sources Files;
};

/// The commit that A.Since names, in the checkout of A's files.
llvm::Expected<Revision> openRevision(const Arguments &A);

/// Analyses Now with the commit's texts in place of today's, and with today's
/// flags and settings. Only the units that read a changed file are parsed. What
/// could not be analysed is added to Now.Failures, as notes.
llvm::Expected<Past> analyzePast(const Revision &Then, Program &Now,
                                 const Arguments &A, Configuration &Config,
                                 Session &S, llvm::StringRef SourceRoot);

} // namespace cudatidy
