// Tells the project's declarations from the libraries', and recognises the
// latter.
#pragma once

#include "models/Cpp.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace cudatidy::lower {

/// Where an iterator's elements are, as Thrust's dispatch sees it.
enum class System : uint8_t { Unknown, Any, Host, Device };

struct LibraryType {
  models::Shape Shape = models::Shape::Opaque;
  /// Without inline namespaces and template arguments; empty for the project's.
  std::string Name;
  clang::QualType Type;
  /// What it holds or points to.
  clang::QualType Element;
  /// A vector's allocator, a unique_ptr's deleter, a pair's second, or the
  /// functor of a transform iterator.
  clang::QualType Second;
  /// The iterator under a transform iterator.
  clang::QualType Inner;
  System Where = System::Unknown;
  /// An array's length, or a span's if it is fixed.
  std::optional<int64_t> Length;
  bool IsIterator = false;

  /// Its first bytes are a pointer, or a counting iterator's number.
  bool leadsWithPointer() const;
};

class LibraryTypes {
public:
  explicit LibraryTypes(clang::ASTContext &Context) : Context(Context) {}

  bool isLibrary(const clang::Decl *D) const;
  /// It can neither call CUDA nor reach the project's globals.
  bool isInert(const clang::FunctionDecl *F) const;

  /// A raw pointer is described as an iterator, with the shape Opaque.
  const LibraryType &of(clang::QualType Type);

  /// The row that allocates for a library's allocator, if it is known.
  llvm::StringRef allocatorRow(clang::QualType Allocator);

  /// 0 for a type with no fixed size.
  int64_t sizeOf(clang::QualType Type) const;

  static std::string plainName(const clang::NamedDecl *D);

private:
  void describe(LibraryType &T, const clang::CXXRecordDecl &Record);

  clang::ASTContext &Context;
  std::map<const clang::Type *, LibraryType> Known;
};

} // namespace cudatidy::lower
