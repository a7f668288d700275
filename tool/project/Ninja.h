// The build.ninja that torch.utils.cpp_extension leaves behind.
#pragma once

#include "nvcc/Command.h"

namespace cudatidy {

/// The commands of its `build` lines that have one input. It knows variables
/// and rules, and none of `include`, `subninja` or a build's own variables.
std::vector<Command> readNinja(llvm::StringRef Text, llvm::StringRef Folder);

} // namespace cudatidy
