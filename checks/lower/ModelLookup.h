// Finds the model of a library's class or call. The model of `a::b` is
// `cuda_tidy::models::a::b`, with the same template arguments.
#pragma once

#include "lower/LibraryTypes.h"
#include "lower/ModelFiles.h"
#include <map>

namespace cudatidy::lower {

/// A call of a model, whose operands are still to be given their values.
struct ModelCall {
  const clang::Expr *Call = nullptr;
  /// The object, if there is one, and then the arguments.
  llvm::SmallVector<const clang::OpaqueValueExpr *, 4> Operands;
};

class ModelLookup {
public:
  using Operands = llvm::ArrayRef<const clang::Expr *>;

  ModelLookup(Synthesis &Make, ModelFiles &Files, LibraryTypes &Types)
      : Make(Make), Context(Make.context()), Files(Files), Types(Types) {}

  /// Null if it has none, or if the model does not fit in its bytes.
  clang::QualType modelOf(clang::QualType Type);
  /// E as it was before a conversion made it a base of its modelled class, and
  /// that class. Without such a class, E and its own.
  std::pair<const clang::Expr *, clang::QualType>
  modelledObject(const clang::Expr *E);

  /// Each of these is null when no model takes the operands.
  const ModelCall *call(const clang::CallExpr *E, const clang::Expr *Object,
                        Operands Arguments);
  const ModelCall *construction(clang::QualType Model, Operands Arguments);
  const ModelCall *memberCall(clang::QualType Model, llvm::StringRef Name,
                              Operands Arguments);

private:
  struct Request {
    /// Where Name is looked up. With no Name, the class that is constructed.
    const clang::DeclContext *In;
    clang::DeclarationName Name;
    /// The model that is the first operand, if a member is called.
    clang::QualType Object;
    Operands Arguments;
    /// The library's call, which has the template arguments and the result.
    const clang::CallExpr *Written = nullptr;
  };

  const clang::DeclContext *mirrorOf(const clang::DeclContext *Real);
  clang::QualType findModel(const clang::CXXRecordDecl *Record);
  const ModelCall *resolve(const Request &R);
  ModelCall attempt(const Request &R, bool SeesAllAsModels);
  llvm::SmallVector<clang::TemplateArgument>
  templateArguments(const Request &R) const;

  Synthesis &Make;
  clang::ASTContext &Context;
  ModelFiles &Files;
  LibraryTypes &Types;
  llvm::DenseMap<const clang::Decl *, clang::QualType> Classes;
  llvm::DenseMap<const clang::Decl *, const clang::DeclContext *> Functions;
  std::map<llvm::SmallVector<uintptr_t, 12>, ModelCall> Calls;
};

} // namespace cudatidy::lower
