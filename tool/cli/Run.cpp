#include "cli/Run.h"
#include "analysis/Catalog.h"
#include "cli/Coverage.h"
#include "cli/Findings.h"
#include "cli/Fixes.h"
#include "cli/IRFiles.h"
#include "cli/Known.h"
#include "cli/Outputs.h"
#include "cli/Summary.h"
#include "files/Paths.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

namespace cudatidy {

using Clock = std::chrono::system_clock;

static Store openCache(const Arguments &A) {
  llvm::SmallString<256> Folder(A.CacheFolder);
  if (Folder.empty())
    Folder = llvm::sys::Process::GetEnv("CUDA_TIDY_CACHE_DIR").value_or("");
  if (Folder.empty() && llvm::sys::path::cache_directory(Folder))
    Folder += "/cuda-tidy";
  // Any other build of the tool may read a file differently.
  auto Self =
      llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(
          llvm::sys::fs::getMainExecutable("", nullptr)));
  if (A.NoCache || Folder.empty() || !Self)
    return {};
  return {absolutePath(Folder),
          llvm::toHex(llvm::object::getBuildID(Self->getBinary()))};
}

static bool failsRun(const Program &P) {
  return llvm::any_of(P.Failures, std::mem_fn(&report::Failure::FailsRun));
}

static std::vector<report::Rule> rulesOf(const Program &P,
                                         Configuration &Config) {
  std::set<const Settings *> InUse;
  for (const Unit &U : P.Units) {
    if (U.Is == Role::Context)
      continue;
    InUse.insert(&Config.of(U.file()));
    for (const std::string &Header : U.Result.Files)
      InUse.insert(&Config.of(Header));
  }
  std::vector<report::Rule> Rules;
  for (const CheckInfo *Check : allChecks())
    if (llvm::any_of(InUse, [&](const Settings *Folder) {
          return Folder->Analysis.Checks.contains(Check->Name.str());
        }))
      Rules.push_back(
          {Check->Name, Check->Summary,
           Check->Kind == Level::Bug ? Severity::Warning : Severity::Remark});
  return Rules;
}

static void print(const report::Report &R, Format Output, SourceView &View,
                  report::Sources &Files) {
  switch (Output) {
  case Format::Text:
    for (const Finding &F : R.Findings)
      View.print(F, R.IsError(F), llvm::outs());
    break;
  case Format::Sarif:
    report::printSarif(R, Files, llvm::outs());
    break;
  case Format::Json:
    report::printJson(R, Files, llvm::outs());
    break;
  case Format::Github:
    report::printGithub(R, Files, llvm::outs());
    break;
  case Format::Markdown:
    report::printMarkdown(R, Files, llvm::outs());
    break;
  case Format::Html:
    report::printHtml(R, Files, llvm::outs());
    break;
  }
  llvm::outs().flush();
}

static void printFailures(const Program &P, SourceView &View) {
  std::set<std::pair<Location, std::string>> Printed;
  for (const report::Failure &F : P.Failures)
    if (Printed.emplace(F.Where, F.Message).second)
      View.print(F, llvm::errs());
}

llvm::Expected<ExitCode> run(const Arguments &A) {
  Clock::time_point Start = Clock::now();
  if (llvm::Error E = checkOutputs(A))
    return E;
  llvm::Expected<KnownFindings> Known = KnownFindings::open(A);
  if (!Known)
    return Known.takeError();
  Session S{openCache(A)};
  S.Jobs = llvm::hardware_concurrency(A.Jobs).compute_thread_count();
  S.Limits = {A.MaxMegabytes, A.MaxSeconds};
  S.Verbose = A.Verbose;
  S.ShowProgress = llvm::errs().is_displayed() && !A.Verbose;
  llvm::scope_exit Prune([&] {
    // A limit of 0 would mean none.
    if (S.Count.Parsed || S.Count.EngineRuns)
      S.Cache.prune(std::max<uint64_t>(uint64_t(A.CacheMegabytes) << 20, 1));
  });

  Configuration Config(A.Checks, A.WarningsAsErrors);
  llvm::Expected<Program> P = llvm::any_of(A.Inputs, isIRFile)
                                  ? readIRFiles(A)
                                  : lowerSources(A, Config, S);
  if (!P)
    return P.takeError();
  SourceView View;
  if (A.DumpIR || !A.EmitIR.empty()) {
    printFailures(*P, View);
    if (llvm::Error E = A.DumpIR       ? dumpIR(*P, llvm::outs())
                        : failsRun(*P) ? llvm::Error::success()
                                       : emitIR(*P, A))
      return E;
    return failsRun(*P) ? NotAnalysed : Clean;
  }

  Clock::time_point Lowered = Clock::now();
  report::Report R{CUDA_TIDY_VERSION, rulesOf(*P, Config)};
  auto [Findings, Seen] = findBugs(*P, Config, View, S);
  if (llvm::Error E = Config.firstFault())
    return E;
  if (R.Rules.empty() && llvm::any_of(P->Units, [](const Unit &U) {
        return U.Is != Role::Context;
      }))
    return llvm::createStringError(
        "no check is on; see --checks, and Checks in .clang-tidy");
  Tally T;
  T.LoweringSeconds = std::chrono::duration<double>(Lowered - Start).count();
  T.AnalysisSeconds =
      std::chrono::duration<double>(Clock::now() - Lowered).count();

  report::Sources Files(A.SourceRoot.empty() ? "" : realPath(A.SourceRoot));
  if (llvm::Error E = Known->remove(Findings, *P, Config, S, Files, T))
    return E;
  R.Findings = Findings;
  R.Failures = P->Failures;
  R.AnalysedSome = !P->Units.empty();
  R.IsError = [&](const Finding &F) {
    return Config.of(F.Where.File).AsErrors.contains(F.Check);
  };
  for (const Finding &F : Findings)
    ++(F.Shown == Severity::Warning || R.IsError(F) ? T.Warnings : T.Remarks);
  R.Summary = summaryOf(*P, Seen, T);
  if (A.Coverage)
    R.Coverage = describeCoverage(Seen, Files);
  // A place is shown with its line, which must be read before it is edited.
  if (!A.Diff)
    print(R, A.Output, View, Files);
  if (A.Coverage && A.Output != Format::Json) {
    printCoverage(Seen, A.Output == Format::Text ? llvm::outs() : llvm::errs());
    llvm::outs().flush();
  }
  for (const std::string &Warning : Config.warnings())
    P->Failures.push_back({{}, Warning, /*FailsRun=*/false});
  if (P->Units.empty() && P->Incomplete.empty())
    P->Failures.push_back({{},
                           "no CUDA code was found, so nothing was checked",
                           /*FailsRun=*/false});
  if (A.Fix || A.Diff) {
    Fixer Fixes(*P, Config, S, Start);
    Fixes.choose(Findings);
    if (A.Diff)
      Fixes.printDiff(llvm::outs());
    else
      Fixes.write();
    llvm::outs().flush();
    llvm::append_range(P->Failures, Fixes.reasons());
    (A.Diff ? T.Fixable : T.Fixed) = Fixes.fixedCount();
  }
  printFailures(*P, View);
  if (A.Stats)
    printStats(S, Seen, T, llvm::errs());
  llvm::errs() << "cuda-tidy: " << summaryOf(*P, Seen, T) << '\n';
  return failsRun(*P) ? NotAnalysed : T.Warnings ? Warnings : Clean;
}

} // namespace cudatidy
