// Turns the project's own functions into IR.
#pragma once

#include "ir/Module.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>

namespace clang {
class ASTContext;
class CallExpr;
class FunctionDecl;

class QualType;
class Sema;
class SourceLocation;
} // namespace clang

namespace cudatidy::lower {

/// A call in the project's code, for the checks that one expression decides.
struct SeenCall {
  const clang::CallExpr &Call;
  /// Null in a global's initializer.
  const clang::FunctionDecl *Caller;
  bool IsDiscarded;
  clang::ASTContext &Context;
  /// What a check has found in Caller's body, by a key of its own, so that it
  /// need not look again for each call.
  std::map<const void *, const clang::CallExpr *> &Found;
};

/// What the checks that look at syntax are shown.
struct Observer {
  llvm::function_ref<void(const SeenCall &)> OnCall;
  /// Each body as it is written, so a template's too, with or without a use.
  llvm::function_ref<void(const clang::FunctionDecl &)> OnFunction;
};

ir::Module lower(clang::Sema &S, bool ProjectInPreamble,
                 llvm::ArrayRef<std::string> UserModels, Observer Checks);

/// Where the user wrote it: for a macro's argument, there; else at the macro's
/// use.
Location locate(const clang::ASTContext &Context, clang::SourceLocation Where);

/// Whether it is the status code of CUDA or of one of its libraries.
bool isStatus(clang::QualType Type);

} // namespace cudatidy::lower
