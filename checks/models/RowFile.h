// Reads rows from YAML. docs/libraries.md describes the form.
#pragma once

#include "models/Row.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace cudatidy::models {

/// An error gives the line and the mistake.
llvm::Expected<std::vector<Row>> readRows(llvm::StringRef Yaml);

/// Words such as "out bytes", parted by spaces or commas.
llvm::Expected<llvm::SmallVector<Role, 8>> readRoles(llvm::StringRef Words);

} // namespace cudatidy::models
