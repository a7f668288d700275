// A stream that is told, in the same words, to wait for its own event.
#pragma once

#include "check/Check.h"

namespace cudatidy {

std::vector<Finding> judgeSelfWaits(const clang::FunctionDecl &Written);

} // namespace cudatidy
