// `cuda-tidy-verify --finding`: its options and its answer.
#pragma once

#include "verify/Harness.h"
#include "llvm/Support/CommandLine.h"

namespace cudatidy::prove {

llvm::cl::OptionCategory &options();

/// Whether the command line names a finding.
bool isAskedFor();

struct Request {
  /// Builds and runs the user's program.
  std::vector<std::string> Command;
  std::string Scratch;
  std::chrono::seconds Limit;
  bool RunsNothing = false;
  /// Finds nvcc and the GPU, which only a finding in a kernel needs.
  llvm::function_ref<llvm::Expected<verify::Plan>()> MakePlan;
};

/// Prints the answer, and returns whether the finding is confirmed.
llvm::Expected<bool> proveFinding(const Request &R);

} // namespace cudatidy::prove
