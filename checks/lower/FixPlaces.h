// Where a fix-it may insert a statement, and which names it may use there.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class CallExpr;
class Expr;
class FunctionDecl;
class Stmt;
class ValueDecl;
} // namespace clang

namespace cudatidy::lower {

/// The place at which code runs whenever S, a statement of a block, runs.
/// Previous is the last token before S. The place is invalid when S follows a
/// pragma, begins inside a macro, or can be entered by a jump.
clang::SourceLocation placeBefore(const clang::Stmt *S,
                                  clang::SourceLocation Previous,
                                  const clang::ASTContext &Context);

/// The parts of an ir::OpenLaunch.
struct StreamPlace {
  clang::SourceLocation End, NextInclude;
  std::string Includes;
};
/// Shape is what stands between `<<<` and `>>>`. There is no place if it names
/// a stream, is in a macro's own text, or follows no #include.
std::optional<StreamPlace> placeForStream(const clang::CallExpr *Shape,
                                          const clang::ASTContext &Context);

/// Knows how long an expression goes on naming the same live stream.
class StreamNames {
public:
  explicit StreamNames(const clang::ASTContext &Context) : Context(Context) {}

  /// The file offset in F at which Name may first be destroyed, assigned,
  /// hidden or out of scope. It is 0 unless Name is a variable or a member.
  uint32_t validUntil(const clang::Expr *Name, const clang::FunctionDecl *F);

private:
  struct Change {
    uint32_t Offset;
    /// The end of the innermost block, branch or loop that holds it.
    uint32_t ScopeEnd;
    /// The variable or field. Null stands for any stream.
    const clang::ValueDecl *Of;
    bool IsDeclaration = false;
  };
  struct Changes {
    std::vector<Change> List;
    bool AffectCallers = false;
  };
  const Changes &changesIn(const clang::FunctionDecl *F, unsigned Depth);
  bool mayChangeStreams(const clang::FunctionDecl *Callee, unsigned Depth);
  uint32_t offsetOf(clang::SourceLocation Where) const;

  const clang::ASTContext &Context;
  llvm::DenseMap<const clang::FunctionDecl *, Changes> Known;
};

/// Whether it is cudaStream_t or CUstream.
bool isStream(const clang::Expr *E);

} // namespace cudatidy::lower
