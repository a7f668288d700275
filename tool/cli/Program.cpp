#include "cli/Program.h"
#include "cli/SourceView.h"
#include "nvcc/FileKind.h"
#include "project/Torch.h"
#include "run/Lowering.h"

namespace cudatidy {

static void addFailures(const Unit &U, const Arguments &A, Program &P) {
  constexpr size_t MaxShown = 5;
  P.Incomplete.insert(U.file());
  P.Broken.insert(U.file());
  for (auto [Index, E] : llvm::enumerate(U.Result.Errors)) {
    P.Broken.insert(E.Where.File);
    if (Index >= MaxShown)
      continue;
    report::Failure F{E.Where, E.Message,
                      !(E.IsMissingHeader && A.AllowMissingHeaders)};
    if (F.Where.File.empty())
      F.Where.File = U.file();
    if (F.Where.File != U.file())
      F.Message += ", so '" + displayName(U.file()) + "' is not fully analysed";
    llvm::StringRef Advice = adviceForTorchHeader(
        llvm::StringRef(E.Message).ltrim('\'').split('\'').first);
    if (E.IsMissingHeader && !Advice.empty())
      F.Message += ("; " + Advice).str();
    else if (E.IsMissingHeader)
      F.Message += U.How.IsInDatabase
                       ? "; install or generate it, or add its folder with "
                         "'-- -I DIR'"
                       : "; add its folder with '-- -I DIR', or name a build "
                         "with '-p BUILD'";
    P.Failures.push_back(std::move(F));
  }
}

/// Lowers the plain files that call or are called by CUDA code, and then those
/// that call or are called by these.
static void addHostFiles(Selection &Chosen, std::vector<Unit> &Units,
                         Session &S, bool TakeAll) {
  std::vector<Unit> &Plain = Chosen.Plain;
  for (int Round = 0; Round < 2 && !Plain.empty(); ++Round) {
    SharedFunctions Shared(Units);
    if (Round == 0 && !TakeAll)
      for (const std::string &File : Chosen.otherCudaFiles())
        Shared.addDefinedIn(File);
    std::vector<Unit> Linked;
    for (Unit &U : std::exchange(Plain, {}))
      (TakeAll || Shared.areNamedIn(U.file()) ? Linked : Plain)
          .push_back(std::move(U));
    lowerUnits(Linked, S);
    for (Unit &U : Linked) {
      // A tree may hold code for other platforms, which no one asked about.
      if (U.IsListed || U.Result.Errors.empty())
        Units.push_back(std::move(U));
      else
        S.note(U.file() + " has no CUDA in it and does not parse: " +
               U.Result.Errors.front().Message);
    }
  }
}

static std::vector<Unit> lowerSelection(Selection &Chosen, Session &S,
                                        bool IsOnlyForIR) {
  std::vector<Unit> Units;
  auto LowerChosen = [&] {
    lowerUnits(Chosen.Units, S);
    llvm::move(Chosen.Units, std::back_inserter(Units));
    Chosen.Units.clear();
  };
  LowerChosen();
  Chosen.addUnread(Units);
  LowerChosen();
  addHostFiles(Chosen, Units, S, IsOnlyForIR);
  if (IsOnlyForIR || Units.empty())
    return Units;
  SharedFunctions Shared(Units);
  std::vector<Unit> Neighbours =
      Chosen.neighbours(Shared, Units.front().file());
  lowerUnits(Neighbours, S);
  for (Unit &U : Neighbours) {
    if (Shared.areCalledBy(U))
      U.Is = Role::Caller;
    // A file that was only guessed to belong may be of another program.
    if (U.IsListed ||
        (llvm::none_of(U.Result.Errors,
                       std::mem_fn(&ParseError::IsMissingHeader)) &&
         (U.Is == Role::Caller || !U.Result.HasMain)))
      Units.push_back(std::move(U));
  }
  return Units;
}

static void noteMissingSwitches(Selection &Chosen, Program &P) {
  llvm::StringSet<> Named;
  for (const Unit &U : P.Units) {
    std::string Macro = Chosen.missingSwitchOf(U);
    if (Macro.empty())
      continue;
    if (!U.How.Clang.IsCuda)
      P.ForCpu.insert(U.file());
    if (U.isReported() && Named.insert(Macro).second)
      P.Failures.push_back(
          {{},
           ("'" + llvm::Twine(displayName(U.file())) + "' tests " + Macro +
            ", which is not defined; if your build defines it, add '-- -D" +
            Macro + "'")
               .str(),
           /*FailsRun=*/false});
  }
}

static bool isReadByOthers(const Unit &Header, llvm::ArrayRef<Unit> Units) {
  return llvm::any_of(Units, [&](const Unit &U) {
    return U.file() != Header.file() &&
           llvm::is_contained(U.Result.Files, Header.file());
  });
}

llvm::Expected<Program> lowerSources(const Arguments &A, Configuration &Config,
                                     Session &S) {
  llvm::Expected<Selection> Chosen = Selection::make(A, Config, S);
  if (!Chosen)
    return Chosen.takeError();
  std::vector<Unit> Units =
      lowerSelection(*Chosen, S, A.DumpIR || !A.EmitIR.empty());

  Program P;
  P.Failures = std::move(Chosen->Failures);
  P.Excluded = std::move(Chosen->Excluded);
  P.WithoutCuda = Chosen->Plain.size() + Chosen->PlainHeaders;
  P.Subjects.insert_range(Chosen->Headers);
  llvm::StringSet<> Scope = P.Subjects;
  bool HasBystanders = false;
  for (const Unit &U : Units) {
    bool HasErrors = !U.Result.Errors.empty();
    // Such a header needs what comes before it in the file that includes it.
    if (HasErrors && !U.How.Includer.empty()) {
      if (!isReadByOthers(U, Units))
        P.Failures.push_back(
            {{U.file()},
             "not analysed: no file includes it with these flags, and it does "
             "not parse alone: " +
                 U.Result.Errors.front().Message,
             /*FailsRun=*/!isHeader(U.file())});
      continue;
    }
    if (HasErrors && U.isReported())
      addFailures(U, A, P);
    if (U.Result.IR.empty())
      continue;
    if (U.Is == Role::Subject) {
      P.Subjects.insert(U.file());
      Scope.insert_range(U.Result.Files);
    }
    HasBystanders |= U.Is != Role::Subject;
    P.Units.push_back(U);
  }
  for (const report::Failure &F : P.Failures)
    if (!F.Where.Line)
      P.Incomplete.insert(F.Where.File);
  noteMissingSwitches(*Chosen, P);
  if (HasBystanders)
    P.Scope = std::move(Scope);
  return P;
}

} // namespace cudatidy
