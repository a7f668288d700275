#include "symbolic/Witness.h"
#include <gtest/gtest.h>
#include <random>

using namespace cudatidy;
using namespace cudatidy::engine;

namespace {

class Witnesses : public testing::Test {
protected:
  Condition all(std::initializer_list<Condition> Parts) {
    Condition Whole = Always;
    for (Condition C : Parts)
      Whole = V.Logic.both(Whole, C);
    return Whole;
  }
  static Value number(int64_t N) { return Value::of(N); }

  Values V;
  Value X = V.fresh(), Y = V.fresh(), Z = V.fresh();
};

TEST_F(Witnesses, AreNotFoundForACycleOfComparisons) {
  EXPECT_TRUE(hasWitness(V, all({V.less(X, Y), V.less(Y, Z)})));
  EXPECT_FALSE(hasWitness(V, all({V.less(X, Y), V.less(Y, Z), V.less(Z, X)})));
}

TEST_F(Witnesses, AreFoundPastManyAssumptions) {
  Condition Positive = V.less(number(0), X);
  std::vector<Condition> Assumed;
  for (int Loop = 1; Loop < 60; ++Loop)
    Assumed.push_back(V.Logic.either(
        V.less(V.fresh(), X), V.less(number(Loop), V.add(X, V.fresh()))));
  EXPECT_TRUE(hasWitness(V, Positive, Assumed));
  Assumed.push_back(V.Logic.negate(Positive));
  EXPECT_FALSE(hasWitness(V, Positive, Assumed));
}

TEST_F(Witnesses, FollowDivisionAndProducts) {
  Value Blocks = V.apply(ir::Opcode::Div, X.plus(255), number(256));
  Value Rest = V.apply(ir::Opcode::Rem, X, number(256));
  EXPECT_TRUE(hasWitness(
      V, all({V.less(number(65535), Blocks), V.equal(Rest, number(0))})));
  EXPECT_FALSE(
      hasWitness(V, all({V.less(number(1), Blocks), V.less(X, number(200))})));
  EXPECT_TRUE(hasWitness(V, all({V.less(number(4000), V.multiply(X, Y)),
                                 V.less(number(0), X), V.less(X, number(9))})));
}

TEST_F(Witnesses, TakeAnotherWayWhereOneIsClosed) {
  Condition Closed = all({V.less(X, Y), V.less(Y, X.plus(1))});
  EXPECT_TRUE(hasWitness(V, V.Logic.either(Closed, V.equal(Z, number(7)))));
  EXPECT_TRUE(hasWitness(V, V.Logic.either(V.equal(Z, number(8)), Closed)));
}

TEST_F(Witnesses, MustAgreeWithTheAssumptionsAboutTheirUnknowns) {
  Condition Entered = V.less(number(0), X),
            Impossible = all({V.less(Y, Z), V.less(Z, Y)});
  EXPECT_FALSE(hasWitness(V, V.less(X, number(0)), {Entered}));
  EXPECT_TRUE(hasWitness(V, V.less(X, number(5)), {Entered, Impossible}));
}

// With small bounds, every assignment can be tried.
TEST(WitnessProperty, IsNeverFoundWhereNoneExistsAndSeldomMissed) {
  unsigned Satisfiable = 0, Found = 0;
  for (unsigned Seed = 0; Seed < 1500; ++Seed) {
    std::mt19937 Random(Seed);
    auto Small = [&] { return int64_t(Random() % 7) - 3; };
    Values V;
    Value X = V.fresh({-6, 6}), Y = V.fresh({-6, 6});
    struct Line {
      int64_t A, B, C;
      bool IsEquality;
    };
    std::vector<Line> Lines(2 + Random() % 3);
    Condition Facts = Always;
    for (Line &L : Lines) {
      L = {Small(), Small(), 2 * Small(), Random() % 8 == 0};
      Value Sum = V.add(V.scale(X, L.A), V.scale(Y, L.B));
      Facts = V.Logic.both(Facts, L.IsEquality ? V.equal(Sum, Value::of(L.C))
                                               : V.less(Sum, Value::of(L.C)));
    }
    bool Exists = false;
    for (int64_t I = -6; I <= 6; ++I)
      for (int64_t J = -6; J <= 6; ++J)
        Exists |= llvm::all_of(Lines, [&](const Line &L) {
          return L.IsEquality ? L.A * I + L.B * J == L.C
                              : L.A * I + L.B * J < L.C;
        });
    bool Has = hasWitness(V, Facts);
    ASSERT_TRUE(Exists || !Has) << "seed " << Seed;
    Satisfiable += Exists;
    Found += Has;
  }
  EXPECT_GT(Satisfiable, 500U);
  EXPECT_GT(Found, Satisfiable * 9 / 10);
}

} // namespace
