// How a checkout differs from one of its commits. Nothing in it is written.
#pragma once

#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace cudatidy {

/// Paths are absolute. A file that Git ignores counts as unchanged.
class Revision {
public:
  /// Name is a commit, as Git spells one, of the checkout that holds Folder.
  static llvm::Expected<Revision> open(llvm::StringRef Folder,
                                       llvm::StringRef Name);

  const std::string &root() const { return Root; }

  /// The commit's files that may have been edited, moved or deleted since, each
  /// with its path today. That of a deleted file is empty.
  const std::map<std::string, std::string> &changed() const { return Changed; }
  /// Whether today's File has no counterpart in the commit. The files of a
  /// submodule that has changed have none.
  bool lacks(llvm::StringRef File) const;
  /// What one of changed() held.
  llvm::Expected<std::string> textOf(llvm::StringRef File) const;

private:
  llvm::Error compare();

  std::string Root, Commit;
  std::map<std::string, std::string> Changed;
  std::vector<std::string> Added;
};

} // namespace cudatidy
