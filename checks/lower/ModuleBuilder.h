// What all of a module's functions share: its strings, symbols, globals and
// classes, and the list of functions still to lower.
#pragma once

#include "ir/StringTable.h"
#include "lower/ArchBranches.h"
#include "lower/FixPlaces.h"
#include "lower/LibraryTypes.h"
#include "lower/Lower.h"
#include "lower/ModelLookup.h"
#include "clang/AST/Mangle.h"
#include <deque>

namespace cudatidy::lower {

class ModuleBuilder {
public:
  ModuleBuilder(clang::Sema &S, llvm::ArrayRef<std::string> UserModels,
                Observer Checks);

  ir::Module build(bool ProjectInPreamble);

  Synthesis Make;
  clang::ASTContext &Context;
  ArchBranches Arch{Context, Make.isMacroDefined("__CUDA_ARCH__")};
  ModelFiles Headers;
  LibraryTypes Types{Context, &Headers};
  ModelLookup Models{Make, Headers, Types};
  StreamNames Streams{Context};
  Observer Checks;
  const bool PerThreadStream;
  const bool UsesOpenMP = Make.isMacroDefined("_OPENMP");

  /// The call in the project's code whose model is being expanded.
  struct CallSite {
    clang::SourceLocation Where;
    const clang::NamedDecl *Callee = nullptr;

    std::string name() const;
  } LibraryCall;

  ir::StringId string(llvm::StringRef Text) { return Strings.intern(Text); }
  /// A place in a model stands for that of the library call.
  ir::Position position(clang::SourceLocation Where);

  /// These also see to it that the definition is lowered, if it is the
  /// project's.
  ir::StringId function(const clang::FunctionDecl *F);
  ir::StringId global(const clang::VarDecl *V);
  ir::StringId virtualTable(const clang::CXXRecordDecl *Record);

  /// Null if it has no body, or if that does not compile.
  const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *F);

  ir::StringId symbol(const clang::NamedDecl *D);
  bool hasRow(ir::StringId Symbol) const;
  /// Names a member that holds pointers or handles, and is 0 for any other.
  ir::StringId memberKey(const clang::FieldDecl *Field);
  ir::StringId classSymbol(const clang::RecordDecl *Record);
  /// Records the space that an attribute of D names, if it has one.
  void annotate(const clang::Decl *D, const llvm::Twine &Name);
  /// A flag for a static local that is initialised by running code.
  ir::StringId guardOf(const clang::VarDecl *V);
  ir::StringId newGlueSymbol() {
    return string("glue." + std::to_string(GlueCount++));
  }
  void add(ir::Function F);
  ir::Linkage linkageOf(const clang::FunctionDecl *F) const;
  int64_t baseOffset(const clang::CXXRecordDecl *Whole,
                     const clang::CXXRecordDecl *Base) const;

private:
  void collect(clang::DeclContext::decl_range Declarations);
  void collect(const clang::Decl *D);
  void showWrittenBodies(const clang::Decl *D);
  void runBeforeMain(const clang::FunctionDecl *F);
  size_t classIndex(const clang::CXXRecordDecl *Record);

  ir::Module M;
  ir::StringTable Strings{M};
  std::unique_ptr<clang::MangleContext> Mangler;
  llvm::DenseMap<const clang::Decl *, ir::StringId> Symbols;
  llvm::DenseSet<ir::StringId> TakenSymbols;
  llvm::DenseSet<const clang::Decl *> Requested;
  llvm::DenseMap<const clang::Decl *, size_t> ClassIndices;
  llvm::DenseMap<clang::FileID, ir::StringId> FileNames;
  std::deque<const clang::ValueDecl *> Pending;
  unsigned GlueCount = 0;
};

bool isAnnotated(const clang::Decl *D, llvm::StringRef Word);

/// Whether the device can run it, by what the user wrote.
bool isForDevice(const clang::FunctionDecl *F);

/// A global, a static local, or a __shared__ variable.
bool livesOutsideFrame(const clang::VarDecl *V);

/// Whether it has its value before any code runs.
bool isStaticallyInitialized(const clang::VarDecl *V);

} // namespace cudatidy::lower
