// What every part of the state can do. A new kind of knowledge is a new
// component, and a line in State.h.
#pragma once

#include "state/memory/Regions.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy::engine {

/// Two paths meet. They exclude each other.
struct Join {
  Regions &Blocks;
  Condition MyPath, OtherPath, Joined;
  /// Tells my path from the other, given that one of them was taken.
  Condition IsMine;

  Conditions &logic() const { return Blocks.values().Logic; }
  Value select(Value Mine, Value Other) const {
    return Blocks.values().select(IsMine, Mine, Other);
  }
};

/// The head of a loop's iteration becomes that of many.
struct Widening {
  Regions &Blocks;
  /// The symbols from this one on were made in the loop.
  SymbolId FirstInLoop;
  /// Numbers the iterations that are still to run, from 0.
  Value Counter;
  /// Set the second time, once an iteration has stood for all of them: the head
  /// becomes that of this iteration.
  std::optional<Value> Last;
  /// No iteration has stood for the later ones, which may store anywhere.
  bool SkipsIterations = false;

  /// A place that the loop steps by the same amount each time.
  struct Induction {
    RegionId Region;
    Value Offset, Start, Step;
  };
  llvm::SmallVector<Induction> Inductions;
};

/// What code that is not followed may have done.
struct Havoc {
  /// Each takes in those before it.
  enum Extent : uint8_t {
    Nothing,
    /// The blocks whose address has escaped.
    Escaped,
    /// What was there before the run, and the globals that other files can
    /// name.
    Exported,
    /// Every global: it is the project's own code.
    Everything,
  };
  Extent Writes = Nothing;
  bool MayWait = false;
  /// It may choose a device.
  bool MaySetDevice = false;
  /// It may end a capture, or call CUDA in any other way.
  bool MayCallCuda = false;
};

/// In widen, Previous is the head before this one, and Earlier the one before
/// that, if any.
template <typename Part>
concept Component = requires(Part Mine, const Part &Other, const Part *Earlier,
                             const Join &J, Widening &W, Regions &Blocks,
                             const Havoc &H, llvm::raw_ostream &Out) {
  Mine.join(J, Other);
  Mine.widen(W, /*Previous=*/Other, Earlier);
  Mine.forget(Blocks, H);
  Other.print(Blocks, Out);
};

} // namespace cudatidy::engine
