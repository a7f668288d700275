// What a file's text says before any preprocessing: good for planning only.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy {

struct Include {
  std::string Name;
  bool IsAngled = false;
  /// It stands outside all braces, and under no #if but an include guard.
  bool IsCertain = false;
};

struct SourceOutline {
  std::vector<Include> Includes;
  /// It includes a file that a macro names, which may be any file.
  bool HasComputedInclude = false;
  /// Outside comments and strings, it names something of CUDA's.
  bool MentionsCuda = false;
  /// It has kernels or launches, so only a CUDA compiler can read it.
  bool HasDeviceCode = false;
  /// Macros such as USE_CUDA that it tests, and those that it defines.
  std::vector<std::string> TestedSwitches, DefinedSwitches;
  /// It gives functions to Python.
  bool DefinesModule = false;
};

/// In all of these, a null character must follow the text.
SourceOutline outline(llvm::StringRef Text);

/// It looks like a function of CUDA or of one of its libraries.
bool isCudaName(llvm::StringRef Name);

struct NameUse {
  llvm::StringRef Name;
  /// It follows `::`.
  bool IsQualified = false;
  /// All the text after it.
  llvm::StringRef Rest;

  /// Whether parameters and a function's body seem to follow.
  bool beginsDefinition() const;
};
using NameVisitor = llvm::function_ref<void(const NameUse &)>;

/// Calls Visit for each name outside comments, strings and #include lines.
void forEachName(llvm::StringRef Text, NameVisitor Visit);

} // namespace cudatidy
