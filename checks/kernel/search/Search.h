// Looks for inputs on which a kernel goes wrong, and keeps the faults that do
// not come from an unlucky choice of them.
#pragma once

#include "kernel/Fault.h"
#include "kernel/search/Caller.h"
#include "kernel/search/Replays.h"

namespace cudatidy::kernel {

enum class Coverage : uint8_t { None, Part, Full };

struct SearchResult {
  std::vector<Verdict> Verdicts;
  Coverage Covered = Coverage::None;
  uint64_t Steps = 0;
};

SearchResult search(const std::shared_ptr<const Code> &Kernel, Caller &Host,
                    Replays &Earlier);

} // namespace cudatidy::kernel
