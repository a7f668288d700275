#include "interpreter/ModeTests.h"

namespace cudatidy::engine {

void ModeTests::enterCall() {
  Call &Entered = Calls.emplace_back();
  Entered.EntryPath = M.state().Path;
  Entered.FirstRegion = M.regions().size();
}

ModeTests::Call *ModeTests::receiverOf(RegionId Block) {
  const Region &R = M.region(Block);
  auto First = R.Preexists || R.IsSummary
                   ? Calls.begin()
                   : llvm::partition_point(Calls, [&](const Call &C) {
                       return C.FirstRegion <= Block;
                     });
  return First == Calls.end() ? nullptr : &*First;
}

void ModeTests::noteDroppedTests(bool OfAllCalls) {
  for (Call &C : Calls)
    C.HasDroppedTests |= OfAllCalls || &C == &Calls.back();
}

bool ModeTests::mayHaveLostMode(RegionId Block) {
  // What a slot holds is the same in every mode.
  if (M.region(Block).Preexists)
    return false;
  const Call *Receiver = receiverOf(Block);
  bool IsWithin = false;
  return llvm::any_of(Calls, [&](const Call &C) {
    IsWithin |= &C == Receiver;
    return IsWithin && C.HasDroppedTests && &C != &Calls.back();
  });
}

bool ModeTests::note(Use U) {
  Condition Path = M.state().Path;
  if (!U.Block || U.As == Side::Either ||
      (U.Kind != Space::Device && !models::isPageable(U.Kind)))
    return false;
  bool IsWrong = (U.As == Side::Device) != (U.Kind == Space::Device);
  if (IsWrong && mayHaveLostMode(U.Block))
    return true;
  Call *Receiver = Path == Always ? nullptr : receiverOf(U.Block);
  if (!Receiver || Path == Receiver->EntryPath)
    return false;
  if (IsWrong)
    return true;
  llvm::SmallVector<Condition, 2> &Paths =
      (U.IsSupposed ? Receiver->Supposed : Receiver->Fitting)[U.Block];
  if (!llvm::is_contained(Paths, Path)) {
    if (Paths.size() == limits::FittingUses)
      Paths.erase(Paths.begin() + Paths.size() / 2);
    Paths.push_back(Path);
  }
  return false;
}

void ModeTests::noteHandedOn(llvm::ArrayRef<Value> Arguments) {
  for (Value V : Arguments)
    M.regions().forEachTarget(V, [&](RegionId Id) {
      Space Kind = M.region(Id).Kind;
      note({Id, Kind, Kind == Space::Device ? Side::Device : Side::Host,
            /*IsSupposed=*/true});
    });
}

void ModeTests::hold(RegionId Block, std::function<void()> Tell) {
  if (!M.isMuted() && !M.object(Block).GoesByMode && !mayHaveLostMode(Block))
    receiverOf(Block)->Doubtful.push_back(
        {Block, M.state(), M.loopTests(), std::move(Tell)});
}

/// One arm uses the block on its own side, and the arm of H never does.
bool ModeTests::isOtherArm(const Call &C, const Held &H) {
  auto Sure = C.Fitting.lookup(H.Block), Supposed = C.Supposed.lookup(H.Block);
  Conditions &Logic = M.logic();
  Condition Mine = H.Then.Path;
  return llvm::any_of(llvm::concat<Condition>(Sure, Supposed),
                      [&](Condition Theirs) {
                        return Logic.both(Theirs, Mine) == Never &&
                               llvm::none_of(Sure, [&](Condition Also) {
                                 return Logic.implies(Mine, Also) &&
                                        Logic.both(Also, Theirs) == Never;
                               });
                      });
}

void ModeTests::leaveCall() {
  for (Held &H : Calls.back().Doubtful) {
    if (!isOtherArm(Calls.back(), H)) {
      llvm::SaveAndRestore Back(M.state(), std::move(H.Then));
      Condition Outside = M.loopTests();
      M.setLoopTests(H.LoopTests);
      H.Tell();
      M.setLoopTests(Outside);
    } else if (!M.state().isDead()) {
      M.edit(H.Block).GoesByMode = true;
    }
  }
  Calls.pop_back();
}

} // namespace cudatidy::engine
