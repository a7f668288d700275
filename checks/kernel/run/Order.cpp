#include "kernel/run/Order.h"

namespace cudatidy::kernel {

void Order::Meetings::record(uint32_t Lanes, bool IsWholeWarp, Time Now) {
  if (IsWholeWarp) {
    All = Now;
    return;
  }
  ByLane.resize(WarpSize);
  std::array<Time, WarpSize> Joined = {};
  forEachLane(Lanes, [&](unsigned Lane) {
    for (unsigned Other = 0; Other < WarpSize; ++Other)
      Joined[Other] = std::max(Joined[Other], ByLane[Lane][Other]);
    Joined[Lane] = Now;
  });
  forEachLane(Lanes, [&](unsigned Lane) { ByLane[Lane] = Joined; });
}

} // namespace cudatidy::kernel
