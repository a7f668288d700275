// Notices code that takes either kind of memory and goes by a mode, as in
// `if (onGpu) launch(p); else loop(p);`. Where the engine cannot decide the
// test, it is the caller's business that the mode fits the pointer, so the arm
// that does not fit is no bug.
#pragma once

#include "interpreter/Machine.h"

namespace cudatidy::engine {

class Dispatch {
public:
  explicit Dispatch(Machine &M) : M(M) {}

  /// The program treats the block as that side's memory here.
  void noteUse(RegionId Id, Space Kind, Side As, Site At);

private:
  struct Use {
    Condition Path = Never;
    const Activation *In = nullptr;
  };
  /// The arms of one test run one after the other, so the last uses suffice.
  struct LastUses {
    Use Fitting, Unfitting;
  };

  Machine &M;
  llvm::DenseMap<RegionId, LastUses> Blocks;
};

} // namespace cudatidy::engine
