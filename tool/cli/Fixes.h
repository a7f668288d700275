// --fix and --diff.
#pragma once

#include "cli/Program.h"
#include "llvm/Support/Chrono.h"
#include <set>

namespace cudatidy {

/// Tries the findings' fixes on copies of the files in memory, and keeps those
/// that parse and remove their finding. A fix is kept whole or not at all.
class Fixer {
public:
  /// Files that were saved after Since are left alone.
  Fixer(const Program &P, Configuration &Config, Session &S,
        llvm::sys::TimePoint<> Since)
      : P(P), Config(Config), S(S), Since(Since) {}

  void choose(llvm::ArrayRef<Finding> Findings);
  void printDiff(llvm::raw_ostream &OS) const;
  void write();

  size_t fixedCount() const { return Chosen.size(); }
  /// Why each of the other findings was left.
  llvm::ArrayRef<report::Failure> reasons() const { return Reasons; }

private:
  using EditsByFile = std::map<std::string, std::set<Edit>>;
  EditsByFile edits() const;
  std::string obstacleIn(const std::string &File);
  bool survivesTrial();
  /// Returns whether any fix was dropped.
  bool dropIf(llvm::function_ref<bool(const Finding &)> IsBad,
              const llvm::Twine &Why, bool FailsRun = false);

  const Program &P;
  Configuration &Config;
  Session &S;
  llvm::sys::TimePoint<> Since;
  std::vector<const Finding *> Chosen;
  std::map<std::string, std::string> Originals;
  std::vector<report::Failure> Reasons;
};

} // namespace cudatidy
