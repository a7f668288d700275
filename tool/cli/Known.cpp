#include "cli/Known.h"
#include "cli/IRFiles.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {

using report::Baseline;

llvm::Expected<KnownFindings> KnownFindings::open(const Arguments &A) {
  if (A.PruneBaseline && (A.Baseline.empty() || !A.WriteBaseline.empty()))
    return llvm::createStringError(
        "--prune-baseline needs --baseline=FILE, and no --write-baseline");
  if (!A.Since.empty() &&
      (!A.WriteBaseline.empty() || llvm::any_of(A.Inputs, isIRFile)))
    return llvm::createStringError(
        "--since cannot be used with --write-baseline or with IR files");
  KnownFindings Known(A);
  if (!A.Baseline.empty() && A.WriteBaseline.empty())
    if (llvm::Error E = Baseline::read(A.Baseline).moveInto(Known.Accepted))
      return E;
  if (!A.Since.empty())
    if (llvm::Error E = openRevision(A).moveInto(Known.Then))
      return E;
  return Known;
}

/// The entries that this run would have matched if they still held.
static Baseline staleEntries(const Baseline &Accepted,
                             llvm::ArrayRef<Finding> Findings, const Program &P,
                             Configuration &Config, report::Sources &Files) {
  llvm::StringSet<> Covered;
  for (const Unit &U : P.Units)
    if (U.Is == Role::Subject) {
      Covered.insert(U.file());
      Covered.insert_range(U.Result.Files);
    }
  return Accepted.unmatched(
      Findings, Files, [&](llvm::StringRef File, const std::string &Check) {
        return !llvm::sys::fs::exists(File) ||
               (Covered.contains(File) && !P.Broken.contains(File) &&
                !P.Incomplete.contains(File) && !P.Excluded.matches(File) &&
                Config.of(File).Analysis.Checks.contains(Check));
      });
}

llvm::Error KnownFindings::remove(std::vector<Finding> &Findings, Program &P,
                                  Configuration &Config, Session &S,
                                  report::Sources &Files, Tally &T) const {
  if (!A->WriteBaseline.empty()) {
    T.Accepted = Findings.size();
    return Baseline::of(std::exchange(Findings, {}), A->WriteBaseline, Files)
        .write();
  }
  if (Accepted) {
    Baseline Stale = staleEntries(*Accepted, Findings, P, Config, Files);
    T.Accepted = Accepted->removeAccepted(Findings, Files);
    // A finding may need a file that failed, wherever it lies itself.
    bool Prunes = A->PruneBaseline && P.Incomplete.empty();
    (Prunes ? T.Pruned : T.Stale) = Stale.size();
    if (A->PruneBaseline && !Prunes)
      P.Failures.push_back(
          {{}, "the baseline is not pruned, as some files were not analysed"});
    if (T.Pruned)
      if (llvm::Error E = Accepted->without(Stale).write())
        return E;
  }
  if (Then && !Findings.empty()) {
    llvm::Expected<Past> Old =
        analyzePast(*Then, P, *A, Config, S, Files.root());
    if (!Old)
      return Old.takeError();
    // Else one old finding would excuse two of today's.
    if (Accepted)
      Accepted->removeAccepted(Old->Findings, Old->Files);
    T.Old = Baseline::of(Old->Findings, Files.root() + "/", Old->Files)
                .removeAccepted(Findings, Files);
  }
  return llvm::Error::success();
}

} // namespace cudatidy
