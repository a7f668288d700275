// The spaces that the user gives to members, globals and parameters.
#pragma once

#include "models/Row.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cudatidy::models {

class Annotations {
public:
  /// "NAME: SPACE", parted by ';' or new lines. A name is that of a global,
  /// "Class::member", or "function(parameter)".
  static llvm::Expected<Annotations> parse(llvm::StringRef Text);

  /// False if Word names no space. An earlier entry for Name holds.
  bool add(llvm::StringRef Name, llvm::StringRef Word);

  bool empty() const { return Spaces.empty(); }
  std::optional<Space> find(llvm::StringRef Name) const;

private:
  llvm::StringMap<Space> Spaces;
};

} // namespace cudatidy::models
