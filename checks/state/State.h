// All that is known at one point of a run. It only flows forward: nothing that
// happens on one path is seen on another until they join.
#pragma once

#include "state/Assumptions.h"
#include "state/History.h"
#include "state/capture/Captures.h"
#include "state/devices/Devices.h"
#include "state/memory/Memory.h"
#include "state/streams/Timeline.h"
#include <tuple>

namespace cudatidy::engine {

template <Component... Parts> class Product {
public:
  explicit Product(Condition Path = Always) : Path(Path) {}

  /// The tests that led here. Never for a path that has ended.
  Condition Path;
  bool isDead() const { return Path == Never; }

  template <typename Part> Part &get() { return std::get<Part>(All); }
  template <typename Part> const Part &get() const {
    return std::get<Part>(All);
  }

  /// Returns the condition that tells this side from Other.
  Condition join(Regions &Blocks, Product Other) {
    if (Other.isDead())
      return Always;
    if (isDead()) {
      *this = std::move(Other);
      return Never;
    }
    Conditions &Logic = Blocks.values().Logic;
    if (Logic.both(Path, Other.Path) != Never) {
      Condition Coin = Logic.newAtom();
      Path = Logic.both(Path, Coin);
      Other.Path = Logic.both(Other.Path, Logic.negate(Coin));
    }
    Condition Joined = Logic.either(Path, Other.Path);
    Join J{Blocks, Path, Other.Path, Joined, Logic.simplify(Path, Joined)};
    (get<Parts>().join(J, Other.get<Parts>()), ...);
    Path = Joined;
    return J.IsMine;
  }

  void widen(Widening &W, const Product &Previous, const Product *Earlier) {
    (get<Parts>().widen(W, Previous.get<Parts>(),
                        Earlier ? &Earlier->get<Parts>() : nullptr),
     ...);
  }

  void forget(Regions &Blocks, const Havoc &H) {
    (get<Parts>().forget(Blocks, H), ...);
  }

  void print(Regions &Blocks, llvm::raw_ostream &Out) const {
    (get<Parts>().print(Blocks, Out), ...);
  }

private:
  std::tuple<Parts...> All;
};

using State =
    Product<Memory, Timeline, Captures, Devices, History, Assumptions>;

} // namespace cudatidy::engine
