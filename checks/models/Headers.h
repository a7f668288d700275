// The model headers that are built in.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy::models {

struct Header {
  /// As another model's #include names it.
  llvm::StringLiteral Name;
  llvm::StringLiteral Text;
};

/// The files in checks/models/headers.
llvm::ArrayRef<Header> builtInHeaders();

} // namespace cudatidy::models
