// Errors that Clang raises and nvcc does not.
#pragma once

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cudatidy {

/// Turns off those that can be turned off. Those that cannot, and that leave
/// the AST whole, are kept from the front end's consumer. A function with any
/// other error is marked for the lowering.
void relaxErrors(clang::CompilerInstance &CI);

} // namespace cudatidy
