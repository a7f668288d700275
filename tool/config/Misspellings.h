// Names that were meant for one of our checks or options, and match none.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

/// Each returns a message with the nearest name, or nothing when the name is
/// right or belongs to another tool.
std::string misspeltCheck(llvm::StringRef Glob);
std::string misspeltOption(llvm::StringRef Key);

/// Says that no check has this name, and which is nearest.
std::string noSuchCheck(llvm::StringRef Name);

} // namespace cudatidy
