// A function's body as it is written, for the checks that read templates too.
#pragma once

#include "lower/Lower.h"
#include "models/Row.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy::lower {

void forEachStatement(const clang::Stmt *Root,
                      llvm::function_ref<void(const clang::Stmt *)> Visit);

/// A call of one of CUDA's functions, which in a template may be only a name.
struct WrittenCall {
  const clang::CallExpr *Call;
  const models::Function *Row;

  /// Without casts; null where there is none.
  const clang::Expr *argument(models::Role R) const;
};
llvm::SmallVector<WrittenCall, 1> cudaCallsIn(const clang::Stmt *Root);

Finding findingIn(const clang::FunctionDecl &In, const clang::Stmt &At,
                  llvm::StringRef Check, const llvm::Twine &Message);

} // namespace cudatidy::lower
