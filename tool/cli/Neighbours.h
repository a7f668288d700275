// Finds, by their text alone, the files that share a function with others.
#pragma once

#include "run/Unit.h"

namespace cudatidy {

/// The functions that some lowered units define, and those that they call.
class SharedFunctions {
public:
  explicit SharedFunctions(llvm::ArrayRef<Unit> Units);
  /// Adds those that a file which is not lowered seems to define.
  void addDefinedIn(llvm::StringRef File);

  /// Whether File has the name of any of them.
  bool areNamedIn(llvm::StringRef File) const;
  /// Whether File seems to call one that they define, or to define one that
  /// they call.
  bool areLinkedTo(llvm::StringRef File) const;
  bool areCalledBy(const Unit &Lowered) const;

  /// There is a main, and no call leads elsewhere.
  bool areWholeProgram() const { return HasMain && Missing.empty(); }
  /// With no build to say which files belong together: the few that alone
  /// define the most of what is missing, and where there is no main, that call
  /// the most.
  std::vector<std::string>
  likeliestAmong(llvm::ArrayRef<std::string> Files) const;

private:
  llvm::StringSet<> Defined, Called, Missing;
  bool HasMain = false;
};

} // namespace cudatidy
