// Watching the tokens that the parser gets, and putting more among them.
#pragma once

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace cudatidy {

/// Adds a watcher after those that are there, such as clangd's own.
void watchTokens(clang::Preprocessor &PP,
                 llvm::unique_function<void(const clang::Token &)> Watcher);

/// For a watcher: the parser gets Code, and then the watched token. No place in
/// the file moves. Code is names and punctuation, and macros are not expanded.
void insertBefore(const clang::Token &Watched, llvm::StringLiteral Code,
                  clang::Preprocessor &PP);

} // namespace cudatidy
