// A thread's function is not run where the thread starts, since what it finds
// there may have changed by the time it looks. It is only rehearsed, to learn
// which of the device's variables it sets for its own kernels.
#pragma once

#include "interpreter/Machine.h"

namespace cudatidy::engine {

class Interpreter;

class HostThreads {
public:
  HostThreads(Interpreter &Runner, Machine &M) : Runner(Runner), M(M) {}

  void start(Value Body, Value Argument, Site At);
  /// The thread that is running may have waited for another.
  void noteWait() { ++Waits; }

  /// A copy to a variable of the device.
  struct Upload {
    Site At, Started, Read;
    RegionId Variable = 0;
    Value Offset, Device, Source;
    /// The source was there before its thread.
    bool IsShared = false;
    llvm::SmallVector<Value> Words;
    Condition When = Always;
  };

private:
  std::vector<Upload> rehearse(const Routine &Body, Value Argument, Site At);
  bool collide(const Upload &A, const Upload &B);

  Interpreter &Runner;
  Machine &M;
  /// Of the threads that were started since the last wait.
  std::vector<Upload> Running;
  uint64_t Waits = 0, WaitsAtLastStart = 0;
  uint64_t Allowance = limits::StepsInRehearsal;
};

} // namespace cudatidy::engine
