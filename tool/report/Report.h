// The outcome of a run, in the formats that programs and people read.
#pragma once

#include "ir/Finding.h"
#include "report/Sources.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"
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
  /// The counts of the findings, and how much the analysis saw.
  std::string Summary;
  /// With --coverage.
  std::optional<llvm::json::Object> Coverage;

  llvm::StringRef severityOf(const Finding &F) const {
    if (IsError(F))
      return "error";
    return F.Shown == Severity::Warning ? "warning" : "remark";
  }
};

/// Adds a place to Fields, as the JSON output names one.
llvm::json::Object withPlace(const Location &Where, const Sources &Files,
                             llvm::json::Object Fields);

/// SARIF 2.1.0.
void printSarif(const Report &R, Sources &Files, llvm::raw_ostream &OS);
void printJson(const Report &R, Sources &Files, llvm::raw_ostream &OS);
/// The workflow commands that GitHub Actions shows as annotations.
void printGithub(const Report &R, Sources &Files, llvm::raw_ostream &OS);
/// Short enough for a comment on GitHub.
void printMarkdown(const Report &R, Sources &Files, llvm::raw_ostream &OS);
/// One page that needs no other file.
void printHtml(const Report &R, Sources &Files, llvm::raw_ostream &OS);

} // namespace cudatidy::report
