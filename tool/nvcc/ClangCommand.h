// The command that makes Clang read a file as the build's compiler does.
#pragma once

#include "nvcc/Toolkit.h"

namespace cudatidy {

struct ClangCommand {
  std::string File;
  /// Starts with "clang", and lacks the file. Every path is absolute.
  std::vector<std::string> Arguments;
  /// Where #include looks, in order: for quoted names only, for the project's
  /// headers, and for those of libraries.
  std::vector<std::string> QuoteDirs, ProjectDirs, LibraryDirs;
  /// The build's own forced headers.
  std::vector<std::string> PreIncludes;
  /// The user's model headers, which lowering reads.
  std::vector<std::string> Models;
  bool IsCuda = false;
  /// The build names no standard, so a later one may be tried.
  bool GuessedCxxStandard = false;
};

/// A host-side parse in nvcc's dialect. The toolkit, Thrust and the standard
/// library are system headers, and the project's own are not.
ClangCommand translate(const BuildFlags &Flags, const Toolkit &Cuda);

} // namespace cudatidy
