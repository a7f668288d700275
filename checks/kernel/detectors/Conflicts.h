// Which pairs of unordered accesses to one place are races, and which are
// harmless, or may be ruled out by what the data is like.
#pragma once

#include "kernel/run/Events.h"

namespace cudatidy::kernel {

/// What shadow memory keeps of an access.
struct Visit {
  enum Flag : uint32_t {
    /// Some data decided that it runs; the data of its own thread did; such
    /// data was compared with the thread's index, or happened to be equal.
    UnderData = 1 << 0,
    UnderOwnData = 1 << 1,
    UnderVaryingData = 1 << 2,
    ByCoincidence = 1 << 3,
    MayBeLocked = 1 << 4,
    Volatile = 1 << 5,
    Accumulates = 1 << 6,
    WarpWide = 1 << 7,
    /// A write: of a constant; of a value that cannot be compared; by a thread
    /// that has just read there; of a value that others write too.
    OfConstant = 1 << 8,
    OfUnknown = 1 << 9,
    Updates = 1 << 10,
    Redundant = 1 << 11,
    /// It is an asynchronous copy that has not been waited for.
    Pending = 1 << 12,
    /// Its place depends on the thread; on tests of data.
    AtOwnPlace = 1 << 13,
    AtSteeredPlace = 1 << 14,
    FollowsAtomics = 1 << 15,
    /// The data that decided that it runs may be sorted, or be a tree.
    UnderStructure = 1 << 16,
  };

  /// 0 for no access.
  Time When = 0;
  StepId At = 0;
  uint32_t Flags = 0;
  uint16_t Thread = 0;
  /// Stands for the pointer that was indexed, or is 0.
  uint16_t Array = 0;
  /// An index into the blocks that have run.
  uint8_t Block = 0;
  /// Which of the word's four bytes.
  uint8_t Bytes = 0;
  AccessKind Does = AccessKind::Read;

  bool has(uint32_t Any) const { return (Flags & Any) != 0; }
};

uint32_t flagsOf(const Access &A);
bool isRace(const Code &Kernel, const Visit &Earlier, const Visit &Later,
            bool IsShared);

} // namespace cudatidy::kernel
