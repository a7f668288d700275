// Integers and pointers as polynomials over symbols. A region's address is a
// symbol too, so `base + i * chunk` needs no rules of its own.
#pragma once

#include "ir/Module.h"
#include "symbolic/Conditions.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <deque>
#include <limits>

namespace cudatidy::engine {

/// An interned sum of symbols, each times a factor.
using TermsId = uint32_t;
using SymbolId = uint32_t;
using RegionId = uint32_t;

struct Value {
  static constexpr TermsId NoTerms = 0, UnknownTerms = 1, UndefinedTerms = 2;

  int64_t Constant = 0;
  TermsId Terms = UnknownTerms;
  /// sizeof, or a factor that could be a size, went into it.
  bool CountsBytes = false;
  /// It is a constant that lost its high bits, or is computed from one.
  bool HasWrapped = false;

  static Value of(int64_t N) { return {N, NoTerms}; }
  /// What memory holds before anything is stored in it.
  static Value undefined() { return {0, UndefinedTerms}; }

  bool isConstant() const { return Terms == NoTerms; }
  bool is(int64_t N) const { return isConstant() && Constant == N; }
  bool isUndefined() const { return Terms == UndefinedTerms; }
  /// It has an identity: two that compare equal are the same number.
  bool isTracked() const { return Terms != UnknownTerms && !isUndefined(); }
  Value plus(int64_t N) const {
    if (!isTracked())
      return {};
    return {int64_t(uint64_t(Constant) + uint64_t(N)), Terms, CountsBytes};
  }
  bool operator==(const Value &Other) const {
    return Constant == Other.Constant && Terms == Other.Terms;
  }
};

/// Inclusive bounds. The limits of int64_t stand for no bound.
struct Range {
  static constexpr int64_t NoMin = std::numeric_limits<int64_t>::min();
  static constexpr int64_t NoMax = std::numeric_limits<int64_t>::max();
  int64_t Min = NoMin;
  int64_t Max = NoMax;
};

struct Term {
  int64_t Symbol;
  int64_t Factor;
};

struct Symbol {
  enum Kinds : uint8_t {
    Opaque,
    /// Counts a loop's iterations from 0.
    Counter,
    /// threadIdx (A is 1) or blockIdx along one axis. B is its last value.
    ThreadIndex,
    /// A Op B, where that is no polynomial.
    Operation,
    /// The product of Factors.
    Product,
    /// A if If holds, else B.
    Choice,
  } Kind = Opaque;
  ir::Opcode Op = ir::Opcode::Unknown;
  /// It differs between the threads of a launch, or between iterations there.
  bool Varies = false;
  bool HasChoice = false;
  /// The program may well know it: it comes from code that is not followed.
  bool IsUnfollowed = false;
  /// It comes from the program's input, so it may be any number.
  bool IsInput = false;
  /// A caller that is not in view gives it to the entry point.
  bool IsArgument = false;
  uint32_t Weight = 1;
  TermsId Self = 0;
  /// The region whose address this is.
  RegionId Region = 0;
  Condition If = Always;
  /// The path on which the choice was made.
  Condition Context = Always;
  Value A, B;
  llvm::ArrayRef<int64_t> Factors;
  Range Bounds;
};

/// `Terms < Bound` or `Terms == Bound`.
struct Comparison {
  TermsId Terms = Value::UnknownTerms;
  bool IsEquality = false;
  int64_t Bound = 0;
};

/// One way a value can turn out.
struct Case {
  Condition When;
  Value Is;
};

class Values {
public:
  Values();

  Conditions Logic;

  Value fresh(Range Bounds = {}, bool Varies = false);
  Value unfollowed(bool Varies) {
    return make({.Varies = Varies, .IsUnfollowed = true});
  }
  Value input() { return make({.IsUnfollowed = true, .IsInput = true}); }
  Value make(const Symbol &S);
  /// The same symbol each time for the same Key: what unread memory holds.
  Value derived(Value Key);

  Symbol &symbol(int64_t Id) { return Symbols[Id]; }
  SymbolId symbolCount() const { return Symbols.size(); }
  llvm::ArrayRef<Term> terms(Value V) const { return Sums[V.Terms].Terms; }
  /// The symbol that V is, apart from a constant.
  Symbol *loneSymbol(Value V);
  bool varies(Value V) const { return Sums[V.Terms].Varies; }
  bool hasChoice(Value V) const { return Sums[V.Terms].HasChoice; }
  /// Every unknown that V is computed from is an input.
  bool isOfInputs(Value V, bool OrArguments = false);
  Range bounds(Value V);
  /// The greatest common divisor of the factors, or 0 for a constant.
  int64_t stride(Value V) const;

  Value add(Value A, Value B) { return combine(A, B, 1); }
  Value subtract(Value A, Value B) { return combine(A, B, -1); }
  Value scale(Value A, int64_t N) { return combine(Value::of(0), A, N); }
  Value multiply(Value A, Value B);
  /// Division, shifts and bitwise operations.
  Value apply(ir::Opcode Op, Value A, Value B, bool Unsigned = false);

  Value select(Condition If, Value Then, Value Else, Condition Context = Never);
  Value fromCondition(Condition C) {
    return select(C, Value::of(1), Value::of(0));
  }

  using Replacer = llvm::function_ref<std::optional<Value>(const Symbol &)>;
  /// Replaces the symbols for which Replace answers, at any depth.
  Value rewrite(Value V, Replacer Replace);
  /// Makes the choices in V that Path decides.
  Value resolve(Value V, Condition Path);
  /// The first choice in V, and V with it made each way.
  struct Split {
    const Symbol *Choice;
    Value Then, Else;
  };
  std::optional<Split> split(Value V);

  Condition less(Value A, Value B) { return compare(subtract(A, B), false); }
  Condition equal(Value A, Value B) { return compare(subtract(A, B), true); }
  Condition isTrue(Value V) { return Logic.negate(compare(V, true)); }
  /// Whether C holds, or fails, on every run that takes Path.
  std::optional<bool> decide(Condition C, Condition Path);
  Comparison comparison(Atom A) const {
    return A < Comparisons.size() ? Comparisons[A] : Comparison();
  }

  // These two go by V's form and prove nothing. They pick out what is worth
  // looking for a witness of.
  bool hasNoNegativePart(Value V) const;
  bool isPositiveForLargeSizes(Value V);

  /// For what must live as long as the values do.
  llvm::BumpPtrAllocator &arena() { return Arena; }

  /// Says whether a region's address is known to be that of a block of its own.
  std::function<bool(RegionId)> IsDistinctBlock = [](RegionId) {
    return false;
  };

private:
  struct Sum {
    llvm::ArrayRef<Term> Terms;
    bool Varies = false;
    bool HasChoice = false;
    uint32_t Weight = 0;
  };
  /// The tests made of one sum, and what they say about each other.
  struct Tests {
    llvm::SmallVector<Atom, 2> Atoms;
    Condition Axioms = Always;
  };

  Value combine(Value A, Value B, int64_t FactorOfB);
  Value fromTerms(llvm::ArrayRef<Term> Terms, int64_t Constant);
  Value product(int64_t SymbolA, int64_t SymbolB);
  Value operation(ir::Opcode Op, Value A, Value B);
  Value rewrite(const Symbol &S, Replacer Replace);
  Value intern(llvm::ArrayRef<int64_t> Key, Symbol S);
  Condition compare(Value Difference, bool IsEquality, unsigned Depth = 0);
  Condition atomFor(Comparison C);

  llvm::BumpPtrAllocator Arena;
  std::deque<Symbol> Symbols;
  std::vector<Sum> Sums;
  llvm::DenseMap<llvm::ArrayRef<int64_t>, TermsId> SumIds, SymbolSums;
  llvm::DenseMap<std::pair<TermsId, int64_t>, TermsId> Derived;
  std::vector<Comparison> Comparisons;
  llvm::DenseMap<std::pair<uint64_t, int64_t>, Condition> AtomIds;
  llvm::DenseMap<TermsId, Tests> TestsOf;
};

} // namespace cudatidy::engine
