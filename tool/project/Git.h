// Asks Git about a checkout.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cudatidy {

/// What `git WORDS` prints when run in Folder. The error is Git's first line.
llvm::Expected<std::string> askGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Words);

/// The fields of what Git prints with -z.
std::vector<std::string> splitGitFields(llvm::StringRef Output);

} // namespace cudatidy
