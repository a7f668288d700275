// The work that may still be running on the device, and what is ordered after
// it.
#pragma once

#include "state/memory/Regions.h"

namespace cudatidy::engine {

struct Stream {
  enum Kinds : uint8_t { Unknown, Legacy, Blocking, NonBlocking };
  /// Streams and events go by their region. No region has these numbers.
  static constexpr RegionId LegacyId = ~0U, PerThreadId = ~1U;

  Kinds Kind = Unknown;
  RegionId Id = 0;

  static Stream legacy() { return {Legacy, LegacyId}; }
  static Stream perThread() { return {Blocking, PerThreadId}; }
  bool isDefault() const { return Id >= PerThreadId; }
  bool operator==(const Stream &) const = default;
};

/// Bytes that are sure to be used: Width of every Stride, from Offset on.
struct Touch {
  RegionId Region = 0;
  Value Offset;
  /// Unknown when only the first byte is sure.
  Value Size;
  int64_t Stride = 1, Width = 1;
  bool Writes = false;
  bool IsAtomic = false;
  /// It is known to span its whole region.
  bool IsWhole = false;
  Site At;
};

/// Whether the two use a common byte, one writing it.
bool conflict(Values &V, const Touch &A, const Touch &B);

/// One queued operation.
struct Work {
  enum Kinds : uint8_t { Kernel, Copy, Fill, Library, Free } Kind = Kernel;
  llvm::StringRef Name;
  Site At;
  Stream On;
  /// Only Thrust before 1.8.3 leaves it running.
  bool OnOldThrustOnly = false;
  llvm::SmallVector<Touch, 2> Touches;
  /// What decides the bytes that it writes: a fill's value, or how far a copy's
  /// source is from its destination.
  Value Content;
  /// How each of the calls that led here spells the stream.
  struct Spelling {
    const Activation *In;
    const ir::Operand *As;
  };
  llvm::SmallVector<Spelling, 1> StreamSpellings;
};

class Timeline {
public:
  struct Pending {
    const Work *What;
    /// The paths on which it was queued, and those on which it is still
    /// running.
    Condition Queued, Running;
    bool WaitedOnSomePath = false;
    /// It may be ordered before any stream or event.
    bool PrecedesAll = false;
    /// The streams and events whose completion implies its own.
    llvm::SmallVector<Stream, 2> Precedes;

    bool precedes(RegionId Id) const;
    bool operator==(const Pending &) const = default;
  };

  /// Orders what goes into S next after the work that it must follow.
  void enter(Stream S);
  /// Call enter first.
  void add(const Work *W, Condition Path);
  /// Event 0 is one that cannot be identified.
  void record(RegionId Event, Stream S);
  void streamWaits(Stream S, RegionId Event);
  void hostWaitsForStream(Stream S);
  void hostWaitsForEvent(RegionId Event);
  void hostWaitsForAll() { Items.reset(); }

  llvm::ArrayRef<Pending> pending() const {
    return Items ? llvm::ArrayRef(*Items) : llvm::ArrayRef<Pending>();
  }
  /// Whether some run that takes Path is sure to find P running.
  static bool isRunning(Values &V, const Pending &P, Condition Path);

  void join(Conditions &Logic, Condition MyPath, const Timeline &Other,
            Condition OtherPath);

private:
  std::vector<Pending> &edit();
  template <typename Test> void orderBefore(Stream Later, Test IsEarlier);
  void finish(RegionId Id);

  std::shared_ptr<std::vector<Pending>> Items;
};

} // namespace cudatidy::engine
