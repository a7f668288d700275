// What a register holds in one thread.
//
// Every word has a concrete number, so a run is one execution of the kernel.
// Where the number rests on a choice or a guess, the word also says what it
// would be in a second world, in which each unknown is a random number. Two
// words that are equal in both worlds are equal whatever the unknowns are.
#pragma once

#include "ir/Opcode.h"
#include <cstdint>

namespace cudatidy::kernel {

inline constexpr unsigned WarpSize = 32;

/// An index into a run's objects. 0 is memory that is not known.
using ObjectId = uint16_t;

/// Each passes from an operand to the result.
enum Trait : uint16_t {
  /// It comes from threadIdx.
  Varies = 1 << 0,
  /// It comes from a value of the host's that the witness chose.
  Chosen = 1 << 1,
  /// It comes from what a buffer holds, which is guessed.
  Data = 1 << 2,
  /// Each thread has its own such data.
  Scattered = 1 << 3,
  /// A test of data decided which value it is.
  Steered = 1 << 4,
  /// Nothing is known of it, not even what it equals.
  Lost = 1 << 5,
  /// It was never set. Its identity is the index of its Origin.
  Undefined = 1 << 6,
  /// An atomic or volatile read gave it, so a test of it may be a lock.
  Signal = 1 << 7,
  /// It is a slot that an atomic counter gave out.
  Ticket = 1 << 8,
  /// It holds because two pieces of data were guessed to be equal.
  Coincidence = 1 << 9,
  /// 32-bit arithmetic has wrapped on the way to it.
  Wrapped = 1 << 10,
  /// It points into a packed struct.
  Packed = 1 << 11,
  /// Its number is the bits of a double.
  Real = 1 << 12,
  /// Only in memory: a copy of whatever is at the address that it holds.
  Deferred = 1 << 13,
  /// The guess may break a rule that the program keeps: it stands for what code
  /// wrote, or it was found through other data, as in a tree.
  Constrained = 1 << 14,
};

/// With any of these, the number is one of many that it could be.
inline constexpr uint16_t Guessed = Data | Steered | Lost;

/// Of tests with these traits: guesses decided them for each thread apart, and
/// the program's inputs may well be so.
inline bool partsByInput(uint16_t Traits) {
  return (Traits & Scattered) && !(Traits & (Lost | Constrained));
}
/// The same, where real data may keep the threads together.
inline bool partsByChance(uint16_t Traits) {
  return (Traits & Lost) ||
         ((Traits & Guessed) && (Traits & Varies) && !partsByInput(Traits));
}

struct Word {
  int64_t Number = 0;
  /// How far the second world's number is from this one. For a real, its name.
  uint64_t Identity = 0;
  /// With Data, how much of the number is owed to the guesses. Otherwise, with
  /// Wrapped, how many times 2^32 it falls short of the exact result.
  int32_t Excess = 0;
  /// What it points into.
  ObjectId Object = 0;
  uint16_t Traits = 0;

  static Word of(int64_t N, uint16_t Traits = 0) {
    return {N, 0, 0, 0, Traits};
  }
  static Word lost() { return of(1, Lost); }

  bool has(uint16_t Any) const { return (Traits & Any) != 0; }
  /// Equal for two words that are sure to be equal.
  uint64_t name() const;
  /// The number if every guess were zero.
  int64_t anchor() const { return has(Data) ? Number - Excess : Number; }
};

uint64_t mix(uint64_t A, uint64_t B);

/// An unknown by that name, for which the run uses this number.
Word unknown(uint64_t Name, int64_t Number, uint16_t Traits);

/// A binary operation on integers or pointers.
Word compute(ir::Opcode Op, const Word &A, const Word &B,
             bool IsUnsigned = false);
Word compute(ir::RealOperation Op, const Word &A, const Word &B, bool IsSingle);
/// Base + Count * Step.
Word advance(const Word &Base, const Word &Count, int64_t Step);
Word truncate(Word W, unsigned Bits, bool IsUnsigned);
Word negate(const Word &W);
Word select(const Word &If, const Word &Then, const Word &Else);

} // namespace cudatidy::kernel
