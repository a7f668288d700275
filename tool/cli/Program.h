// The modules that one run analyses together.
#pragma once

#include "cli/Selection.h"

namespace cudatidy {

struct Program {
  std::vector<Unit> Units;
  /// Relative paths in the IR start from it.
  std::string Root;
  std::vector<report::Failure> Failures;
  /// Files that were not wholly analysed, and those that hold the cause.
  llvm::StringSet<> Incomplete, Broken;
  /// Host files that were probably read as a build for the CPU reads them.
  llvm::StringSet<> ForCpu;
  /// The files that the user asked for, without what they include.
  llvm::StringSet<> Subjects;
  /// When set, a finding elsewhere is reported only for a note in a subject.
  std::optional<llvm::StringSet<>> Scope;
  Exclusions Excluded;
  unsigned WithoutCuda = 0;
};

/// Selects the sources that A names, and lowers them.
llvm::Expected<Program> lowerSources(const Arguments &A, Configuration &Config,
                                     Session &S);

} // namespace cudatidy
