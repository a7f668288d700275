// Arithmetic on known numbers, which lowering and the engine must agree on.
#pragma once

#include "ir/Module.h"
#include <bit>
#include <optional>

namespace cudatidy::ir {

struct Constant {
  int64_t Number = 0;
  /// sizeof, or a factor that could be a size, went into it.
  bool CountsBytes = false;
};

/// `n * 4` may be a byte count that is spelled without sizeof.
constexpr bool couldBeElementSize(int64_t N) {
  return N == 2 || N == 4 || N == 8 || N == 16 || N == 1024;
}

/// Nothing where Op is no binary operation, or has no result for these.
std::optional<Constant> fold(Opcode Op, Constant A, Constant B, bool Unsigned);

inline int64_t bitsOf(double Number) { return std::bit_cast<int64_t>(Number); }
inline double realOf(int64_t Bits) { return std::bit_cast<double>(Bits); }

/// An operation of one operand ignores B. Nothing where no integer is that
/// near.
std::optional<int64_t> fold(RealOperation Op, int64_t A, int64_t B,
                            bool Single);

/// N as an integer of that many bits.
int64_t truncate(int64_t N, int64_t Bits, bool Unsigned);

} // namespace cudatidy::ir
