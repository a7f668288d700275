#include "kernel/Word.h"
#include "ir/Constant.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {

using ir::Opcode;
using ir::RealOperation;

uint64_t mix(uint64_t A, uint64_t B) {
  uint64_t X = (A ^ (A >> 31)) * 0x9e3779b97f4a7c15 + B + 0x632be59bd9b4e019;
  X = (X ^ (X >> 30)) * 0xbf58476d1ce4e5b9;
  return X ^ (X >> 27);
}

uint64_t Word::name() const {
  if (has(Real) && Identity)
    return Identity;
  // Zero is its own name, so that adding it changes none.
  return Number || Identity ? mix(Number, Identity) : 0;
}

Word unknown(uint64_t Name, int64_t Number, uint16_t Traits) {
  bool IsReal = Traits & Real;
  return {Number, IsReal ? Name : Name - Number, IsReal ? 0 : int32_t(Number),
          0, Traits};
}

static uint64_t secondWorld(const Word &W) { return W.Number + W.Identity; }

static bool isPolynomial(Opcode Op, const Word &B) {
  return Op == Opcode::Add || Op == Opcode::Sub || Op == Opcode::Mul ||
         (Op == Opcode::Shl && !B.Identity);
}

static int64_t numberOf(Opcode Op, int64_t A, int64_t B, bool IsUnsigned) {
  return ir::fold(Op, {A}, {B}, IsUnsigned).value_or(ir::Constant()).Number;
}

static ObjectId objectOf(Opcode Op, const Word &A, const Word &B) {
  switch (Op) {
  case Opcode::Add:
  case Opcode::Or:
    return A.Object ? A.Object : B.Object;
  case Opcode::Sub:
  case Opcode::Xor:
    return B.Object ? 0 : A.Object;
  case Opcode::And:
    // A mask that rounds an address keeps its high bits.
    return (A.Number & B.Number) > A.Number / 2 ? A.Object : 0;
  default:
    return 0;
  }
}

static uint64_t inSecondWorld(Opcode Op, const Word &A, const Word &B,
                              const Word &Result) {
  if (isPolynomial(Op, B))
    return numberOf(Op, secondWorld(A), secondWorld(B), true);
  // Threads that share a quotient do so for most divisors.
  if ((Op == Opcode::Div || Op == Opcode::Shr) && !Result.has(Data))
    return mix(mix(Result.Number, A.Identity), secondWorld(B));
  if (Op == Opcode::And || Op == Opcode::Or || Op == Opcode::Xor)
    return mix(uint8_t(Op), mix(secondWorld(A), 0) + mix(secondWorld(B), 0));
  return mix(mix(uint8_t(Op), secondWorld(A)), secondWorld(B));
}

/// Follows the exact result of arithmetic on a number that has wrapped.
static void carryExcess(Opcode Op, const Word &A, const Word &B, Word &Result) {
  int64_t Excess = 0, OfA = A.has(Wrapped) ? A.Excess : 0,
          OfB = B.has(Wrapped) ? B.Excess : 0;
  if (Op == Opcode::Add || Op == Opcode::Sub)
    Excess = numberOf(Op, OfA, OfB, false);
  else if (Op == Opcode::Mul)
    Excess = OfA * int32_t(B.Number) + OfB * int32_t(A.Number);
  if (Excess && llvm::isInt<32>(Excess) && !Result.has(Data | Chosen))
    Result.Excess = int32_t(Excess);
  else
    Result.Traits &= ~Wrapped;
}

Word compute(Opcode Op, const Word &A, const Word &B, bool IsUnsigned) {
  if (A.has(Undefined) || B.has(Undefined))
    return A.has(Undefined) ? A : B;
  std::optional<ir::Constant> Folded =
      ir::fold(Op, {A.Number}, {B.Number}, IsUnsigned);
  if (!Folded && (B.Number != -1 || IsUnsigned))
    return Word::lost();
  Word Result = Word::of(Folded              ? Folded->Number
                         : Op == Opcode::Div ? int64_t(-uint64_t(A.Number))
                                             : 0,
                         (A.Traits | B.Traits) & ~Real);
  Result.Object = objectOf(Op, A, B);
  if (A.Identity || B.Identity)
    Result.Identity = inSecondWorld(Op, A, B, Result) - Result.Number;
  if (Result.has(Wrapped))
    carryExcess(Op, A, B, Result);
  if (Result.has(Data))
    Result.Excess = int32_t(uint64_t(Result.Number) -
                            numberOf(Op, A.anchor(), B.anchor(), IsUnsigned));
  if (Op == Opcode::Equal && Result.Number && Result.has(Scattered))
    Result.Traits |= Coincidence;
  return Result;
}

static uint64_t nameOf(RealOperation Op, const Word &A, const Word &B) {
  switch (Op) {
  // Sums are named so that their order does not matter, as in a reduction.
  case RealOperation::Add:
    return A.name() + B.name();
  case RealOperation::Sub:
    return A.name() - B.name();
  case RealOperation::Mul:
    return mix(1, A.name()) + mix(1, B.name());
  case RealOperation::Convert:
    return A.name();
  default:
    return mix(mix(uint8_t(Op), A.name()), B.name());
  }
}

Word compute(RealOperation Op, const Word &A, const Word &B, bool IsSingle) {
  if (A.has(Undefined) || B.has(Undefined))
    return A.has(Undefined) ? A : B;
  bool IsInteger = ir::isTest(Op) || Op == RealOperation::ToInteger;
  uint16_t Traits =
      ((A.Traits | B.Traits) & ~(Real | Wrapped)) | (IsInteger ? 0 : Real);
  std::optional<int64_t> Number = ir::fold(Op, A.Number, B.Number, IsSingle);
  if (!Number)
    return Word::lost();
  if (Op == RealOperation::Equal && *Number && (Traits & Scattered))
    Traits |= Coincidence;
  if (!A.Identity && !B.Identity)
    return Word::of(*Number, Traits);
  Word Left = A, Right = B;
  if (Op != RealOperation::FromInteger) {
    Left.Traits |= Real;
    Right.Traits |= Real;
  }
  return unknown(nameOf(Op, Left, Right), *Number, Traits);
}

Word advance(const Word &Base, const Word &Count, int64_t Step) {
  if (Base.has(Undefined) || Count.has(Undefined))
    return Base.has(Undefined) ? Base : Count;
  Word Result = Base;
  Result.Number = int64_t(Base.Number + uint64_t(Count.Number) * Step);
  Result.Identity += Count.Identity * Step;
  Result.Traits |= Count.Traits;
  if (Count.has(Data))
    Result.Excess = int32_t((Base.has(Data) ? Base.Excess : 0) +
                            uint64_t(Count.Excess) * Step);
  else if (Count.has(Wrapped) && !Base.has(Data))
    Result.Excess = Count.Excess;
  return Result;
}

Word truncate(Word W, unsigned Bits, bool IsUnsigned) {
  int64_t Number = ir::truncate(W.Number, Bits, IsUnsigned);
  if (Number == W.Number)
    return W;
  if (!W.has(Data | Chosen)) {
    int64_t Excess =
        (W.has(Wrapped) ? W.Excess : 0) + (W.Number >> 32) - (Number >> 32);
    bool IsFollowed = Bits == ir::IndexWidth && Excess &&
                      llvm::isInt<32>(Excess) && !W.Object;
    W.Excess = IsFollowed ? int32_t(Excess) : 0;
    W.Traits = IsFollowed ? W.Traits | Wrapped : W.Traits & ~Wrapped;
  }
  W.Object = 0;
  W.Number = Number;
  return W;
}

Word negate(const Word &W) {
  if (W.has(Undefined))
    return W;
  uint16_t Traits = W.Traits & ~(Real | Wrapped);
  return W.Identity ? unknown(mix(W.name(), 0), !W.Number, Traits)
                    : Word::of(!W.Number, Traits);
}

Word select(const Word &If, const Word &Then, const Word &Else) {
  if (If.has(Undefined))
    return If;
  Word Result = If.Number ? Then : Else;
  Result.Traits |= If.Traits & (Varies | Scattered | Lost | Signal |
                                Coincidence | Constrained);
  if (If.has(Guessed))
    Result.Traits |= Steered;
  return Result;
}

} // namespace cudatidy::kernel
