// The blocks that a kernel may be meant for, where its launch does not say.
#pragma once

#include "kernel/search/Caller.h"

namespace cudatidy::kernel {

/// The likeliest first. An axis that the kernel never reads has one thread.
std::vector<Witness::Extent> candidateShapes(const Code &Kernel,
                                             std::bitset<3> IsOpen);

} // namespace cudatidy::kernel
