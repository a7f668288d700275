// Conditions, Values and Contents, each against a model that is plainly right.
#include "state/memory/Contents.h"
#include <bitset>
#include <gtest/gtest.h>
#include <random>

using namespace cudatidy;
using namespace cudatidy::engine;

namespace {

class Seeded : public testing::TestWithParam<unsigned> {
protected:
  int64_t between(int64_t Min, int64_t Max) {
    return Min + int64_t(Random() % (Max - Min + 1));
  }
  template <typename Item> Item any(const std::vector<Item> &Items) {
    return Items[Random() % Items.size()];
  }

  std::mt19937 Random{GetParam()};
};

/// With six atoms, a truth table is one bit for each of 64 assignments.
class Formulas : public Seeded {
protected:
  static constexpr unsigned Atoms = 6;
  struct Formula {
    Condition Is;
    uint64_t Table;
  };

  Formulas() {
    for (unsigned Bit = 0; Bit < Atoms; ++Bit) {
      uint64_t Table = 0;
      for (uint64_t Row = 0; Row < 64; ++Row)
        Table |= (Row >> Bit & 1) << Row;
      All.push_back({Logic.newAtom(), Table});
    }
    while (All.size() < 400) {
      Formula A = any(All), B = any(All), C = any(All);
      All.push_back({Logic.both(A.Is, B.Is), A.Table & B.Table});
      All.push_back({Logic.either(A.Is, C.Is), A.Table | C.Table});
      All.push_back({Logic.negate(B.Is), ~B.Table});
      All.push_back({Logic.choose(A.Is, B.Is, C.Is),
                     (A.Table & B.Table) | (~A.Table & C.Table)});
    }
  }

  uint64_t tableOf(Condition C) {
    uint64_t Table = 0;
    for (uint64_t Row = 0; Row < 64; ++Row) {
      auto Truth = [&](Atom A) { return (Row >> (A - 1) & 1) != 0; };
      Table |= uint64_t(Logic.assign(C, 0, Truth) == Always) << Row;
    }
    return Table;
  }

  Conditions Logic;
  std::vector<Formula> All = {{Never, 0}, {Always, ~uint64_t(0)}};
};

TEST_P(Formulas, AgreeWithTheirTruthTables) {
  for (const Formula &A : All) {
    ASSERT_EQ(tableOf(A.Is), A.Table);
    for (const Formula &B : All) {
      ASSERT_EQ(A.Is == B.Is, A.Table == B.Table);
      ASSERT_EQ(Logic.implies(A.Is, B.Is), (A.Table & ~B.Table) == 0);
    }
  }
}

TEST_P(Formulas, SimplifyingChangesNothingWhereTheGivenHolds) {
  for (const Formula &C : All) {
    Formula Given = any(All);
    ASSERT_EQ(tableOf(Logic.simplify(C.Is, Given.Is)) & Given.Table,
              C.Table & Given.Table);
  }
}

/// Expressions in three small unknowns, with their result for each assignment.
class Expressions : public Seeded {
protected:
  static constexpr int64_t Choices = 5, Worlds = Choices * Choices * Choices;
  struct Expression {
    Value Is;
    std::array<int64_t, Worlds> In;
  };
  struct Claim {
    Condition Is;
    std::bitset<Worlds> In;
  };

  Expressions() {
    for (auto [Min, Period] : {std::pair(-2, 1), {0, 5}, {1, 25}}) {
      Expression &X = All.emplace_back(V.fresh({Min, Min + Choices - 1}));
      for (int64_t W = 0; W < Worlds; ++W)
        X.In[W] = Min + W / Period % Choices;
    }
    for (int64_t N : {-3, -1, 0, 1, 2, 4, 6})
      All.emplace_back(Value::of(N)).In.fill(N);
    while (All.size() < 60)
      grow();
  }

  Claim claim() {
    Expression A = any(All), B = any(All);
    bool IsEquality = between(0, 1);
    Claim C{IsEquality ? V.equal(A.Is, B.Is) : V.less(A.Is, B.Is)};
    for (int64_t W = 0; W < Worlds; ++W)
      C.In[W] = IsEquality ? A.In[W] == B.In[W] : A.In[W] < B.In[W];
    return C;
  }

  void grow() {
    using enum ir::Opcode;
    Expression A = any(All), B = any(All);
    ir::Opcode Op =
        any<ir::Opcode>({Add, Add, Sub, Sub, Mul, Div, Rem, And, Or, Select});
    if ((Op == Div || Op == Rem) && llvm::is_contained(B.In, 0))
      return;
    Claim If = claim();
    Expression Made{Op == Add      ? V.add(A.Is, B.Is)
                    : Op == Sub    ? V.subtract(A.Is, B.Is)
                    : Op == Select ? V.select(If.Is, A.Is, B.Is)
                                   : V.apply(Op, A.Is, B.Is)};
    for (int64_t W = 0; W < Worlds; ++W)
      Made.In[W] = compute(Op, A.In[W], B.In[W], If.In[W]);
    if (llvm::all_of(Made.In, [](int64_t N) { return std::abs(N) < 10'000; }))
      All.push_back(Made);
  }

  static int64_t compute(ir::Opcode Op, int64_t A, int64_t B, bool If) {
    using enum ir::Opcode;
    switch (Op) {
    case Add:
      return A + B;
    case Sub:
      return A - B;
    case Mul:
      return A * B;
    case Div:
      return A / B;
    case Rem:
      return A % B;
    case And:
      return A & B;
    case Or:
      return A | B;
    default:
      return If ? A : B;
    }
  }

  Values V;
  std::vector<Expression> All;
};

TEST_P(Expressions, StayInTheirBounds) {
  for (const Expression &E : All) {
    Range Bounds = V.bounds(E.Is);
    ASSERT_LE(Bounds.Min, *llvm::min_element(E.In));
    ASSERT_GE(Bounds.Max, *llvm::max_element(E.In));
  }
}

TEST_P(Expressions, ThatCompareEqualAreTheSameNumber) {
  for (const Expression &A : All)
    for (const Expression &B : All)
      ASSERT_TRUE(!A.Is.isTracked() || A.Is != B.Is || A.In == B.In);
}

TEST_P(Expressions, AreDecidedOnlyAsEveryAssignmentHasIt) {
  std::vector<Claim> Claims;
  std::generate_n(std::back_inserter(Claims), 30, [&] { return claim(); });
  unsigned Decided = 0;
  for (int Round = 0; Round < 500; ++Round) {
    Claim Path = any(Claims), C = any(Claims);
    if (std::optional<bool> Known = V.decide(C.Is, Path.Is)) {
      ASSERT_TRUE((Path.In & (*Known ? ~C.In : C.In)).none());
      ++Decided;
    }
  }
  EXPECT_GT(Decided, 10U);
}

TEST(Polynomials, HaveOneForm) {
  Values V;
  Value I = V.fresh(), Chunk = V.fresh();
  EXPECT_EQ(V.multiply(I.plus(1), V.scale(Chunk, 4)),
            V.scale(V.add(V.multiply(Chunk, I), Chunk), 4));
  EXPECT_EQ(V.apply(ir::Opcode::Div, V.scale(I, 8), Value::of(8)), I);
  EXPECT_TRUE(V.subtract(I.plus(3), I).is(3));
}

TEST(Polynomials, TestsOfOneNumberBearOnEachOther) {
  Values V;
  Value N = V.fresh();
  Condition Small = V.less(N, Value::of(4));
  EXPECT_EQ(V.decide(V.less(N, Value::of(9)), Small), true);
  EXPECT_EQ(V.decide(V.equal(N, Value::of(4)), Small), false);
  EXPECT_EQ(V.decide(V.less(N, Value::of(2)), Small), std::nullopt);
  EXPECT_EQ(V.resolve(V.select(Small, N, Value::of(4)), Small), N);
}

/// Each byte of the model says which store wrote it, and where that began.
class Bytes : public Seeded {
protected:
  static constexpr int64_t Length = 48, Zero = 0, Forgotten = -1;
  struct Byte {
    int64_t Stored = Zero, Index = 0, Size = 0;
    bool operator==(const Byte &) const = default;
  };
  struct Block {
    Contents Known{Value::of(0)};
    std::vector<Byte> Model = std::vector<Byte>(Length);
  };

  static void store(Block &B, int64_t At, int64_t Size, int64_t Number) {
    for (int64_t I = 0; I < Size; ++I)
      B.Model[At + I] = {Number, I, Size};
  }

  void change(Block &B) {
    int64_t Size = any<int64_t>({1, 4, 4, 8, 8, 16});
    int64_t At = between(0, (Length - Size) / 2) * 2;
    switch (between(0, 5)) {
    case 0:
      B.Known.fill(R, Value::of(At), Size, Value::of(0));
      return store(B, At, Size, Zero);
    case 1:
      B.Known.forget(R, Value::of(At), Size);
      return store(B, At, Size, Forgotten);
    case 2: {
      int64_t From = between(0, (Length - Size) / 2) * 2;
      B.Known.paste(R, Value::of(At), Size,
                    B.Known.slice(R, Value::of(From), Size));
      std::vector<Byte> Before = B.Model;
      std::copy_n(Before.begin() + From, Size, B.Model.begin() + At);
      return;
    }
    default:
      B.Known.write(R, Value::of(At), Size, Value::of(++Stores));
      ASSERT_TRUE(B.Known.read(R, Value::of(At), Size).is(Stores));
      store(B, At, Size, Stores);
    }
  }

  /// Contents may know less than the model, but never anything else.
  void expectSound(const Contents &Known, const Block &B) {
    for (int64_t Size : {1, 4, 8})
      for (int64_t At = 0; At + Size <= Length; ++At) {
        Value Read = Known.read(R, Value::of(At), Size);
        for (int64_t I = 0; I < Size && Read.isConstant(); ++I)
          ASSERT_TRUE(Read.is(0)
                          ? B.Model[At + I].Stored == Zero
                          : (B.Model[At + I] == Byte{Read.Constant, I, Size}))
              << Size << " bytes at " << At << " read as " << Read.Constant;
      }
  }

  Values V;
  Regions R{V};
  int64_t Stores = 0;
};

TEST_P(Bytes, HoldWhatWasStoredLast) {
  Block B;
  for (int Round = 0; Round < 500 && !HasFailure(); ++Round) {
    change(B);
    expectSound(B.Known, B);
  }
}

TEST_P(Bytes, MergedHoldWhatBothSidesHold) {
  Block Start;
  for (int Round = 0; Round < 300 && !HasFailure(); ++Round) {
    change(Start);
    Block A = Start, B = Start;
    for (int Changes = 0; Changes < 3; ++Changes)
      change(between(0, 1) ? A : B);
    Contents Merged = Contents::merge(
        R, A.Known, B.Known,
        [&](const Cell &, Value X, Value Y) { return X == Y ? X : V.fresh(); });
    expectSound(Merged, A);
    expectSound(Merged, B);
  }
}

TEST_P(Bytes, AStoreAtAnUnknownIndexMayBeAnywhereInReach) {
  for (int Round = 0; Round < 300 && !HasFailure(); ++Round) {
    Block B;
    for (int Changes = 0; Changes < 6; ++Changes)
      change(B);
    int64_t Stride = any<int64_t>({4, 8, 12}), First = between(0, 4) * 4;
    Value Offset = V.scale(V.fresh({0, 2}), Stride).plus(First);
    B.Known.write(R, Offset, 4, Value::of(++Stores));
    ASSERT_TRUE(B.Known.read(R, Offset, 4).is(Stores));
    for (int64_t Index = 0; Index <= 2; ++Index) {
      Block World = B;
      store(World, First + Index * Stride, 4, Stores);
      expectSound(B.Known, World);
    }
  }
}

TEST(Fields, SurviveACopyAndAStoreToAnotherField) {
  Values V;
  Regions R(V);
  Contents From, To;
  Value Pointer = V.fresh();
  From.write(R, Value::of(24), 8, Pointer);
  From.write(R, V.scale(V.fresh(), 16), 4, Value::of(1));
  To.paste(R, Value::of(0), 16, From.slice(R, Value::of(16), 16));
  EXPECT_EQ(To.read(R, Value::of(8), 8), Pointer);
}

INSTANTIATE_TEST_SUITE_P(, Formulas, testing::Range(0U, 3U));
INSTANTIATE_TEST_SUITE_P(, Expressions, testing::Range(0U, 12U));
INSTANTIATE_TEST_SUITE_P(, Bytes, testing::Range(0U, 4U));

} // namespace
