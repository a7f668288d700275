// Turns our checks on in a user's .clang-tidy, and changes nothing else in it.
#pragma once

#include "check/CheckInfo.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>

namespace cudatidy::init {

/// The globs that, after the user's, make clang-tidy run the checks that the
/// command line would, and the Inherited ones. Empty if none is needed.
std::string globsToAppend(llvm::StringRef Globs,
                          llvm::ArrayRef<const CheckInfo *> Checks,
                          const std::set<std::string> &Inherited = {});

/// Text with those globs added to its Checks. Comments and layout stay.
llvm::Expected<std::string>
withChecksOn(llvm::StringRef Text, llvm::ArrayRef<const CheckInfo *> Checks,
             const std::set<std::string> &Inherited = {});

} // namespace cudatidy::init
