// What private and shared memory hold during a run. Global memory holds
// guesses, each named by its address.
#pragma once

#include "kernel/run/Inputs.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::kernel {

/// Counts the events of a run.
using Time = uint32_t;

class Memory {
public:
  Memory(const Code &Kernel, Inputs &Given, const Time &Now);

  Word add(Object O);
  const Object &operator[](ObjectId Id) const { return Objects[Id]; }
  int64_t offsetOf(const Word &Address) const {
    return int64_t(uint64_t(Address.Number) - Objects[Address.Object].Base);
  }

  void beginBlock(uint32_t Threads);
  /// From here on, a buffer that has been written holds other guesses.
  void beginPhase() { ++Phase; }
  void declare(uint32_t Thread, ObjectId Local);

  /// The result is Undefined, with no origin yet, where nothing was written.
  Word load(uint32_t Thread, const Word &Address, ValueType Type);
  void store(uint32_t Thread, const Word &Address, uint32_t Size, Word Value);
  /// Moves four bytes. It is false, and does nothing, if nothing has written
  /// them.
  bool copyWord(uint32_t Thread, const Word &To, const Word &From,
                uint16_t Traits);
  /// With a Size of 0, the whole object.
  void forget(uint32_t Thread, const Word &Address, uint32_t Size);
  void forgetWrittenSince(uint32_t Thread, Time Start);
  void forgetShared();
  /// Some element of it that had a value now has another.
  void scramble(ObjectId Shared);
  void markAliased(ObjectId Id) { Objects[Id].IsAliased = true; }

  /// An unknown by that name, with the number that this run guesses for it.
  Word guess(uint64_t Name, ValueType Type, uint16_t Traits) const;

private:
  /// Four bytes.
  struct Slot {
    /// Size's value for the second half of eight bytes.
    static constexpr uint8_t Tail = 0xff;

    Word Value;
    Time WrittenAt = 0;
    /// 4 or 8; 0 if its value is not known.
    uint8_t Size = 0;
    uint8_t WrittenBytes = 0;
  };
  struct State : Object {
    int64_t Base = 0;
    /// For shared memory.
    std::vector<Slot> Slots;
    Time WrittenAt = 0, ForgottenAt = 0;
    /// Some write to it may have gone unseen, or to another place.
    bool MayBeInitialized = false;
  };

  /// The slots from the one at Address to the object's end, as far as are kept.
  llvm::MutableArrayRef<Slot> slotsAt(uint32_t Thread, const Word &Address,
                                      uint32_t Size);
  Word guessAt(const Word &Address, ValueType Type, Time Version) const;
  Word convert(const Slot &S, const Word &Address, ValueType Type) const;
  void noteWrite(ObjectId Id);
  void forgetWhole(uint32_t Thread, ObjectId Id);

  const Code &Kernel;
  Inputs &Given;
  const Time &Now;
  uint32_t Phase = 0;
  std::vector<State> Objects;
  std::vector<ObjectId> Written;
  std::vector<Slot> Private;
  /// The words of struct parameters that the kernel has assigned to.
  llvm::DenseSet<int64_t> ChangedArguments;
};

} // namespace cudatidy::kernel
