// Finds what a call leads to, and follows it, carries out its row, or havocs
// what it can reach.
#pragma once

#include "interpreter/Frame.h"
#include "interpreter/Machine.h"
#include <map>

namespace cudatidy::engine {

class Interpreter;

class Calls {
public:
  Calls(Interpreter &Runner, Machine &M) : Runner(Runner), M(M) {}

  // Each carries out the instruction in progress.
  Value direct(Frame &F);
  Value indirect(Frame &F);
  Value virtualCall(Frame &F);
  Value virtualBase(Frame &F);

  /// Null for a pointer that is not known to be a function with a body.
  const Routine *functionAt(Value Pointer);

  /// Written may be empty.
  struct Arguments {
    llvm::ArrayRef<Value> Values;
    llvm::ArrayRef<ir::Operand> Written;
  };
  /// A call into code that is not in view, with the flags of its instruction.
  void unseen(Arguments Given, uint16_t Flags, bool MaySetDevice = true);
  void havocArguments(Arguments Given, AddressSpace::Callee May);

  /// Something happened that makes a result depend on more than the arguments.
  void noteImpurity() { ++Impurities; }

private:
  Value follow(Frame &F, const Routine *R, Arguments Given);
  bool leadsToCuda(Value V, unsigned Depth);
  /// Parsing, file formats and reference results are the first to be cut.
  bool isAside(const Routine &R, Arguments Given);
  /// A call that the budget does not admit.
  void cut(const Routine &R, Arguments Given);
  /// For the pointers that a call which is not followed gives back.
  void noteTrails(Frame &F, Value Result, Arguments Given);
  const ir::VirtualEntry *lookUpVirtual(Frame &F, unsigned Operand,
                                        Value &Whole, const Unit *&In);

  Interpreter &Runner;
  Machine &M;
  uint64_t Impurities = 0;
  /// The results of functions that take only numbers.
  std::map<llvm::SmallVector<int64_t, 8>, Value> Memo;
};

} // namespace cudatidy::engine
