// What can be learnt from a model header without parsing it.
#pragma once

#include "clang/Lex/Token.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy::lower {

/// The raw tokens of a model header, which no preprocessor sees: the macros of
/// the file that is analysed must not change a model.
struct ModelText {
  /// Text ends in a null byte, and Start is the place of its first.
  ModelText(llvm::StringRef Text, clang::SourceLocation Start);

  /// All that is outside directives.
  std::vector<clang::Token> Tokens;
  /// The names in `#include "..."`.
  std::vector<llvm::StringRef> Includes;
};

/// The qualified names of the classes and functions that a header models.
std::vector<std::string> modelledNames(const ModelText &Header);

} // namespace cudatidy::lower
