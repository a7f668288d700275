// One finding in the user's code, read from cuda-tidy's JSON report.
#pragma once

#include "llvm/Support/Error.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy::prove {

struct Place {
  /// From the root, or absolute.
  std::string File;
  int Line = 0, Column = 0;
  std::string Message;

  std::string name() const { return File + ":" + std::to_string(Line); }
};

/// The launch on which the analysis replayed a fault inside a kernel.
struct Witness {
  std::string Kernel;
  std::vector<int64_t> Grid, Block;
  std::optional<int64_t> SharedBytes;
  std::map<std::string, int64_t> Arguments;
  std::string Memory;
};

struct Suspect {
  /// Absolute, with links resolved.
  std::string Root;
  std::string Check;
  Place At;
  std::vector<Place> Notes;
  std::optional<Witness> Replayed;

  std::string pathOf(const Place &P) const;
};

/// Wanted is FILE:LINE, where FILE may lack its folders, or a fingerprint. An
/// empty Root stands for the report's.
llvm::Expected<Suspect> readSuspect(llvm::StringRef ReportFile,
                                    llvm::StringRef Wanted,
                                    llvm::StringRef Root);

struct Proof {
  enum Kind { Confirmed, NotConfirmed, NotReached, Compiled };

  Kind Is = NotReached;
  std::string Detail;
  /// What the command or compute-sanitizer printed.
  std::string Output;
};

} // namespace cudatidy::prove
