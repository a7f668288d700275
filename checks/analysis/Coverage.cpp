#include "analysis/Coverage.h"

using namespace cudatidy::engine;

namespace cudatidy {

void Coverage::count(Places &In, Site At, llvm::ArrayRef<Pointer> Pointers) {
  At = At.inUserCode();
  if (At.In->Code->In->IsContext)
    return;
  llvm::SmallVector<bool, 4> &Known =
      In[{At.module().text(At.At->Where.File), At.At->Where.Offset}];
  Known.resize(std::max(Known.size(), Pointers.size()));
  for (auto [IsKnown, P] : llvm::zip(Known, Pointers))
    IsKnown |= P.Kind != Space::Unknown || P.Raw.is(0);
}

void Coverage::onLaunch(const Launch &L, ProgramPoint &) {
  count(Launches, L.At, L.Arguments);
}

void Coverage::onTransfer(const Transfer &T, ProgramPoint &) {
  llvm::SmallVector<Pointer, 2> Ends;
  for (const Transfer::End *End : {&T.To, &T.From})
    if (End->IsPresent)
      Ends.push_back(End->At);
  if (T.Row->Does != models::Action::Fill)
    count(Copies, T.At, Ends);
}

void Coverage::addTo(Statistics &Seen) const {
  Seen.Launches += Launches.size();
  Seen.Copies += Copies.size();
  for (const Places *Kind : {&Launches, &Copies})
    for (const auto &[Place, Known] : *Kind) {
      Seen.Pointers += Known.size();
      Seen.KnownPointers += llvm::count(Known, true);
    }
}

} // namespace cudatidy
