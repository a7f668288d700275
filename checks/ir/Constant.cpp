#include "ir/Constant.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

namespace cudatidy::ir {

static std::optional<int64_t> numberOf(Opcode Op, int64_t A, int64_t B,
                                       bool Unsigned) {
  auto UA = uint64_t(A), UB = uint64_t(B);
  if ((Op == Opcode::Div || Op == Opcode::Rem) &&
      (B == 0 || (!Unsigned && B == -1)))
    return std::nullopt;
  switch (Op) {
  case Opcode::Add:
    return int64_t(UA + UB);
  case Opcode::Sub:
    return int64_t(UA - UB);
  case Opcode::Mul:
    return int64_t(UA * UB);
  case Opcode::Div:
    return Unsigned ? int64_t(UA / UB) : A / B;
  case Opcode::Rem:
    return Unsigned ? int64_t(UA % UB) : A % B;
  case Opcode::Shl:
    return int64_t(UA << (UB & 63));
  case Opcode::Shr:
    return Unsigned ? int64_t(UA >> (UB & 63)) : A >> (UB & 63);
  case Opcode::And:
    return A & B;
  case Opcode::Or:
    return A | B;
  case Opcode::Xor:
    return A ^ B;
  case Opcode::Equal:
    return A == B;
  case Opcode::Less:
    return Unsigned ? UA < UB : A < B;
  default:
    return std::nullopt;
  }
}

static bool countsBytes(Opcode Op, Constant A, Constant B) {
  switch (Op) {
  case Opcode::Equal:
  case Opcode::Less:
    return false;
  case Opcode::Add:
  case Opcode::Sub:
    return A.CountsBytes || B.CountsBytes;
  case Opcode::Mul:
    return A.CountsBytes || B.CountsBytes || couldBeElementSize(A.Number) ||
           couldBeElementSize(B.Number);
  case Opcode::Div:
    // Bytes over a size are a count again.
    return A.CountsBytes && !B.CountsBytes;
  default:
    return A.CountsBytes;
  }
}

std::optional<Constant> fold(Opcode Op, Constant A, Constant B, bool Unsigned) {
  if (std::optional<int64_t> N = numberOf(Op, A.Number, B.Number, Unsigned))
    return Constant{*N, countsBytes(Op, A, B)};
  return std::nullopt;
}

std::optional<int64_t> fold(RealOperation Op, int64_t A, int64_t B,
                            bool Single) {
  double X = realOf(A), Y = realOf(B);
  auto Rounded = [&](double N) { return bitsOf(Single ? float(N) : N); };
  switch (Op) {
  case RealOperation::Add:
    return Rounded(X + Y);
  case RealOperation::Sub:
    return Rounded(X - Y);
  case RealOperation::Mul:
    return Rounded(X * Y);
  case RealOperation::Div:
    return Rounded(X / Y);
  case RealOperation::Equal:
    return X == Y;
  case RealOperation::Less:
    return X < Y;
  case RealOperation::FromInteger:
    return Rounded(double(A));
  case RealOperation::ToInteger:
    return std::abs(X) < 0x1p63 ? std::optional(int64_t(X)) : std::nullopt;
  case RealOperation::QuotientUp:
  case RealOperation::QuotientDown:
    if (B <= 0)
      return std::nullopt;
    return Op == RealOperation::QuotientUp ? llvm::divideCeilSigned(A, B)
                                           : llvm::divideFloorSigned(A, B);
  case RealOperation::Convert:
    break;
  }
  return Rounded(X);
}

int64_t truncate(int64_t N, int64_t Bits, bool Unsigned) {
  return Unsigned ? int64_t(N & llvm::maskTrailingOnes<uint64_t>(Bits))
                  : llvm::SignExtend64(N, Bits);
}

} // namespace cudatidy::ir
