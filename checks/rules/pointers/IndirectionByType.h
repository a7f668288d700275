// The part of cuda-pointer-indirection that the types under the casts decide.
#pragma once

#include "lower/Lower.h"

namespace cudatidy {

std::optional<Finding> judgeIndirection(const lower::SeenCall &Seen);

} // namespace cudatidy
