// A message must speak of the user's expressions, and not of a model's.
#pragma once

#include "ir/Module.h"
#include "llvm/ADT/DenseMap.h"

namespace cudatidy::lower {

/// Names each operand in a model's code after the argument that it comes from.
class OperandNames {
public:
  /// For the instructions that are yet to be added to F.
  explicit OperandNames(ir::Function &F) : F(F), Done(F.Body.size()) {}

  void add(const ir::Operand &Argument);
  /// Renames what has been added to the function since the last call.
  void update();
  /// R, with the name that it has so far.
  ir::Operand named(ir::Register R) const;

private:
  ir::Function &F;
  size_t Done;
  llvm::DenseMap<ir::Register, ir::Operand> Names;
  /// The object that an address points into.
  llvm::DenseMap<ir::Register, ir::Register> Bases;
};

} // namespace cudatidy::lower
