// Tells a bug from a precondition. A kernel may be meant only for some sizes or
// shapes, so a fault that a choice could have caused must show under the
// others.
#pragma once

#include "kernel/search/Trials.h"

namespace cudatidy::kernel {

/// How many of the trial's faults suggest that the block has the wrong shape.
unsigned countMisfits(const Trial &T);

class Confirmation {
public:
  Confirmation(const Code &Kernel, Trials &Runs,
               llvm::ArrayRef<Witness::Extent> Shapes, const Trial &First)
      : Kernel(Kernel), Runs(Runs), Shapes(Shapes), First(First) {}

  bool holds(const Fault &F, const Trial &FoundIn);

private:
  bool holdsForSizes(const Fault &F, const Trial &FoundIn);
  bool holdsForData(const Fault &F, const Trial &FoundIn);
  bool holdsForShapes(const Fault &F, const Trial &FoundIn);
  bool comesFromOverlap(const Fault &F, const Trial &FoundIn);
  /// The run came to the fault's steps, and nothing went wrong there.
  bool refutes(const Choice &C, const Fault &F);

  const Code &Kernel;
  Trials &Runs;
  llvm::ArrayRef<Witness::Extent> Shapes;
  /// The trial with equal, round sizes.
  const Trial &First;
};

} // namespace cudatidy::kernel
