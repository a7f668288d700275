// Which of our checks a .clang-tidy file asks for.
#pragma once

#include "check/CheckInfo.h"
#include "llvm/ADT/ArrayRef.h"
#include <set>
#include <string>

namespace cudatidy {

/// The names of those Checks that Globs turns on, by clang-tidy's rules.
std::set<std::string> checksMatching(llvm::StringRef Globs,
                                     llvm::ArrayRef<const CheckInfo *> Checks);

/// Globs for those Checks that are on when nothing is said.
std::string defaultChecks(llvm::ArrayRef<const CheckInfo *> Checks);

/// Whether a glob in the list turns on a check of ours by name. A list without
/// one was written for other checks.
bool namesOurChecks(llvm::StringRef Globs);

/// The globs that bear on our checks: all of them if the list names one of
/// ours, else only those that begin with "-cuda".
std::string globsForUs(llvm::StringRef Globs);

/// A comment that --init adds to a .clang-tidy that was written for other
/// checks. It keeps that file's filters and WarningsAsErrors from counting.
inline constexpr llvm::StringLiteral FiltersAreForOthers =
    "# cuda-tidy: the header filters and WarningsAsErrors are for other checks";

} // namespace cudatidy
