// The record of a run, and its JSON form.
#pragma once

#include "verify/Fixture.h"
#include "verify/Verdict.h"

namespace cudatidy::verify {

struct Result {
  std::string Name;
  std::string Check;
  std::string Hash;
  Judgement Found;
  Verdict Expected = Verdict::Confirmed;
  /// What compute-sanitizer said of bug.cu. Empty when it was not asked.
  std::string Sanitizer;

  bool isAsExpected() const { return Found.Is == Expected; }
  bool operator==(const Result &) const = default;
};

struct Report {
  /// Absent when the programs were only compiled.
  std::optional<Device> Gpu;
  std::string Toolkit;
  /// Of each program.
  int Runs = 0;
  std::vector<Result> Results;
  /// Its version, if a fixture was loaded into it.
  std::string PyTorch;

  /// Null when the fixture is new, or has changed since.
  const Result *find(const Fixture &F) const;
  bool operator==(const Report &) const = default;
};

std::string printReport(const Report &R);
llvm::Expected<Report> parseReport(llvm::StringRef Text);
llvm::Expected<Report> readReport(const llvm::Twine &Path);

} // namespace cudatidy::verify
