// Parses each model header into the translation unit when it is first needed.
#pragma once

#include "lower/Synthesis.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy::lower {

class ModelFiles {
public:
  /// UserHeaders are the paths of the user's own models.
  ModelFiles(Synthesis &Make, llvm::ArrayRef<std::string> UserHeaders);

  /// Parses the headers that model D, or the class around it. False if there
  /// are none.
  bool loadFor(const clang::NamedDecl *D);
  bool isModelledByUser(const clang::NamedDecl *D) const;

  bool contains(clang::SourceLocation Where) const;
  /// A place inside a model, once one has been parsed.
  clang::SourceLocation anyPlace() const { return Parsed.front().getBegin(); }

private:
  void loadBuiltIn(llvm::StringRef Name);
  void load(clang::FileID File, bool ShowsErrors);
  clang::SourceLocation endOfMainFile() const;

  Synthesis &Make;
  clang::SourceManager &Sources;
  llvm::StringMap<llvm::SmallVector<clang::FileID, 1>> UserFilesByName;
  llvm::StringSet<> LoadedBuiltIns;
  llvm::SmallVector<clang::SourceRange> Parsed;
};

/// Without inline namespaces and template arguments.
std::string plainName(const clang::NamedDecl *D);

} // namespace cudatidy::lower
