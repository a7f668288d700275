// Programs on disk: a bug with its fix, or one program that shows a rule.
#pragma once

#include "verify/Declaration.h"

namespace cudatidy::verify {

struct Fixture {
  /// The pair's folder, or the rule's file without `.cu`.
  std::string Name;
  /// Absolute.
  std::string Folder;
  /// The text of bug.cu, or of the rule's program.
  std::string Program;
  /// The text of fixed.cu.
  std::string Fixed;
  Declaration Declared;
  /// SHA-256 over the programs, and the headers and scripts in their folder.
  std::string Hash;
  /// For an extension of PyTorch, the path of its check.py.
  std::string Script;

  bool isRule() const { return !Declared.Rule.empty(); }
};

/// The fixtures at or under the paths, sorted by name. It is an error when a
/// path has none, when one is malformed, or when two have the same name.
llvm::Expected<std::vector<Fixture>>
findFixtures(llvm::ArrayRef<std::string> Paths);

} // namespace cudatidy::verify
