// Where the Python installations in use keep their packages' headers.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

/// When to ask the Pythons on the PATH, which can take a tenth of a second.
enum class Asking : uint8_t { BeforeSystem, Last, Never };

/// The include folder that holds Header, in the likeliest installation that has
/// it, or empty. Root is the top of the checkout, and may be empty.
std::string findInPython(llvm::StringRef Header, llvm::StringRef Root,
                         Asking Asks);

} // namespace cudatidy
