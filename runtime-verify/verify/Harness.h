// Builds and runs fixtures.
#pragma once

#include "verify/PyTorch.h"
#include "verify/Report.h"
#include "verify/Toolkit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy::verify {

struct Plan {
  Toolkit Kit;
  /// Absent to compile only.
  std::optional<Device> Gpu;
  /// The path of compute-sanitizer, or empty.
  std::string Sanitizer;
  /// An empty folder for the programs.
  std::string Scratch;
  std::vector<std::string> Flags;
  unsigned Runs = 1;
  std::chrono::milliseconds Limit{};
  /// Compilers at once; 0 for one a core.
  unsigned Jobs = 0;
  unsigned GpuJobs = 1;
  /// Present where a fixture needs it.
  std::optional<PyTorch> Torch;
};

/// Each is called by one thread at a time.
struct Progress {
  llvm::function_ref<void(size_t Done, size_t Programs)> Compiled;
  llvm::function_ref<void(const Result &)> Judged;
};

/// Returns a result for each fixture, in their order. Everything is compiled
/// before anything runs, so that no compiler delays a program in a race.
std::vector<Result> verifyFixtures(llvm::ArrayRef<Fixture> Fixtures,
                                   const Plan &How, const Progress &Tell);

} // namespace cudatidy::verify
