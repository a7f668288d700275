// Where the Python installations in use keep their packages' headers.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

/// The include folder that holds Header, in the likeliest installation that has
/// it, or empty. Root is the top of the checkout, and may be empty.
std::string findInPython(llvm::StringRef Header, llvm::StringRef Root);

} // namespace cudatidy
