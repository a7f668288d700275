// Makes sure that reading library headers ahead changes nothing. They come
// before all of the project's code, also the code that precedes their #include.
#pragma once

#include "parse/Parse.h"

namespace clang {
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// The file that includes the precompiled headers, one on each line.
inline constexpr llvm::StringLiteral PrefixName = "/cuda-tidy-prefix.h";

/// Fills in Out.Names and Out.Includes while the headers are precompiled.
void recordHeaders(clang::Preprocessor &PP, Precompiled &Out);

/// Sets SafeHeaders when the code before one of Ahead's headers could change
/// that header, by a macro, a pragma or an open brace; when it uses something
/// that only this header has; or when the header is never included.
void watchReadAhead(clang::CompilerInstance &CI, const Precompiled &Ahead,
                    std::optional<size_t> &SafeHeaders);

} // namespace cudatidy
