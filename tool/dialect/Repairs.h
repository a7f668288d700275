// Source that nvcc reads and Clang cannot, mended with every place unmoved.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudatidy {

/// Text with `<< <` and `>> >` closed up, or nothing when no launch needs that.
std::optional<std::string> repairLaunches(llvm::StringRef Text);

/// Offset is within the bound of a variable-length array.
bool blankArrayInitializer(std::string &Text, unsigned Offset);

/// Clang's CUDA wrapper without the driver's header and the code of textures,
/// and with includes that no header of the project can answer by lying in a
/// folder for quoted names.
std::optional<std::string> repairWrapper(llvm::StringRef Text);

} // namespace cudatidy
