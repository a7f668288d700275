// The kinds of instruction, and what holds of each.
#pragma once

#include <cstdint>

namespace cudatidy::ir {

enum class Opcode : uint8_t {
#define OPCODE(Name, Spelling, Operands, Properties) Name,
#include "ir/Opcodes.def"
};

namespace opcodes {

enum Property : uint8_t {
  /// It has no effect but its result.
  Pure = 1 << 0,
  /// Equal operands give an equal result, so one can stand for another.
  Repeatable = 1 << 1,
  /// It can be part of a finding, so it has a place in the source.
  Placed = 1 << 2,
  /// It is a plain read or write at the address in its first operand.
  Moves = 1 << 3,
  Calls = 1 << 4,
  /// Its number is a label.
  Jumps = 1 << 5,
  /// The instruction after it does not run next.
  Leaves = 1 << 6,
};

struct Description {
  uint8_t LeastOperands;
  uint8_t Properties;
};

inline constexpr Description All[] = {
#define OPCODE(Name, Spelling, Operands, Properties) {Operands, Properties},
#include "ir/Opcodes.def"
};

constexpr bool has(Opcode Op, Property P) {
  return (All[static_cast<unsigned>(Op)].Properties & P) != 0;
}

} // namespace opcodes

constexpr bool isPure(Opcode Op) { return has(Op, opcodes::Pure); }
constexpr bool isRepeatable(Opcode Op) { return has(Op, opcodes::Repeatable); }
constexpr bool isPlaced(Opcode Op) { return has(Op, opcodes::Placed); }
constexpr bool isMove(Opcode Op) { return has(Op, opcodes::Moves); }
constexpr bool isCall(Opcode Op) { return has(Op, opcodes::Calls); }
constexpr bool leadsToLabel(Opcode Op) { return has(Op, opcodes::Jumps); }
constexpr bool fallsThrough(Opcode Op) { return !has(Op, opcodes::Leaves); }
constexpr unsigned leastOperands(Opcode Op) {
  return opcodes::All[static_cast<unsigned>(Op)].LeastOperands;
}

/// Signed add, sub, mul and shl of this many bits have it as their number.
/// Others have 0: a cast follows those that wrap.
inline constexpr int64_t IndexWidth = 32;

/// The number of a `real` instruction. A register holds a floating-point value
/// as the bits of a double.
enum class RealOperation : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Equal,
  Less,
  FromInteger,
  ToInteger,
  /// The quotient of two integers, rounded to the integer above or below.
  QuotientUp,
  QuotientDown,
  /// Only rounds, if it has the flag for that.
  Convert,
};

constexpr bool isTest(RealOperation Op) {
  return Op == RealOperation::Equal || Op == RealOperation::Less;
}

} // namespace cudatidy::ir
