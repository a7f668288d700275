// Runs jobs in processes of their own, so that a crash costs one job.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

/// What one job may use. 0 is no limit.
struct WorkerLimits {
  unsigned Megabytes = 0;
  /// Of processor time, so that a busy machine changes nothing.
  unsigned Seconds = 0;
};

/// The error of a job that was stopped for passing a limit.
class OverLimit : public llvm::ErrorInfo<OverLimit, llvm::StringError> {
public:
  explicit OverLimit(const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
  static char ID;
};

/// In a job: gives what follows the whole time limit again.
void restartTimeLimit();

/// Calls Work for 0 to Count in forked processes, at most Jobs at a time, and
/// Done here as each ends. The caller must have only one thread.
void runInWorkers(
    size_t Count, unsigned Jobs, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace cudatidy
