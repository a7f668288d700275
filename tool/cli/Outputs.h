// Keeps the options that write a file from destroying one of the user's.
#pragma once

#include "cli/Arguments.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

/// An output may replace only an empty file, or an earlier output of its kind.
llvm::Error checkOutputs(const Arguments &A);

} // namespace cudatidy
