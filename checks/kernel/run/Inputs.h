// What one run of a kernel is given.
#pragma once

#include "kernel/code/Code.h"

namespace cudatidy::kernel {

class Memory;

struct Geometry {
  Witness::Extent Grid = {1, 1, 1}, Block = {1, 1, 1};
  std::optional<int64_t> SharedBytes;
  bool SharedBytesAreChosen = false;
  /// Along these axes the launch is not known to have more than one block.
  std::bitset<3> GridIsGuessed;

  uint32_t threads() const { return Block[0] * Block[1] * Block[2]; }
  Witness::Extent indexOf(uint32_t Thread) const {
    return {Thread % Block[0], Thread / Block[0] % Block[1],
            Thread / Block[0] / Block[1]};
  }
};

/// What buffers are taken to hold.
enum class Guess : uint8_t { Random, Zeros, Ones, Large, Negative, Sparse };

struct ValueType {
  enum Kinds : uint8_t {
    Signed,
    Unsigned,
    Real,
    Pointer,
    /// Whichever was stored.
    Any
  } Kind = Any;
  uint32_t Size = 0;
};

class Inputs {
public:
  virtual ~Inputs() = default;

  /// These add to M the objects that the value points to.
  virtual Word parameter(unsigned Index, Memory &M) = 0;
  /// A part of a struct that is passed by value.
  virtual Word member(ObjectId Struct, int64_t Offset, ValueType Type,
                      Memory &M) = 0;

  Geometry Shape;
  Guess Contents = Guess::Random;
  /// Some number that it has given was chosen.
  bool HasChoices = false;
};

} // namespace cudatidy::kernel
