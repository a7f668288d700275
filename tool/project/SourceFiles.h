// The files under a folder that are the project's own.
#pragma once

#include "llvm/Support/GlobPattern.h"
#include <memory>
#include <string>
#include <vector>

namespace cudatidy {

/// Patterns as in .gitignore: each may match a file, or any folder above it,
/// from any depth.
class Exclusions {
public:
  llvm::Error add(llvm::StringRef Pattern);
  /// Path is absolute.
  bool matches(llvm::StringRef Path) const;

private:
  /// The patterns point into these, also in a copy.
  std::vector<std::shared_ptr<std::string>> Texts;
  std::vector<llvm::GlobPattern> Patterns;
  std::vector<std::string> Paths;
};

struct SourceListing {
  /// Sources and headers by their real paths, sorted.
  std::vector<std::string> Files;
  /// The folders that could not be read, each with the cause.
  std::vector<std::pair<std::string, std::string>> Unreadable;
};

/// It follows links. It passes over what git ignores, and over hidden folders
/// and build folders but for the CUDA files that git tracks there.
SourceListing listSourceFiles(llvm::StringRef Folder,
                              const Exclusions &Excluded);

} // namespace cudatidy
