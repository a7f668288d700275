// Reads rows in the one-line form of the LibraryFunctions option.
#pragma once

#include "models/Row.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace cudatidy::models {

/// "NAME: EFFECT(ROLE, ...)", parted by ';' or new lines.
llvm::Expected<std::vector<Row>> readShortRows(llvm::StringRef Text);

} // namespace cudatidy::models
