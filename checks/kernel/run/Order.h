// Which earlier accesses of a block a thread is sure to come after.
#pragma once

#include "kernel/run/Memory.h"
#include <bit>

namespace cudatidy::kernel {

class Order {
public:
  void beginBlock(uint32_t Threads, Time Now) {
    Barrier = Now;
    Warps.assign((Threads + WarpSize - 1) / WarpSize, {});
  }
  void passBarrier(Time Now) { Barrier = Now; }

  /// These lanes wait for each other. Only a fence also orders their writes.
  void meet(uint32_t WarpIndex, uint32_t Lanes, bool IsWholeWarp, bool IsFence,
            Time Now) {
    Warps[WarpIndex].LastMet = Now;
    Warps[WarpIndex].Met.record(Lanes, IsWholeWarp, Now);
    if (IsFence)
      Warps[WarpIndex].Fenced.record(Lanes, IsWholeWarp, Now);
  }

  bool isBeforeBarrier(Time When) const { return When < Barrier; }
  bool hasWaitedSince(uint32_t Thread, Time When) const {
    return When < std::max(Barrier, Warps[Thread / WarpSize].LastMet);
  }
  bool precedes(uint32_t Earlier, Time When, bool Wrote, uint32_t Later) const {
    if (When < Barrier || Earlier == Later)
      return true;
    const Warp &W = Warps[Later / WarpSize];
    return Earlier / WarpSize == Later / WarpSize &&
           When < (Wrote ? W.Fenced : W.Met)
                      .last(Later % WarpSize, Earlier % WarpSize);
  }

private:
  /// A vector clock for each lane, which is only kept once lanes part.
  class Meetings {
  public:
    Time last(unsigned Lane, unsigned Other) const {
      return ByLane.empty() ? All : std::max(All, ByLane[Lane][Other]);
    }
    void record(uint32_t Lanes, bool IsWholeWarp, Time Now);

  private:
    Time All = 0;
    std::vector<std::array<Time, WarpSize>> ByLane;
  };
  struct Warp {
    Meetings Met, Fenced;
    Time LastMet = 0;
  };

  Time Barrier = 0;
  std::vector<Warp> Warps;
};

/// Visits the number of each bit that is set.
template <typename Visitor> void forEachLane(uint32_t Lanes, Visitor Visit) {
  for (; Lanes; Lanes &= Lanes - 1)
    Visit(unsigned(std::countr_zero(Lanes)));
}

} // namespace cudatidy::kernel
