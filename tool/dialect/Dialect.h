// Makes Clang accept what nvcc accepts, in every front end.
#pragma once

namespace clang {
class ASTContext;
class Sema;
} // namespace clang

namespace cudatidy {

/// From now on, every parse in this process runs the dialect's plugin action.
/// It adds the forced header where the command lacks it, mends text, tokens and
/// declarations, and drops the errors that nvcc would not raise. Where the
/// front end skips function bodies, it limits that to system headers. Calls
/// after the first do nothing.
void registerDialect();

/// The Sema that built Context. Null once it is gone, or without the dialect.
clang::Sema *semaOf(const clang::ASTContext &Context);

} // namespace cudatidy
