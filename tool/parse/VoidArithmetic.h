// nvcc and GCC do arithmetic on void * as on char *. Clang refuses it in C++.
#pragma once

#include <map>
#include <string>

namespace clang {
class Diagnostic;
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// By the file and offset at which the pointer is spelled: whether it is also
/// assigned, as in `p += n`.
using VoidPointers = std::map<std::pair<std::string, unsigned>, bool>;

/// Does nothing for any other error.
void findVoidPointers(const clang::Diagnostic &Error, VoidPointers &Found);

/// Puts a cast before each, in the next parse.
void castVoidPointers(clang::Preprocessor &PP, VoidPointers Pointers);

} // namespace cudatidy
