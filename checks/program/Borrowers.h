// The parameters that a function only uses: it neither releases them, nor
// stores or returns them, nor gives them to code that is not in view.
#pragma once

#include "program/Program.h"

namespace cudatidy::engine {

class Borrowers {
public:
  explicit Borrowers(const Program &P) : P(P) {}

  bool borrows(const Routine &R, size_t Parameter, unsigned Depth = 0);

private:
  /// Whether the call only uses that operand.
  bool lends(const Routine &In, const ir::Instruction &Call, size_t Operand,
             unsigned Depth);

  const Program &P;
  llvm::DenseMap<std::pair<unsigned, size_t>, bool> Known;
};

} // namespace cudatidy::engine
