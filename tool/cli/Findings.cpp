#include "cli/Findings.h"
#include "analysis/Catalog.h"
#include "files/Paths.h"
#include "run/Engine.h"

namespace cudatidy {

static void absorb(Analysis &Whole, Analysis Part) {
  llvm::append_range(Whole.Findings, Part.Findings);
  Statistics &Seen = Whole.Seen;
  Seen.Launches += Part.Seen.Launches;
  Seen.Copies += Part.Seen.Copies;
  Seen.Pointers += Part.Seen.Pointers;
  Seen.KnownPointers += Part.Seen.KnownPointers;
  Seen.EntryPoints += Part.Seen.EntryPoints;
  Seen.Steps += Part.Seen.Steps;
  Seen.Kernels.Full += Part.Seen.Kernels.Full;
  Seen.Kernels.Part += Part.Seen.Kernels.Part;
  Seen.Kernels.Unchecked += Part.Seen.Kernels.Unchecked;
  Seen.Kernels.Steps += Part.Seen.Kernels.Steps;
  llvm::append_range(Seen.GivenUp, Part.Seen.GivenUp);
  llvm::append_range(Seen.BlindSpots, Part.Seen.BlindSpots);
}

/// Where the whole program cannot be analysed, each file is tried by itself,
/// and then those that passed together.
static Analysis analyzeWith(const Options &Opts, Program &P, Session &S) {
  std::vector<SavedModule> Modules;
  Modules.reserve(P.Units.size());
  for (const Unit &U : P.Units)
    Modules.push_back(
        {U.file(), U.Result.IR, U.How.Output, U.Is == Role::Context});
  llvm::Expected<Analysis> Whole = runEngine(Modules, P.Root, Opts, S);
  if (Whole)
    return std::move(*Whole);
  std::string Cause = toString(Whole.takeError());
  auto Fail = [&](llvm::StringRef File, const std::string &Why) {
    P.Failures.push_back({{File.str()}, "the analysis " + Why});
    P.Incomplete.insert(File);
  };
  Analysis Apart;
  if (Modules.size() == 1) {
    Fail(Modules.front().Name, Cause);
    return Apart;
  }
  std::vector<SavedModule> Sound;
  for (const SavedModule &M : Modules) {
    if (llvm::Expected<Analysis> Part = runEngine(M, P.Root, Opts, S)) {
      absorb(Apart, std::move(*Part));
      Sound.push_back(M);
    } else {
      Fail(M.Name, toString(Part.takeError()));
    }
  }
  if (Sound.size() < Modules.size())
    if (auto Rest = llvm::expectedToOptional(runEngine(Sound, P.Root, Opts, S)))
      return std::move(*Rest);
  P.Failures.push_back({{}, "the analysis across files " + Cause});
  return Apart;
}

/// A header may have been included by several names.
static void resolveLinks(Finding &F) {
  F.Where.File = realPath(F.Where.File);
  for (Note &N : F.Notes)
    N.Where.File = realPath(N.Where.File);
  for (Edit &E : F.Fix)
    E.Where.File = realPath(E.Where.File);
}

Analysis findAllBugs(Program &P, Configuration &Config, Session &S) {
  std::vector<const Options *> Distinct;
  auto Need = [&](llvm::StringRef File) {
    const Options &Opts = Config.of(File).Analysis;
    if (!Opts.Checks.empty() &&
        llvm::none_of(Distinct, [&](const Options *O) { return *O == Opts; }))
      Distinct.push_back(&Opts);
  };
  for (const Unit &U : P.Units) {
    if (U.Is == Role::Context)
      continue;
    Need(U.file());
    llvm::for_each(U.Result.Files, Need);
  }

  Analysis Result;
  // The list grows when a finding lies in a folder with other options.
  for (size_t I = 0; I < Distinct.size(); ++I) {
    Analysis Part = analyzeWith(*Distinct[I], P, S);
    if (I == 0)
      Result.Seen = std::move(Part.Seen);
    for (Finding &F : Part.Findings) {
      resolveLinks(F);
      Need(F.Where.File);
      if (Config.of(F.Where.File).Analysis == *Distinct[I])
        Result.Findings.push_back(std::move(F));
    }
  }
  return Result;
}

void sortFindings(std::vector<Finding> &Findings) {
  llvm::sort(Findings);
  Findings.erase(llvm::unique(Findings,
                              [](const Finding &A, const Finding &B) {
                                return A.Where == B.Where &&
                                       A.Check == B.Check &&
                                       A.Message == B.Message;
                              }),
                 Findings.end());
}

static bool hasPlaceIn(const Finding &F, const llvm::StringSet<> &Files) {
  return Files.contains(F.Where.File) ||
         llvm::any_of(F.Notes, [&](const Note &N) {
           return Files.contains(N.Where.File);
         });
}

static bool restsOnAbsence(const Finding &F) {
  return llvm::any_of(allChecks(), [&](const CheckInfo *Check) {
    return Check->RestsOnAbsence && Check->Name == F.Check;
  });
}

Analysis findBugs(Program &P, Configuration &Config, SourceView &View,
                  Session &S) {
  llvm::StringSet<> Sources;
  for (const Unit &U : P.Units)
    if (U.Is != Role::Context)
      Sources.insert(U.file());
  llvm::StringSet<> ForGpu;
  for (const Unit &U : P.Units)
    if (U.How.Clang.IsCuda)
      ForGpu.insert(U.file());
  Analysis Result = findAllBugs(P, Config, S);
  std::erase_if(Result.Findings, [&](const Finding &F) {
    const std::string &File = F.Where.File;
    bool IsAskedFor =
        !P.Scope || P.Scope->contains(File) || hasPlaceIn(F, P.Subjects);
    // No build links the two, so what they do together shows nothing.
    bool MixesBuilds = hasPlaceIn(F, P.ForCpu) && hasPlaceIn(F, ForGpu);
    return !IsAskedFor || MixesBuilds ||
           (restsOnAbsence(F) && hasPlaceIn(F, P.Broken)) ||
           P.Excluded.matches(File) ||
           !(hasPlaceIn(F, Sources) || Config.of(File).showsHeader(File)) ||
           View.isSuppressed(F, P.Failures);
  });
  sortFindings(Result.Findings);
  return Result;
}

} // namespace cudatidy
