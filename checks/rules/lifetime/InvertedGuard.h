// `if (!p) cudaFree(p);` releases nothing, whatever the rest of the code does.
#pragma once

#include "check/Check.h"

namespace cudatidy {

std::vector<Finding> judgeInvertedGuards(const clang::FunctionDecl &Written);

} // namespace cudatidy
