// One queued operation, its stream, and the bytes that it uses.
#pragma once

#include "program/Site.h"
#include "symbolic/Values.h"

namespace cudatidy::engine {

/// A stream, or with Kind as Unknown, an event. Id 0 may be any of them.
struct Stream {
  enum Kinds : uint8_t { Unknown, Legacy, Blocking, NonBlocking };
  /// Streams and events go by their region. No region has these numbers.
  static constexpr RegionId LegacyId = ~0U, PerThreadId = ~1U, AnyCreated = ~2U;

  Kinds Kind = Unknown;
  RegionId Id = 0;
  /// Two in one alias class may be the same. A stream in AnyCreated may be any
  /// but a default one.
  RegionId AliasClass = Id;

  static Stream legacy() { return {Legacy, LegacyId}; }
  static Stream perThread() { return {Blocking, PerThreadId}; }
  bool isDefault() const { return Id == LegacyId || Id == PerThreadId; }
  bool mayBe(Stream Other) const {
    return AliasClass == Other.AliasClass ||
           (Kind == Other.Kind && !isDefault() && !Other.isDefault() &&
            (AliasClass == AnyCreated || Other.AliasClass == AnyCreated));
  }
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
  /// The tests that lead to it.
  Condition When = Always;
};

/// What must hold for the two to use a common byte, one writing it. It is Never
/// also where that would take a coincidence of the program's unknowns.
Condition conflict(Values &V, const Touch &A, const Touch &B);

struct Work {
  enum Kinds : uint8_t { Kernel, Copy, Fill, Library, Free } Kind = Kernel;
  llvm::StringRef Name;
  Site At;
  Stream On;
  /// The device that was current.
  Value Device;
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

  /// Benchmarks repeat one copy in many streams, and any order gives the same.
  bool writesTheSameAs(const Work &Other) const {
    return Kind == Other.Kind && Content.isTracked() &&
           Content == Other.Content;
  }
};

} // namespace cudatidy::engine
