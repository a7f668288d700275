// The members through which a class is used.
#pragma once

#include "program/Program.h"

namespace cudatidy::engine {

struct Interface {
  /// The one with the most code. Null if the class has only an implicit one.
  const Routine *Constructor = nullptr;
  /// The members that no other member calls, and the destructor.
  llvm::SmallVector<const Routine *> Members;
  bool IsSealed = false;
};

class Classes {
public:
  explicit Classes(const Program &P);

  /// Nothing unless Member is one of an interface whose bodies are all in view.
  std::optional<Interface> interfaceOf(const Routine &Member) const;

private:
  const Program &P;
  llvm::DenseMap<std::pair<const Unit *, ir::StringId>,
                 llvm::SmallVector<const Routine *>>
      Defined;
};

bool isDestructor(const Routine &R);

} // namespace cudatidy::engine
