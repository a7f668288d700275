#include "cli/Summary.h"
#include "llvm/Support/Format.h"
#include <sys/resource.h>

namespace cudatidy {

static std::string count(size_t Number, const char *One, const char *Many) {
  return std::to_string(Number) + " " + (Number == 1 ? One : Many);
}

std::string summaryOf(const Program &P, const Statistics &Seen,
                      const Tally &T) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::StringSet<> Files = P.Incomplete;
  for (const Unit &U : P.Units)
    if (U.isReported())
      Files.insert(U.file());
  OS << count(T.Warnings, "warning", "warnings");
  if (T.Remarks)
    OS << " and " << count(T.Remarks, "remark", "remarks");
  OS << " in " << count(Files.size(), "file", "files") << "; "
     << count(Seen.Launches, "launch", "launches") << " and "
     << count(Seen.Copies, "copy", "copies") << " seen";
  if (Seen.Pointers)
    OS << ", memory known for " << 100ULL * Seen.KnownPointers / Seen.Pointers
       << "% of their pointers";
  if (const Statistics::KernelCounts &K = Seen.Kernels;
      K.Full + K.Part + K.Unchecked) {
    OS << "; " << count(K.Full, "kernel", "kernels") << " checked";
    if (K.Part)
      OS << ", " << K.Part << " in part";
    if (K.Unchecked)
      OS << ", " << K.Unchecked << " not at all";
  }
  if (T.Accepted)
    OS << "; " << T.Accepted << " in the baseline";
  if (T.Stale)
    OS << "; " << count(T.Stale, "stale entry", "stale entries")
       << " in the baseline (see --prune-baseline)";
  if (T.Pruned)
    OS << "; " << count(T.Pruned, "stale entry", "stale entries") << " pruned";
  if (T.Old)
    OS << "; " << count(T.Old, "older finding", "older findings")
       << " not shown";
  if (T.Fixed)
    OS << "; " << *T.Fixed << " fixed";
  if (T.Fixable)
    OS << "; " << *T.Fixable << " would be fixed";
  if (P.WithoutCuda)
    OS << "; " << count(P.WithoutCuda, "file", "files")
       << " without CUDA passed over";
  if (!P.Incomplete.empty())
    OS << "; " << count(P.Incomplete.size(), "file", "files")
       << " not fully analysed";
  return Text;
}

void printStats(const Session &S, const Statistics &Seen, const Tally &T,
                llvm::raw_ostream &OS) {
  rusage Workers;
  getrusage(RUSAGE_CHILDREN, &Workers);
  OS << "files: " << S.Count.Parsed << " parsed, " << S.Count.Reused
     << " from the cache\n"
     << "precompiled headers: " << S.Count.HeadersBuilt << " built, "
     << S.Count.HeadersReused << " from the cache\n"
     << "analyses: " << S.Count.EngineRuns << " run, " << S.Count.EngineReused
     << " from the cache; " << Seen.EntryPoints << " entry points, "
     << Seen.Steps << " steps\n"
     << "kernels: " << Seen.Kernels.Full << " checked in full, "
     << Seen.Kernels.Part << " in part, " << Seen.Kernels.Unchecked
     << " not at all; " << Seen.Kernels.Steps << " steps\n"
     << llvm::format("time: %.3f s to parse and lower, %.3f s to analyse\n",
                     T.LoweringSeconds, T.AnalysisSeconds)
     << "memory: " << Workers.ru_maxrss / 1024 << " MB in the largest worker\n"
     << "given up: " << count(Seen.GivenUp.size(), "function", "functions")
     << '\n';
  for (const std::string &Function : Seen.GivenUp)
    OS << "  " << Function << '\n';
}

} // namespace cudatidy
