// The part of cuda-transfer-size that syntax decides: `sizeof(p)` for what p
// points to.
#pragma once

#include "lower/Lower.h"

namespace cudatidy {

std::optional<Finding> judgeSizeOfPointer(const lower::SeenCall &Seen);

} // namespace cudatidy
