// One call of a function that has a row, with its arguments found by their
// roles.
#pragma once

#include "interpreter/Interpreter.h"

namespace cudatidy::engine {

class RowCall {
public:
  using Role = models::Role;
  /// Nothing for a call that returns its status.
  using Result = std::optional<Value>;

  RowCall(Interpreter &Runner, const models::Function &Row, Site At,
          llvm::ArrayRef<Value> Operands);

  /// Tells the checks, and carries the row out.
  Value run();

  Interpreter &Runner;
  Machine &M;
  const models::Function &Row;
  const Site At;
  /// Where an object result goes.
  const Value ResultAddress;
  const llvm::ArrayRef<Value> Arguments;
  const llvm::ArrayRef<ir::Operand> Written;

  /// The roles of the arguments that are there.
  llvm::ArrayRef<Role> roles() const {
    return llvm::ArrayRef(Row.Roles).take_front(Arguments.size());
  }
  std::optional<size_t> find(Role R) const;
  /// Default where the row or the call has no such argument.
  Value argument(Role R, Value Default = {}) const;
  llvm::StringRef textOf(size_t Index) const {
    return At.module().text(Written[Index].Text);
  }
  /// The variable whose address is the `out` argument, if it is written so.
  llvm::StringRef outName() const;
  Value bytes() const;
  StreamArgument stream() const;

  /// An access by the side that is running, through argument Index.
  void use(size_t Index, Value Size, bool Writes);
  /// Stores through the `out` argument, or returns V for a row without one.
  Result give(Value V, int64_t Size = PointerSize);
  /// The same for a block or handle that the call has made.
  Result giveNew(RegionId Made, int64_t Size = PointerSize);
  void forgetOutputs();

private:
  void tellChecks();
  Result carryOut();
};

} // namespace cudatidy::engine
