// The findings that a project has accepted, so that only new ones fail it.
#pragma once

#include "report/Identity.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <map>

namespace cudatidy::report {

class Baseline {
public:
  /// Path is where the baseline is or will be stored.
  static Baseline of(llvm::ArrayRef<Finding> Findings, llvm::StringRef Path,
                     Sources &Files);
  static llvm::Expected<Baseline> parse(llvm::StringRef Text,
                                        llvm::StringRef Path);
  /// An error names the file and what is wrong with it.
  static llvm::Expected<Baseline> read(llvm::StringRef Path);

  /// True also for a damaged one, as after a merge.
  static bool looksLikeOne(llvm::StringRef Text);

  /// Sorted, with one finding a line.
  std::string print() const;
  /// Replaces the file atomically.
  llvm::Error write() const;

  /// Removes the accepted findings and returns how many they were.
  unsigned removeAccepted(std::vector<Finding> &Findings, Sources &Files) const;

  /// The entries that none of Findings matches, and that IsStale holds for. It
  /// is given a real path and a check.
  Baseline
  unmatched(llvm::ArrayRef<Finding> Findings, Sources &Files,
            llvm::function_ref<bool(llvm::StringRef, const std::string &)>
                IsStale) const;
  Baseline without(const Baseline &Part) const;
  /// How many findings it accepts.
  uint64_t size() const;

private:
  /// Uses up an entry that matches F, if there is one.
  bool take(const Finding &F, Sources &Files);
  explicit Baseline(llvm::StringRef Path) : Path(Path) {}
  std::vector<Identity> identities(const Finding &F, Sources &Files) const;

  std::string Path;
  std::map<Identity, uint64_t> Counts;
};

} // namespace cudatidy::report
