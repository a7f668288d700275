#include "analysis/Analysis.h"
#include "analysis/Coverage.h"
#include "analysis/Definitions.h"
#include "analysis/KernelChecks.h"
#include "interpreter/Engine.h"
#include "lower/Lower.h"

namespace cudatidy {

ir::Module lowerTranslationUnit(clang::Sema &S, bool ProjectInPreamble,
                                llvm::ArrayRef<std::string> UserModels) {
  std::set<Finding> Found;
  auto OnCall = [&](const lower::SeenCall &Call) {
    for (const CheckDefinition *D : Definitions)
      if (std::optional<Finding> F =
              D->JudgeCall ? D->JudgeCall(Call) : std::nullopt)
        Found.insert(std::move(*F));
  };
  auto OnFunction = [&](const clang::FunctionDecl &Written) {
    for (const CheckDefinition *D : Definitions)
      if (D->JudgeFunction)
        for (Finding &F : D->JudgeFunction(Written))
          Found.insert(std::move(F));
  };
  ir::Module M =
      lower::lower(S, ProjectInPreamble, UserModels, {OnCall, OnFunction});
  M.Findings.assign(Found.begin(), Found.end());
  return M;
}

Analysis analyze(llvm::ArrayRef<const ir::Module *> Modules,
                 const Options &Opts,
                 llvm::ArrayRef<const ir::Module *> Context,
                 const AnalysisCache *Cache) {
  Reporter Out;
  for (const ir::Module *M : Modules)
    for (const Finding &F : M->Findings)
      if (Opts.Checks.contains(F.Check))
        Out.add(F);

  Target Gpu{Opts.ImplicitMapHost, Opts.PageableMemoryAccess,
             Opts.ConcurrentManagedAccess};
  auto IsOn = [&](const CheckDefinition &D) {
    return Opts.Checks.contains(D.Info.Name.str());
  };
  Coverage Counts;
  std::vector<std::unique_ptr<Check>> Checks;
  std::vector<engine::Listener *> Listeners = {&Out, &Counts};
  for (const CheckDefinition *D : Definitions)
    if (D->Create && IsOn(*D))
      Listeners.push_back(
          Checks.emplace_back(D->Create(D->Info, Out, Gpu)).get());

  // readOptions has reported any error in the rows.
  models::Table UserRows =
      llvm::expectedToOptional(
          models::Table::parse(Opts.LibraryRows, Opts.LibraryFunctions))
          .value_or(models::Table());
  engine::Program Linked(
      Modules, Context, UserRows,
      llvm::expectedToOptional(models::Annotations::parse(Opts.MemorySpaces))
          .value_or(models::Annotations()));
  KernelChecks Kernels(Linked, UserRows, Opts, Cache);
  Kernels.listen(Listeners);
  engine::Effort Spent =
      engine::run(Linked, Listeners, IsOn(checks::DivergentConstantAccess));

  Analysis Result{Out.take(),
                  {.EntryPoints = Spent.EntryPoints,
                   .Steps = Spent.Steps,
                   .GivenUp = std::move(Spent.GivenUp)}};
  Counts.addTo(Result.Seen);
  Kernels.addTo(Result);
  return Result;
}

} // namespace cudatidy
