#include "prove/Command.h"
#include "prove/HostProof.h"
#include "prove/KernelProof.h"
#include "verify/Files.h"
#include "verify/Process.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy::prove {

cl::OptionCategory &options() {
  static cl::OptionCategory Category("Options for a finding in your own code");
  return Category;
}

static cl::opt<std::string>
    Wanted("finding", cl::value_desc("FILE:LINE"),
           cl::desc("The finding to prove, or its fingerprint"),
           cl::cat(options()));
static cl::opt<std::string>
    Findings("from", cl::value_desc("FILE"),
             cl::desc("The output of cuda-tidy --format=json"),
             cl::cat(options()));
static cl::opt<std::string>
    Root("source-root", cl::value_desc("DIR"),
         cl::desc("Where the report's paths start on this machine"),
         cl::cat(options()));
static cl::opt<std::string>
    Kept("reproducer", cl::value_desc("FILE"),
         cl::desc("Keep the reproducer of a finding in a kernel"),
         cl::cat(options()));

bool isAskedFor() { return !Wanted.empty() || !Findings.empty(); }

static Error keep(const Reproducer &Program) {
  std::string Old = expectedToOptional(verify::readFile(Kept)).value_or("");
  if (sys::fs::exists(Kept) && !StringRef(Old).starts_with(ReproducerBanner))
    return createStringError("--reproducer will not overwrite '" + Kept +
                             "': it is not a reproducer");
  return verify::writeFile(Kept, Program.Text);
}

static Expected<Proof> prove(const Suspect &S, const Request &R) {
  if (!S.Replayed)
    return proveOnHost(S, R.Command, R.Scratch, R.Limit);
  Expected<Reproducer> Program = writeReproducer(S, *S.Replayed);
  if (!Program)
    return Program.takeError();
  if (!Kept.empty())
    if (Error E = keep(*Program))
      return E;
  Expected<verify::Plan> How = R.MakePlan();
  if (!How)
    return How.takeError();
  return proveInKernel(S, *Program, *How);
}

static void printLastLines(StringRef Output) {
  constexpr size_t Shown = 20;
  SmallVector<StringRef> Lines;
  Output.split(Lines, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (StringRef Line : ArrayRef(Lines).take_back(Shown))
    outs() << "  | " << Line << '\n';
}

Expected<bool> proveFinding(const Request &R) {
  if (Wanted.empty() || Findings.empty())
    return createStringError("--finding and --from go together");
  Expected<Suspect> S = readSuspect(Findings, Wanted, Root);
  if (!S)
    return S.takeError();
  if (R.RunsNothing && !S->Replayed)
    return createStringError("--compile-only is for a finding in a kernel");
  Expected<Proof> Result = prove(*S, R);
  if (!Result)
    return Result.takeError();
  if (verify::caughtInterrupt())
    return false;
  constexpr StringLiteral Names[] = {"confirmed", "not confirmed",
                                     "not reached", "compiled"};
  printLastLines(Result->Output);
  outs() << S->At.name() << ": " << Names[Result->Is] << " (" << Result->Detail
         << ") [" << S->Check << "]\n";
  return Result->Is == Proof::Confirmed || Result->Is == Proof::Compiled;
}

} // namespace cudatidy::prove
