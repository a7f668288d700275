// Runs every entry point of a set of modules.
#pragma once

#include "interpreter/Events.h"

namespace cudatidy::engine {

struct Effort {
  unsigned EntryPoints = 0;
  uint64_t Steps = 0;
  std::vector<std::string> GivenUp;
};

/// With KernelsAlone, each kernel also runs once with unknown arguments.
Effort run(const Program &P, llvm::ArrayRef<Listener *> Listeners,
           bool KernelsAlone = false);

} // namespace cudatidy::engine
