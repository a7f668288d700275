// A loop runs its first iterations as they are, so that a race from one to the
// next shows. Then the state is widened, and one iteration stands for all the
// later ones.
#pragma once

#include "interpreter/Frame.h"
#include "interpreter/Machine.h"

namespace cudatidy::engine {

class Interpreter;

class Loop {
public:
  Loop(Interpreter &Runner, Frame &F, const ir::Instruction &Head,
       Instructions Body);

  /// Leaves the states that exit it waiting at its label.
  void run();
  /// Carries out a `while` instruction.
  void test();
  /// Whether the loop may be waiting for what this access reads to change.
  bool maySpinOn(const ir::Instruction &Access) const;

private:
  void iterate();
  /// Runs the iterations that are not summed up.
  void unroll();
  bool isOverBudget() const;

  Interpreter &Runner;
  Machine &M;
  Frame &F;
  const ir::Instruction &Head;
  Instructions Body;
  uint64_t WorkAtStart;
  RegionId FirstRegion;
  bool MovesPointers;

  /// The heads of the last two iterations that ran.
  std::optional<State> Earlier, Previous;
  /// This pass only runs up to the test, which fails.
  bool IsLeaving = false;
  bool InHead = true;
  /// The last test held for certain.
  bool WasDecided = false;
  /// How far the last two tests were from failing.
  Value Slack, PreviousSlack;
  /// How much slack each iteration takes, if that is known, and how many are
  /// left.
  int64_t Pace = 0, Remaining = 0;
};

} // namespace cudatidy::engine
