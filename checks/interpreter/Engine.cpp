#include "interpreter/Engine.h"
#include "interpreter/Interpreter.h"
#include "llvm/ADT/DenseSet.h"
#include <set>

namespace cudatidy::engine {

/// Each module has a copy of the inline functions in its headers; one is
/// enough.
static auto identityOf(const Routine &R) {
  return std::tuple(R.M->text(R.F->Symbol), R.M->text(R.F->Where.File),
                    R.F->Body.size());
}

Effort run(const Program &P, llvm::ArrayRef<Listener *> Listeners,
           bool KernelsAlone) {
  Linked All(P);
  Effort Spent;
  llvm::DenseSet<std::tuple<llvm::StringRef, llvm::StringRef, size_t>> Covered;
  auto RunAll = [&](const auto &Routines, ir::FunctionKind Kind, auto IsEntry) {
    for (const Routine &R : Routines) {
      if (R.F->Kind != Kind || !All.Reaches.usesCuda(R) ||
          !All.Reaches.reachesFocus(R) || !IsEntry(R))
        continue;
      if (&R != R.In->Main &&
          (!Covered.insert(identityOf(R)).second || !All.Costs.admits(R)))
        continue;
      ++Spent.EntryPoints;
      Spent.Steps += Interpreter(All, R, Listeners).run();
    }
  };
  auto Forwards = llvm::make_range(P.routines().begin(), P.routines().end());
  auto CoverFollowed = [&] {
    for (const Routine &R : P.routines())
      if (R.F->Kind == ir::FunctionKind::Host && All.Costs.wasFollowed(R))
        Covered.insert(identityOf(R));
  };

  using enum ir::FunctionKind;
  RunAll(Forwards, Host, [](const Routine &R) { return &R == R.In->Main; });
  CoverFollowed();
  RunAll(Forwards, Host, [&](const Routine &R) {
    return !All.Reaches.isCalled(R) && !All.Costs.wasFollowed(R);
  });
  CoverFollowed();
  // What no run has reached: callbacks, virtual functions, and calls that were
  // cut.
  std::vector<unsigned> Order = All.Reaches.callersFirst();
  RunAll(llvm::map_range(Order,
                         [&](unsigned Index) -> const Routine & {
                           return P.routines()[Index];
                         }),
         Host, [&](const Routine &R) { return !All.Costs.wasFollowed(R); });
  if (KernelsAlone)
    RunAll(Forwards, Kernel, [](const Routine &) { return true; });

  std::set<std::string> GivenUp;
  for (const Routine &R : P.routines())
    if (All.Costs.isGivenUp(R))
      GivenUp.insert(R.M->text(R.F->Name).str());
  Spent.GivenUp.assign(GivenUp.begin(), GivenUp.end());
  return Spent;
}

} // namespace cudatidy::engine
