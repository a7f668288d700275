// What each function may reach through its calls, found without running it.
#pragma once

#include "program/Slots.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy::engine {

class CallGraph {
public:
  CallGraph(const Program &P, const Slots &Known);

  /// It may call CUDA, launch a kernel, or use memory that is known to be
  /// CUDA's.
  bool usesCuda(const Routine &R) const { return Cuda[R.Index]; }
  /// It may call code that is not in view.
  bool callsUnseen(const Routine &R) const { return Unseen[R.Index]; }
  bool usesGlobals(const Routine &R) const { return Globals[R.Index]; }
  /// It is in, or may call into, a module that is not only context.
  bool reachesFocus(const Routine &R) const { return Focus[R.Index]; }
  /// It, or something that it calls, has a loop or is long.
  bool isLaborious(const Routine &R) const { return Laborious[R.Index]; }
  /// Another function names it.
  bool isCalled(const Routine &R) const { return Called[R.Index]; }

  /// A bit for each of memory, streams, events and other handles.
  static uint8_t kindOf(models::Space Kind);
  /// The kinds that this part of In may release, itself or by its calls.
  uint8_t releasedBy(const Routine &In,
                     llvm::ArrayRef<ir::Instruction> Code) const;

  /// For each routine, the longest chain of calls that leads to it, but for
  /// recursion.
  std::vector<unsigned> depths() const;

private:
  void classify(const Program &P, const Slots &Known, const Routine &R);
  void spreadToCallers(llvm::BitVector &Set) const;

  llvm::BitVector Cuda, Unseen, Globals, Focus, Laborious, Called;
  llvm::BitVector Releases[4];
  /// A name is a node of its own, so that many definitions of it cost no more
  /// than their number. Routines come first.
  std::vector<llvm::SmallVector<unsigned, 2>> Callers;
  llvm::DenseMap<const Name *, unsigned> NameNodes;
};

} // namespace cudatidy::engine
