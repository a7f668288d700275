// Asks Sema for the code that a library's body would have run: a user's
// functor, allocator, deleter or constructor. Null means that it would not
// compile.
#pragma once

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include <memory>

namespace clang {
class Parser;
class Scope;
class Sema;
} // namespace clang

namespace cudatidy::lower {

/// Keeps diagnostics off while it lives: the user did not write this code.
class Synthesis {
public:
  explicit Synthesis(clang::Sema &S);
  ~Synthesis();
  Synthesis(const Synthesis &) = delete;
  Synthesis &operator=(const Synthesis &) = delete;

  clang::ASTContext &context() const;
  bool isMacroDefined(llvm::StringRef Name) const;
  /// 0 unless the macro is one number.
  uint32_t macroValue(llvm::StringRef Name) const;

  /// Instantiates or defines it if only a library's body would have.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *F);

  using Arguments = llvm::MutableArrayRef<clang::Expr *>;
  clang::Expr *call(clang::Expr *Callee, Arguments With, bool OnDevice,
                    clang::SourceLocation At);
  clang::Expr *callMember(clang::Expr *Object, llvm::StringRef Name,
                          Arguments With, clang::SourceLocation At);
  clang::Expr *construct(clang::QualType Type, Arguments With,
                         clang::SourceLocation At);
  clang::Expr *allocateAndConstruct(clang::QualType Type, Arguments With,
                                    bool UseGlobalNew,
                                    clang::SourceLocation At);
  clang::Expr *dereference(clang::Expr *Iterator, clang::SourceLocation At);
  const clang::CXXDestructorDecl *
  destructorOf(const clang::CXXRecordDecl *Record);
  const clang::FunctionDecl *
  ownOperatorDelete(const clang::CXXRecordDecl *Record);

private:
  clang::Sema &S;
  bool WasSuppressing;
  clang::Scope *FormerFileScope;
  /// Holds the scope that Sema needs, once the file's own parser is gone.
  std::unique_ptr<clang::Parser> ScopeOwner;
};

} // namespace cudatidy::lower
