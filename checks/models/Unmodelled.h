// What is known of a library function that has neither a row nor a model.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cudatidy::models {

/// Its library never calls CUDA. Names are qualified.
bool staysOnHost(llvm::StringRef Name);

/// It may start device work, although the device can run it too.
bool mayLaunchWork(llvm::StringRef Name);

/// It is the enumerator by which CUDA or one of its libraries reports success.
bool isSuccess(llvm::StringRef Enumerator);

/// The header belongs to the C library or to POSIX.
bool isSystemsHeader(llvm::StringRef Folder, llvm::StringRef Stem);

} // namespace cudatidy::models
