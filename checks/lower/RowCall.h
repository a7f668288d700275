// A call to a function with a row, for the checks that look at syntax.
#pragma once

#include "lower/Lower.h"
#include "models/Row.h"
#include "clang/AST/Expr.h"

namespace cudatidy::lower {

class RowCall {
public:
  /// Nothing unless it calls CUDA or one of its libraries.
  static std::optional<RowCall> of(const SeenCall &Seen);

  const SeenCall &Seen;
  const models::Function &Row;

  /// As written, without casts; null where the row has no such role.
  const clang::Expr *argument(models::Role R) const;
};

Finding findingAt(const SeenCall &Seen, llvm::StringRef Check,
                  const llvm::Twine &Message);

} // namespace cudatidy::lower
