// How much of what led here was seen.
#pragma once

#include "state/Component.h"

namespace cudatidy::engine {

class History {
public:
  explicit History(bool BeganAtMain = false) : BeganAtMain(BeganAtMain) {}

  bool beganAtMain() const { return BeganAtMain; }
  /// All that the program has done so far was followed.
  bool isKnownInFull() const { return BeganAtMain && !HasGaps; }

  /// The path has dropped tests, so it may allow what the program does not.
  bool hasDroppedTests() const { return HasDroppedTests; }
  void noteDroppedTests() { HasDroppedTests = true; }

  void noteCreated(Space Handle) { Created |= bitOf(Handle); }
  /// Then a handle of that kind whose trail was lost may be one that is known.
  bool mayHaveCreated(Space Handle) const { return Created & bitOf(Handle); }

  void join(const Join &, const History &Other) {
    HasGaps |= Other.HasGaps;
    HasDroppedTests |= Other.HasDroppedTests;
    Created |= Other.Created;
  }
  /// Its facts only grow, so the last iteration has them all.
  void widen(Widening &, const History &, const History *) {}
  void forget(Regions &, const Havoc &H) {
    HasGaps |= H.Writes >= Havoc::Exported;
  }
  void print(Regions &, llvm::raw_ostream &Out) const {
    Out << "history: " << (isKnownInFull() ? "full" : "partial") << '\n';
  }

private:
  static uint8_t bitOf(Space Handle) {
    return models::isStream(Handle) ? 1 : Handle == Space::Event ? 2 : 4;
  }

  bool BeganAtMain, HasGaps = false, HasDroppedTests = false;
  uint8_t Created = 0;
};

} // namespace cudatidy::engine
