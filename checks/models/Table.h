// Finds the row for a function.
#pragma once

#include "models/Row.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace cudatidy::models {

class Table {
public:
  /// Every library that cuda-tidy knows by itself.
  static const Table &builtIn();

  /// The user's rows: "NAME: EFFECT(ROLE, ...)", parted by ';' or new lines.
  static llvm::Expected<Table> parse(llvm::StringRef Text);

  /// Sees through the suffixes that CUDA's headers add by macro.
  const Function *find(llvm::StringRef Name) const;

  bool empty() const { return Functions.empty(); }

private:
  llvm::Error add(const Row &R, llvm::StringRef Name);

  llvm::StringMap<Function> Functions;
};

/// "a{b,c}" gives "ab" and "ac"; spaces part whole patterns.
std::vector<std::string> expandNames(llvm::StringRef Patterns);

/// The name as the user wrote it, without suffixes such as _v2 and _ptsz.
llvm::StringRef plainName(llvm::StringRef Name);

} // namespace cudatidy::models
