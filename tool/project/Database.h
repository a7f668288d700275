// compile_commands.json, or the build.ninja of a PyTorch extension.
#pragma once

#include "nvcc/Command.h"
#include <optional>

namespace cudatidy {

/// Path is the file or its folder. An error names the file and the fault.
llvm::Expected<std::vector<Command>> loadDatabase(llvm::StringRef Path);

/// The database in Folder or its usual build folders, else in those of a parent
/// within the same project.
std::optional<std::string> findDatabase(llvm::StringRef Folder);

} // namespace cudatidy
