#include "interpreter/Dispatch.h"

namespace cudatidy::engine {

static bool isWithin(const Activation *Inner, const Activation *Outer) {
  while (Inner && Inner != Outer)
    Inner = Inner->Caller.In;
  return Inner == Outer;
}

void Dispatch::noteUse(RegionId Id, Space Kind, Side As, Site At) {
  Region &Block = M.Blocks[Id];
  if (!Id || As == Side::Either || Block.Origin.In == At.In ||
      M.Now.Path == Always ||
      (Kind != Space::Device && !models::isPageable(Kind)))
    return;
  auto &[Fitting, Unfitting] = Blocks[Id];
  bool Fits = (As == Side::Device) == (Kind == Space::Device);
  (Fits ? Fitting : Unfitting) = {M.Now.Path, At.In};
  if (!Fitting.In || !Unfitting.In ||
      M.Algebra.Logic.both(Fitting.Path, Unfitting.Path) != Never)
    return;
  const Activation *Chooser = Fitting.In;
  while (!isWithin(Unfitting.In, Chooser))
    Chooser = Chooser->Caller.In;
  // A function that made the block itself has no mode to be told.
  if (isWithin(Block.Origin.In, Chooser))
    return;
  Block.IsInspected = true;
  M.tell(&Listener::onDoubt, Block);
}

} // namespace cudatidy::engine
