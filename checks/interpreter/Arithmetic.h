// The instructions that only compute a value.
#pragma once

#include "interpreter/Frame.h"
#include "interpreter/Machine.h"

namespace cudatidy::engine {

/// The result of the instruction in progress.
Value compute(Machine &M, Frame &F);

} // namespace cudatidy::engine
