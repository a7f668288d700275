// Recognises code that takes either kind of memory and goes by a mode, as in
// `if (onGpu) launch(p); else loop(p);`. Where the engine cannot decide the
// test, it is the caller's business that the mode fits the pointer, so nothing
// proves that the other arm runs. A use on the wrong side under such a test is
// therefore not told to the checks until the function has returned, and both
// arms are known.
#pragma once

#include "interpreter/Machine.h"
#include <functional>

namespace cudatidy::engine {

class ModeTests {
public:
  explicit ModeTests(Machine &M) : M(M) {}

  void enterCall();
  void leaveCall();
  /// The path has forgotten the tests of the innermost call, or of all of them.
  void noteDroppedTests(bool OfAllCalls);

  /// The program treats a block as one side's memory.
  struct Use {
    RegionId Block;
    Space Kind;
    Side As;
    /// It is only given to code that is not followed.
    bool IsSupposed = false;
  };
  /// Notes the use, and says whether its event must go to hold.
  bool note(Use U);
  /// The arm in progress gives these to code that may well use them rightly.
  void noteHandedOn(llvm::ArrayRef<Value> Arguments);
  /// Tell runs later, in the present state, or never.
  void hold(RegionId Block, std::function<void()> Tell);

private:
  struct Held {
    RegionId Block;
    State Then;
    Condition LoopTests;
    std::function<void()> Tell;
  };
  struct Call {
    Condition EntryPath = Always;
    /// The regions from this one on were made during the call.
    RegionId FirstRegion = 0;
    /// The paths on which each block was used on its own side, and those on
    /// which
    /// it may have been.
    llvm::SmallDenseMap<RegionId, llvm::SmallVector<Condition, 2>, 2> Fitting,
        Supposed;
    std::vector<Held> Doubtful;
    /// So a test of a mode may be missing from the path.
    bool HasDroppedTests = false;
  };

  /// The outermost call in progress that was handed the block. A function that
  /// made the block itself has no mode to be told.
  Call *receiverOf(RegionId Block);
  bool mayHaveLostMode(RegionId Block);
  bool isOtherArm(const Call &C, const Held &H);

  Machine &M;
  std::deque<Call> Calls;
};

} // namespace cudatidy::engine
