// What the user says about their target and their libraries.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cudatidy {

struct Options {
  /// The names of the checks that are on.
  std::set<std::string> Checks;
  bool ImplicitMapHost = true;
  bool PageableMemoryAccess = false;
  bool ConcurrentManagedAccess = true;
  /// Rows for the user's own libraries: see docs/libraries.md.
  std::string LibraryRows, LibraryFunctions;
  /// The paths of the user's model headers, parted by semicolons.
  std::string LibraryModels;
  /// The spaces of members, globals and parameters: see models/Annotations.h.
  std::string MemorySpaces;

  auto operator<=>(const Options &) const = default;
};

/// Reads all but Checks from clang-tidy's CheckOptions. Each option is found
/// under its bare name or as CHECK.NAME for any of our checks. A value that
/// makes no sense is an error that names it.
llvm::Expected<Options> readOptions(
    llvm::function_ref<std::optional<std::string>(llvm::StringRef Key)> Lookup);

/// The model headers that apply to Source. A relative path is looked for in its
/// folder and in each above it. One that is not found is an error.
llvm::Expected<std::vector<std::string>> findModels(const Options &Opts,
                                                    llvm::StringRef Source);

} // namespace cudatidy
