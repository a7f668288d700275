// Where a barrier is sure to mend a race.
#pragma once

#include "kernel/Fault.h"

namespace cudatidy {

/// Only between two statements of the kernel's own body, with no way out before
/// them: every thread passes there, once.
std::optional<Edit> insertBarrier(const kernel::Verdict &Race);

} // namespace cudatidy
