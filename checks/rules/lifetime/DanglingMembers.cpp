#include "lifetime/DanglingMembers.h"

namespace cudatidy {

using namespace engine;

void DanglingMembers::noteRelease(RegionId Block, Site At) {
  if (auto It = Unused.find(Block);
      It != Unused.end() && Freed.size() < limits::PendingWork) {
    Freed.emplace_back(It->second).FreedAt = At;
    Unused.erase(It);
  }
}

static bool isWithin(Site At, const Activation *Call) {
  while (At && At.In != Call)
    At = At.In->Caller;
  return bool(At);
}

static bool isHeld(RegionId Block, ProgramPoint &Now) {
  Value Address = Now.region(Block).Address;
  bool IsHeld = false;
  Now.get<Memory>().forEach([&](RegionId, const Object &O) {
    if (O.Freed.is(0))
      for (const Cell &C : O.Bytes.cells())
        if (const Symbol *S = Now.values().loneSymbol(C.Holds))
          IsHeld |=
              C.Holds == Address || (S->Kind == Symbol::Choice &&
                                     (S->A == Address || S->B == Address));
  });
  return IsHeld;
}

std::vector<DanglingMembers::Dangling>
DanglingMembers::leftBy(const Return &R, ProgramPoint &Now) {
  std::vector<Dangling> Found;
  std::erase_if(Freed, [&](const Dangling &D) {
    if (D.Block < R.FirstRegion || !isWithin(D.At, R.From) ||
        !isWithin(D.FreedAt, R.From))
      return false;
    const Object *O = Now.get<Memory>().find(D.Block);
    // A reader in the same function may be no more than the release.
    bool IsReadElsewhere =
        llvm::any_of(D.Member->Readers, [&](const Routine *Reader) {
          return Reader != R.From->Code;
        });
    // A release in a callee may be the object's own way to end.
    bool IsFinal = D.FreedAt.inUserCode().In != R.From ||
                   R.From->Code == R.From->Code->In->Main;
    if (!IsFinal && O && O->Freed.is(1) && IsReadElsewhere &&
        isHeld(D.Block, Now))
      Found.push_back(D);
    return true;
  });
  return Found;
}

} // namespace cudatidy
