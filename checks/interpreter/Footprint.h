// From one thread's access to the bytes that a whole launch is sure to use.
#pragma once

#include "state/streams/Work.h"

namespace cudatidy::engine {

class Footprint {
public:
  /// Only the tests after Since can depend on the thread.
  Footprint(Values &V, Atom Since) : V(V), Since(Since) {}

  /// Sets T's offset, size and stride, given one thread's offset and size in
  /// it.
  void spread(Touch &T, Condition Path);

  /// The same for the host, over the iterations that a loop counter stands for.
  void spreadOverLoop(Touch &T, Condition Path, Condition Assumed);

  /// Path as one of the first threads sees it, with sizes taken to be large.
  Condition forFirstThreads(Condition Path);

  /// Whether neighbouring threads see different values.
  bool diverges(Value X, TermsId ThreadX);

private:
  Value atThread(Value X, int64_t Index);
  struct Axis {
    const Symbol *Index;
    Value Step;
  };
  llvm::SmallVector<Axis> axesOf(Value X);
  /// The tests on Path that leave out the later threads, as values that are
  /// negative. Nothing if some test leaves out others.
  std::optional<llvm::SmallVector<Value>> upperLimits(Condition Path);
  /// A value that Path proves to be negative by this atom, or unknown.
  Value shortfall(Atom A, Condition Path);
  Condition atThread(Condition Path, int64_t Index);

  Values &V;
  Atom Since;
};

} // namespace cudatidy::engine
