#include "analysis/KernelChecks.h"
#include "analysis/Definitions.h"
#include "llvm/Demangle/Demangle.h"

namespace cudatidy {

KernelChecks::KernelChecks(const engine::Program &Host,
                           const models::Table &UserRows, const Options &Opts,
                           const AnalysisCache *Cache) {
  for (const CheckDefinition *D : Definitions)
    if (D->JudgeFault && Opts.Checks.contains(D->Info.Name.str()))
      Enabled.push_back(D);
  if (Enabled.empty())
    return;
  std::vector<const ir::Module *> Modules, Context;
  bool Differs = false;
  for (const engine::Unit &U : Host.units()) {
    // Its functions are then not in view, and a call to one may do anything.
    if (U.M->TestsArch && U.M->DeviceSide.empty()) {
      Differs = true;
      continue;
    }
    Differs |= !U.M->DeviceSide.empty();
    (U.IsContext ? Context : Modules)
        .push_back(U.M->DeviceSide.empty() ? U.M : U.M->DeviceSide.data());
  }
  Searcher.emplace(
      Host, Differs ? Device.emplace(Modules, Context, UserRows) : Host, Cache);
}

void KernelChecks::listen(std::vector<engine::Listener *> &Listeners) {
  if (Searcher)
    Listeners.push_back(&*Searcher);
}

/// With its template arguments, which a replay of the launch needs.
static std::string instanceName(const engine::Routine &Kernel) {
  llvm::ItaniumPartialDemangler Demangler;
  std::string Symbol = Kernel.M->text(Kernel.F->Symbol).str();
  std::unique_ptr<char, void (*)(void *)> Name(
      Demangler.partialDemangle(Symbol.c_str())
          ? nullptr
          : Demangler.getFunctionName(nullptr, nullptr),
      std::free);
  return Name ? Name.get() : Kernel.M->text(Kernel.F->Name).str();
}

/// One barrier is missing for several arrays that are used side by side.
static bool isSameRace(const Finding &A, const Finding &B) {
  constexpr int Near = 3;
  auto AreNear = [](const Location &X, const Location &Y) {
    return X.File == Y.File && std::abs(int(X.Line) - int(Y.Line)) <= Near;
  };
  return A.Check == checks::KernelRace.Info.Name && B.Check == A.Check &&
         A.Function == B.Function && A.Shown == B.Shown && A.Replayed &&
         B.Replayed && A.Replayed->Memory != B.Replayed->Memory &&
         AreNear(A.Where, B.Where) &&
         AreNear(A.Notes.front().Where, B.Notes.front().Where);
}

static void add(Finding F, std::vector<Finding> &Findings) {
  auto Same = llvm::find_if(
      Findings, [&](const Finding &Known) { return isSameRace(Known, F); });
  if (Same == Findings.end())
    Findings.push_back(std::move(F));
  else
    // The last note is the advice.
    Same->Notes.insert(Same->Notes.end() - 1,
                       {{F.Where, "likewise, " + F.Message}, F.Notes.front()});
}

void KernelChecks::addTo(Analysis &Result) {
  if (!Searcher)
    return;
  std::vector<kernel::Verdict> Verdicts = Searcher->finish();
  // Of those with one cause, show the surest, then the one that says most, then
  // the one that fails today.
  std::multimap<std::array<bool, 3>, const kernel::Verdict *> Ranked;
  for (const kernel::Verdict &V : Verdicts)
    Ranked.insert(
        {{V.NeedsUnseenCaller, V.Kind != kernel::FaultKind::UnfinishedCopy,
          V.distance() == kernel::Distance::SameWarp},
         &V});
  std::set<std::pair<std::string, std::string>> Causes;
  std::set<Location> Places, RefusedLaunches;
  for (const Finding &F : Result.Findings) {
    if (F.Shown == Severity::Warning)
      Places.insert(F.Where);
    if (F.Check == checks::LaunchConfig.Info.Name)
      RefusedLaunches.insert(F.Where);
  }
  for (const kernel::Verdict *V : llvm::make_second_range(Ranked))
    for (const CheckDefinition *D : Enabled)
      if (std::optional<KernelFinding> F = D->JudgeFault(*V);
          F && !RefusedLaunches.contains(V->LaunchedAt.value_or(Location())) &&
          (F->Cause.empty() || Causes.emplace(F->Check, F->Cause).second) &&
          Places.insert(F->Where).second) {
        if (F->Replayed)
          F->Replayed->Kernel = instanceName(V->Kernel->kernel());
        add(*F, Result.Findings);
      }
  llvm::sort(Result.Findings);
  kernel::KernelCounts Counts = Searcher->counts();
  Result.Seen.Kernels = {Counts.Full, Counts.Part, Counts.Unchecked,
                         Counts.Steps};
}

} // namespace cudatidy
