#include "interpreter/Engine.h"
#include "interpreter/Interpreter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StableHashing.h"
#include <set>

namespace cudatidy::engine {

/// Each module has a copy of the inline functions in its headers; one is
/// enough.
static auto identityOf(const Routine &R) {
  return std::tuple(R.M->text(R.F->Symbol), R.M->text(R.F->Where.File),
                    R.F->Body.size());
}

/// A digest of what R does, in which no name or place has a part.
static uint64_t shapeOf(const Routine &R) {
  uint64_t Sum = 0;
  for (const ir::Instruction &I : R.F->Body)
    if (I.Op != ir::Opcode::Label && !ir::leadsToLabel(I.Op) &&
        I.Op != ir::Opcode::Not)
      Sum += llvm::stable_hash_combine(uint64_t(I.Op), I.OperandCount);
  return Sum;
}

/// The functions that a run may start in, callers first. What is followed
/// depends on what the earlier runs have spent, so their order must not be that
/// of the source.
static std::vector<const Routine *> candidatesOf(const Linked &All) {
  std::vector<unsigned> Depths = All.Effects.depths();
  std::vector<std::tuple<unsigned, uint64_t, unsigned>> Keys;
  for (const Routine &R : All.Code.routines())
    if (All.Effects.usesCuda(R) && All.Effects.reachesFocus(R))
      Keys.emplace_back(Depths[R.Index], shapeOf(R), R.Index);
  llvm::sort(Keys);
  std::vector<const Routine *> Sorted;
  Sorted.reserve(Keys.size());
  for (auto [Depth, Shape, Index] : Keys)
    Sorted.push_back(&All.Code.routines()[Index]);
  return Sorted;
}

Effort run(const Program &P, llvm::ArrayRef<Listener *> Listeners,
           bool KernelsAlone) {
  Linked All(P);
  Effort Spent;
  std::vector<const Routine *> Candidates = candidatesOf(All);
  llvm::DenseSet<std::tuple<llvm::StringRef, llvm::StringRef, size_t>> Covered;
  auto RunAll = [&](ir::FunctionKind Kind, auto IsEntry) {
    for (const Routine *R : Candidates) {
      if (R->F->Kind != Kind || !IsEntry(*R))
        continue;
      if (R != R->In->Main &&
          (!Covered.insert(identityOf(*R)).second || !All.Costs.admits(*R)))
        continue;
      Interpreter Runner(All, *R, Listeners);
      Runner.run();
      ++Spent.EntryPoints;
      Spent.Steps += Runner.steps();
    }
    for (const Routine *R : Candidates)
      if (R->F->Kind == ir::FunctionKind::Host && All.Costs.wasFollowed(*R))
        Covered.insert(identityOf(*R));
  };

  using enum ir::FunctionKind;
  RunAll(Host, [](const Routine &R) { return &R == R.In->Main; });
  RunAll(Host, [&](const Routine &R) {
    return !All.Effects.isCalled(R) && !All.Costs.wasFollowed(R);
  });
  // What no run has reached: callbacks, virtual functions, and calls that were
  // cut.
  RunAll(Host, [&](const Routine &R) { return !All.Costs.wasFollowed(R); });
  if (KernelsAlone)
    RunAll(Kernel, [](const Routine &) { return true; });

  for (const ForgottenMember &F : findForgottenMembers(P, All.PointsTo.flows()))
    for (Listener *L : Listeners)
      L->onForgottenMember(F);

  std::set<std::string> GivenUp;
  for (const Routine &R : P.routines())
    if (All.Costs.isGivenUp(R))
      GivenUp.insert(R.M->text(R.F->Name).str());
  Spent.GivenUp.assign(GivenUp.begin(), GivenUp.end());
  return Spent;
}

} // namespace cudatidy::engine
