// For the checks between host and device, a kernel runs at its launch, as one
// thread whose index is not known.
#pragma once

#include "interpreter/Calls.h"
#include "interpreter/Graphs.h"

namespace cudatidy::engine {

class Launches {
public:
  Launches(Interpreter &Runner, Machine &M) : Runner(Runner), M(M) {}

  /// Carries out the instruction in progress.
  void launch(Frame &F);
  /// A library's glue has no grid of its own.
  void launch(Launch L, StreamArgument On, Calls::Arguments Given);
  /// Runs a kernel that is the entry point.
  void runAlone(const Launch &L, llvm::ArrayRef<Value> Arguments);
  /// Reads the shape of L from the addresses of two dim3 objects.
  void readShape(Launch &L, Value Grid, Value Block);

  /// threadIdx, blockIdx, blockDim or gridDim, as a `grid` instruction numbers
  /// them.
  Value builtIn(int64_t Number);

  /// Looks for the guard `if (index < n)` in a comparison of a kernel.
  void noteComparison(Frame &F);
  /// A loop with that test goes on over more elements.
  void noteLoopTest(const Frame &F);

private:
  bool isWorthRunning(const Launch &L, StreamArgument On,
                      llvm::ArrayRef<Value> Arguments);
  void setBuiltIns(const Launch &L);
  void noteStride();
  void runKernel(const Launch &L, llvm::ArrayRef<Value> Arguments);

  Interpreter &Runner;
  Machine &M;
  Value BuiltIns[12];
  /// The launch in progress, until its kernel shows that it strides over the
  /// grid.
  Launch *OneElementEach = nullptr;
  llvm::SmallVector<std::pair<const Activation *, ir::Register>, 3> Guards;
};

} // namespace cudatidy::engine
