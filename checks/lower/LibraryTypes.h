// Tells the project's declarations from the libraries', and says what a library
// with no model may do.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace cudatidy::lower {

class ModelFiles;

/// What a library can do with a value, beyond reading and writing its bytes.
enum class Exposure : uint8_t {
  Bytes,
  /// Copying, comparing or printing it may wait, and change what it points to.
  Pointees,
  /// It may call the project's functions.
  Code,
};

class LibraryTypes {
public:
  explicit LibraryTypes(clang::ASTContext &Context,
                        const ModelFiles *Models = nullptr)
      : Context(Context), Models(Models) {}

  /// Its body is not read: it is in a system header, or the user models it.
  bool isLibrary(const clang::Decl *D) const;
  /// It is declared by a model header.
  bool isModel(const clang::Decl *D) const;
  /// It can neither call CUDA nor reach the project's globals.
  bool isInert(const clang::FunctionDecl *F) const;

  Exposure exposureOf(clang::QualType Type);
  /// By the template arguments of F and of its class.
  Exposure exposureIn(const clang::FunctionDecl *F);

  /// 0 for a type with no fixed size.
  int64_t sizeOf(clang::QualType Type) const;

private:
  Exposure exposureOf(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  Exposure exposureOf(const clang::CXXRecordDecl &Record);

  clang::ASTContext &Context;
  const ModelFiles *Models;
  llvm::DenseMap<const clang::Decl *, Exposure> Exposures;
};

} // namespace cudatidy::lower
