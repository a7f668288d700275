// What a file includes, found without a preprocessor: good for planning only.
#pragma once

#include "nvcc/ClangCommand.h"
#include "project/Outline.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

/// All that a file reaches through the project's own headers.
struct Reach {
  /// Real paths, the file itself among them.
  std::vector<std::string> Files;
  /// Library headers that are certain to be included, in order.
  std::vector<std::string> Libraries;
  struct Gap {
    std::string Includer;
    Include Wanted;
  };
  std::vector<Gap> Missing;
  bool MayUseCuda = false;
};

class IncludeGraph {
public:
  /// Empty for a file that cannot be read.
  const SourceOutline &outlineOf(llvm::StringRef File);
  Reach reach(const ClangCommand &C);

private:
  /// The real path of Dir/Name, or empty when there is no such file.
  const std::string &lookUp(llvm::StringRef Dir, llvm::StringRef Name);

  llvm::StringMap<SourceOutline> Outlines;
  llvm::StringMap<std::string> Lookups;
};

} // namespace cudatidy
