// One compilation on its way to IR.
#pragma once

#include "parse/Parse.h"
#include "project/Project.h"

namespace cudatidy {

struct Lowered {
  /// As ir::save writes it. Empty when nothing could be lowered.
  std::string IR;
  std::vector<ParseError> Errors;
  /// The project's files that were read, by their real paths.
  std::vector<std::string> Files;
  /// Plain names of the functions that it offers to other files, and of those
  /// that it needs from them.
  std::vector<std::string> Defines, Calls;
  bool HasMain = false;

  std::string save() const;
  static Lowered load(llvm::StringRef Bytes);
};

enum class Role {
  /// Its findings are reported.
  Subject,
  /// It includes a header that is a subject.
  Includer,
  /// It calls a subject's function, so a change there may break it.
  Caller,
  /// A subject calls it. It is only followed into.
  Context,
};

struct Unit {
  Compilation How;
  Role Is = Role::Subject;
  /// The user named it, or the database does.
  bool IsListed = false;
  /// The library headers that it is certain to include, in order.
  std::vector<std::string> Libraries;
  Lowered Result;

  const std::string &file() const { return How.Clang.File; }
  /// Whether the run answers for it, and names it if it fails.
  bool isReported() const {
    return Is == Role::Subject || Is == Role::Includer;
  }
};

/// All that decides how a command reads any file.
std::string flagsKey(const ClangCommand &C);

} // namespace cudatidy
