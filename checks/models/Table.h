// Finds the row for a function.
#pragma once

#include "models/Row.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace cudatidy::models {

class Table {
public:
  /// Every library that cuda-tidy knows by itself.
  static const Table &builtIn();

  /// The user's rows, in YAML and in the one-line form.
  static llvm::Expected<Table> parse(llvm::StringRef Yaml,
                                     llvm::StringRef ShortRows);

  /// Sees through the suffixes that CUDA's headers add by macro.
  const Function *find(llvm::StringRef Name) const;

  auto names() const { return Functions.keys(); }
  bool empty() const { return Functions.empty(); }

private:
  llvm::Error add(llvm::Expected<std::vector<Row>> Rows);

  llvm::StringMap<Function> Functions;
  llvm::StringSet<> ShownNames;
};

/// "a{b,c}" gives "ab" and "ac"; spaces part whole patterns.
std::vector<std::string> expandNames(llvm::StringRef Patterns);

/// The name as the user wrote it, without suffixes such as _v2 and _ptsz.
llvm::StringRef plainName(llvm::StringRef Name);

} // namespace cudatidy::models
