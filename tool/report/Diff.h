// Edits to a file's text, carried out or shown.
#pragma once

#include "ir/Finding.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <set>

namespace cudatidy::report {

/// The edits are all in Text, and do not overlap.
std::string applyEdits(llvm::StringRef Text, const std::set<Edit> &Edits);

/// A unified diff, as `git apply` and `patch -p1` read it.
void printDiff(llvm::StringRef Name, llvm::StringRef Text,
               const std::set<Edit> &Edits, llvm::raw_ostream &OS);

} // namespace cudatidy::report
