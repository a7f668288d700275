#include "state/streams/Timeline.h"
#include <gtest/gtest.h>
#include <map>
#include <random>
#include <set>

using namespace cudatidy::engine;

namespace {

constexpr Stream BlockingA{Stream::Blocking, 1}, BlockingB{Stream::Blocking, 2},
    FreeA{Stream::NonBlocking, 3}, FreeB{Stream::NonBlocking, 4};
constexpr Stream EventA{Stream::Unknown, 5}, EventB{Stream::Unknown, 6};

class Order : public testing::Test {
protected:
  const Work *queue(Stream S, Condition Path = Always) {
    const Work *W = &All.emplace_back(Work{.On = S});
    Line.enter(S);
    Line.add(W, Path);
    return W;
  }
  bool isRunning(const Work *W, Condition Path = Always) {
    return llvm::any_of(Line.pending(), [&](const Timeline::Pending &P) {
      return P.What == W && P.isRunning(V.Logic, Path);
    });
  }

  Values V;
  Timeline Line;
  std::deque<Work> All;
};

TEST_F(Order, TheLegacyStreamWaitsOnlyForBlockingStreams) {
  const Work *Blocking = queue(BlockingA), *Free = queue(FreeA);
  Line.hostWaitsForStream(Stream::legacy());
  EXPECT_FALSE(isRunning(Blocking));
  EXPECT_TRUE(isRunning(Free));
}

TEST_F(Order, AnIdleStreamDoesNotWaitForTheLegacyStream) {
  const Work *Legacy = queue(Stream::legacy());
  Line.hostWaitsForStream(BlockingA);
  EXPECT_TRUE(isRunning(Legacy));
  queue(BlockingA);
  Line.hostWaitsForStream(BlockingA);
  EXPECT_FALSE(isRunning(Legacy));
}

TEST_F(Order, AnEventStandsForItsLastRecord) {
  const Work *First = queue(FreeA), *Second = queue(FreeB);
  Line.record(EventA, FreeA);
  Line.record(EventA, FreeB);
  const Work *Later = queue(FreeB);
  Line.hostWaitsForEvent(EventA);
  EXPECT_TRUE(isRunning(First));
  EXPECT_FALSE(isRunning(Second));
  EXPECT_TRUE(isRunning(Later));
}

TEST_F(Order, WhatCannotBeIdentifiedMayBeAnything) {
  const Work *Somewhere = queue({});
  Line.hostWaitsForStream(FreeA);
  EXPECT_FALSE(isRunning(Somewhere));
  const Work *Known = queue(FreeA);
  Line.hostWaitsForStream({});
  EXPECT_FALSE(isRunning(Known));
}

TEST_F(Order, AJoinKeepsTheTestUnderWhichItWasWaitedFor) {
  Condition Waits = V.Logic.newAtom(), Skips = V.Logic.negate(Waits);
  const Work *W = queue(FreeA);
  Timeline Waited = Line;
  Waited.hostWaitsForStream(FreeA);
  Regions Blocks(V);
  Line.join({Blocks, Skips, Waits}, Waited);
  EXPECT_TRUE(isRunning(W, Skips));
  EXPECT_FALSE(isRunning(W, Waits));
  EXPECT_FALSE(isRunning(W, V.Logic.newAtom()));
}

/// For each stream and event, all the work that is done once it is.
struct Closure {
  using Works = std::set<const Work *>;
  std::map<RegionId, Works> Before;
  Works Done;

  void follow(RegionId Later, RegionId Earlier) {
    Before[Later].merge(Works(Before[Earlier]));
  }
  void enter(Stream S) {
    if (S.Kind == Stream::Blocking)
      follow(S.Id, Stream::LegacyId);
    if (S.Kind == Stream::Legacy)
      for (Stream Other : {BlockingA, BlockingB})
        follow(S.Id, Other.Id);
  }
  void finish(RegionId Id) { Done.merge(Works(Before[Id])); }
};

TEST_F(Order, AgreesWithTheClosureOfHappensBefore) {
  const Stream Streams[] = {Stream::legacy(), BlockingA, BlockingB, FreeA,
                            FreeB};
  for (unsigned Seed = 0; Seed < 500; ++Seed) {
    std::mt19937 Random(Seed);
    Closure Model;
    Line = {};
    All.clear();
    for (int Step = 0; Step < 40; ++Step) {
      Stream S = Streams[Random() % std::size(Streams)];
      Stream Event = Random() % 2 ? EventA : EventB;
      switch (Random() % 7) {
      case 0:
        Line.record(Event, S);
        Model.enter(S);
        Model.Before[Event.Id] = Model.Before[S.Id];
        break;
      case 1:
        Line.streamWaits(S, Event);
        Model.enter(S);
        Model.follow(S.Id, Event.Id);
        break;
      case 2:
        Line.hostWaitsForEvent(Event);
        Model.finish(Event.Id);
        break;
      case 3:
        Line.hostWaitsForStream(S);
        if (S.Kind == Stream::Legacy)
          Model.enter(S);
        Model.finish(S.Id);
        break;
      default:
        Model.enter(S);
        Model.Before[S.Id].insert(queue(S));
      }
      for (const Work &W : All)
        ASSERT_EQ(isRunning(&W), !Model.Done.contains(&W))
            << "seed " << Seed << ", step " << Step;
    }
  }
}

TEST(Conflict, NeedsACommonByteAndAWrite) {
  Values V;
  auto Span = [](Value Offset, Value Size, bool Writes = true) {
    return Touch{.Region = 1, .Offset = Offset, .Size = Size, .Writes = Writes};
  };
  Value Zero = Value::of(0), Eight = Value::of(8), Chunk = V.fresh();
  EXPECT_TRUE(conflict(V, Span(Zero, Eight), Span(Value::of(7), Eight, false)));
  EXPECT_FALSE(conflict(V, Span(Zero, Eight), Span(Eight, Eight)));
  EXPECT_FALSE(conflict(V, Span(Zero, Eight, false), Span(Zero, Eight, false)));
  EXPECT_FALSE(conflict(V, Span(Zero, Chunk), Span(Chunk, Chunk)));
  EXPECT_TRUE(conflict(V, Span(Zero, V.scale(Chunk, 2)), Span(Chunk, Chunk)));
}

} // namespace
