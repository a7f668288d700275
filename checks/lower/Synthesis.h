// Asks Sema for what the translation unit does not hold: the models, and calls
// of them. Null means that it would not compile.
#pragma once

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include <memory>

namespace clang {
struct LateParsedTemplate;
class Parser;
class Scope;
class Sema;
class Token;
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

  /// Adds declarations to the end of the file, for both host and device.
  void parse(llvm::ArrayRef<clang::Token> RawTokens, bool ShowsErrors);
  /// Arguments that the template has no parameters for are left out.
  clang::QualType instantiate(clang::TemplateDecl *Template,
                              llvm::ArrayRef<clang::TemplateArgument> Arguments,
                              clang::SourceLocation At);
  bool complete(clang::QualType Type, clang::SourceLocation At);
  /// It searches a class's bases too.
  llvm::SmallVector<clang::NamedDecl *> lookUp(const clang::DeclContext *In,
                                               clang::DeclarationName Name);

  using Arguments = llvm::MutableArrayRef<clang::Expr *>;
  using TemplateArguments = llvm::ArrayRef<clang::TemplateArgument>;
  clang::Expr *call(clang::Expr *Callee, Arguments With,
                    clang::SourceLocation At);
  clang::Expr *callByName(const clang::DeclContext *In,
                          clang::DeclarationName Name,
                          TemplateArguments Explicit, Arguments With,
                          clang::SourceLocation At);
  clang::Expr *callMember(clang::Expr *Object, clang::DeclarationName Name,
                          TemplateArguments Explicit, Arguments With,
                          clang::SourceLocation At);
  clang::Expr *construct(clang::QualType Type, Arguments With,
                         clang::SourceLocation At);
  const clang::CXXDestructorDecl *
  destructorOf(const clang::CXXRecordDecl *Record);
  const clang::FunctionDecl *
  ownOperatorDelete(const clang::CXXRecordDecl *Record);

private:
  static void parseDelayedBody(void *Self, clang::LateParsedTemplate &Body);

  clang::Sema &S;
  bool WasSuppressing;
  clang::Scope *FormerFileScope;
  /// Clang's own function for a delayed body, which the file's parser left.
  void (*ParseBody)(void *Parser, clang::LateParsedTemplate &Body);
  void *FormerParser;
  /// Holds the scope that Sema needs, once the file's own parser is gone.
  std::unique_ptr<clang::Parser> ScopeOwner;
  bool HasParsed = false;
};

} // namespace cudatidy::lower
