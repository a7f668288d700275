// Each component's join, widening and forgetting, seen through what it prints.
#include "state/State.h"
#include <gmock/gmock.h>

using namespace cudatidy;
using namespace cudatidy::engine;
using testing::HasSubstr;
using testing::Not;

namespace {

class States : public testing::Test {
protected:
  States() {
    Start.get<Memory>() = Memory(&Initials);
    Start.get<History>() = History(true);
    Start.get<Devices>() = Devices(Value::of(0));
    Start.get<Memory>().create(Block, Value::of(8), Value::undefined());
    store(Start, 1);
  }
  void store(State &S, int64_t N) {
    S.get<Memory>()
        .edit(Blocks, Block)
        .Bytes.write(Blocks, Value::of(0), 4, Value::of(N));
  }
  void escape(State &S) {
    Blocks.escape(Blocks[Block].Address);
    S.get<Memory>().noteEscapes(Blocks);
  }
  State arm(bool Taken) {
    State S = Start;
    S.Path = Taken ? Test : V.Logic.negate(Test);
    return S;
  }
  std::string text(const State &S) {
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    S.print(Blocks, Out);
    return Text;
  }

  Values V;
  Regions Blocks{V};
  InitialObjects Initials;
  RegionId Block = Blocks.create({.Kind = Space::Heap, .Name = "p"});
  Condition Test = V.Logic.newAtom();
  Work Kernel{.Name = "k", .On = Stream::legacy()};
  State Start;
};

TEST_F(States, OneArmLearnsNothingFromTheOther) {
  State Then = arm(true), Else = arm(false);
  escape(Then);
  for (State *S : {&Then, &Else})
    S->forget(Blocks, {Havoc::Escaped});
  EXPECT_THAT(text(Then), Not(HasSubstr("[0, 4] 1")));
  EXPECT_EQ(text(Else), text(Start));
}

TEST_F(States, AJoinTiesEachFactToItsArm) {
  State Then = arm(true);
  store(Then, 2);
  escape(Then);
  Then.get<Devices>().select(Value::of(3));
  Then.get<Timeline>().add(&Kernel, Then.Path);
  Then.get<Captures>().add({.Handle = Value::of(9), .When = Then.Path});
  Then.get<Assumptions>().add(V, Always, Test);
  Then.join(Blocks, arm(false));
  EXPECT_EQ(Then.Path, Always);
  EXPECT_EQ(text(Then), "&1 'p': size 8, freed 0, escaped\n"
                        "  [0, 4] (t1 ? 2 : 1)\n"
                        "running: k when t1, before default\n"
                        "capture: 9 into &0 when t1\n"
                        "device: (t1 ? 3 : 0), flags 0\n"
                        "history: full\n"
                        "assumed: t1\n");
}

TEST_F(States, UnseenCodeMayWaitEndACaptureAndChooseADevice) {
  Start.get<Timeline>().add(&Kernel, Always);
  Start.get<Captures>().add({.Handle = Value::of(9)});
  Start.forget(Blocks, {Havoc::Exported, true, true, true});
  EXPECT_THAT(text(Start),
              testing::AllOf(HasSubstr("[0, 4] 1"), Not(HasSubstr("running")),
                             HasSubstr("may have ended"),
                             HasSubstr("device: x"),
                             HasSubstr("history: partial")));
}

TEST_F(States, WideningStepsACounterAndForgetsAChangingDevice) {
  Widening W{Blocks, V.symbolCount()};
  W.Counter = V.make({.Kind = Symbol::Counter});
  State Next = Start;
  store(Next, 5);
  Next.get<Devices>().select(Value::of(1));
  Next.widen(W, Start, nullptr);
  EXPECT_THAT(text(Next), HasSubstr("[0, 4] 4*x1 + 5"));
  EXPECT_THAT(text(Next), HasSubstr("device: x"));
}

} // namespace
