// The outcome of a run, in the formats that other programs read.
#pragma once

#include "ir/Finding.h"
#include "report/Sources.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"
#include <functional>

namespace cudatidy::report {

struct Rule {
  llvm::StringRef Name;
  llvm::StringRef Summary;
  Severity Shown = Severity::Warning;
};

/// Something that could not be analysed.
struct Failure {
  /// Its Line is 0 when the whole file is meant.
  Location Where;
  std::string Message;
  /// False when the user asked that it not fail the run.
  bool FailsRun = true;
};

struct Report {
  llvm::StringRef Version;
  /// The checks that were on.
  std::vector<Rule> Rules;
  llvm::ArrayRef<Finding> Findings;
  std::vector<Failure> Failures;
  /// Whether any file was analysed, if only in part.
  bool AnalysedSome = false;
  /// Whether --warnings-as-errors covers the finding.
  std::function<bool(const Finding &)> IsError = [](const Finding &) {
    return false;
  };
};

/// SARIF 2.1.0.
void printSarif(const Report &R, Sources &Files, llvm::raw_ostream &OS);
void printJson(const Report &R, Sources &Files, llvm::raw_ostream &OS);
/// The workflow commands that GitHub Actions shows as annotations.
void printGithub(const Report &R, Sources &Files, llvm::raw_ostream &OS);

} // namespace cudatidy::report
