#include "prove/KernelProof.h"
#include "verify/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::prove {

static StringRef sanitizerToolFor(StringRef Check) {
  return StringSwitch<StringRef>(Check)
      .Case("cuda-kernel-race", "racecheck")
      .Cases({"cuda-divergent-barrier", "cuda-warp-mask"}, "synccheck")
      .Cases({"cuda-out-of-bounds", "cuda-misaligned-access"}, "memcheck")
      .Default("");
}

/// Whether one of the sanitizer's reports is the finding. A fault in a buffer
/// whose size the reproducer made up is not.
static bool isTheFinding(StringRef Report, const Suspect &S,
                         const Reproducer &R) {
  std::string Line = sys::path::filename(S.At.name()).str();
  StringRef Rest = Report.split(" in " + Line).second;
  if (Rest.empty() || isDigit(Rest.front()))
    return false;
  if (S.Check == "cuda-misaligned-access")
    return Report.contains("misaligned");
  if (S.Check != "cuda-out-of-bounds" || !Report.contains("__global__"))
    return true;
  // Sizes are printed with commas between thousands.
  std::string Nearest = Report.split("nearest allocation").second.str();
  std::erase(Nearest, ',');
  return R.ExactBytes && StringRef(Nearest).contains(
                             " of size " + utostr(*R.ExactBytes) + " bytes");
}

Expected<Proof> proveInKernel(const Suspect &S, const Reproducer &R,
                              const verify::Plan &How) {
  // The included file may call functions in others, and the replay needs none.
  std::vector<std::string> Flags = {"-std=c++17", "--extended-lambda",
                                    "--expt-relaxed-constexpr", "-lineinfo",
                                    "-Xlinker=--unresolved-symbols=ignore-all"};
  if (How.Gpu)
    Flags.push_back("-arch=" + How.Gpu->Architecture);
  append_range(Flags, How.Flags);
  std::string Program = How.Scratch + "/reproducer";
  if (Error E = How.Kit.compile(R.Text, Program, Flags))
    return createStringError(
        "the reproducer does not compile; see --nvcc-flag: " +
        toString(std::move(E)));
  if (!How.Gpu)
    return Proof{Proof::Compiled, "nothing was run"};
  std::string Tool = sanitizerToolFor(S.Check).str();
  if (Tool.empty())
    return createStringError(
        "compute-sanitizer has no tool that sees the faults of " + S.Check);
  Expected<std::string> Sanitizer = How.Kit.findSanitizer();
  if (!Sanitizer)
    return Sanitizer.takeError();

  // Without padding, an access past one buffer may land in the next.
  verify::Exit End =
      verify::runProcess({*Sanitizer, "--tool", Tool, "--show-backtrace",
                          "device", "--padding", "1048576", Program},
                         How.Limit);
  StringRef Output = End.Output;
  for (StringRef Report : split(Output, "========= \n"))
    if (isTheFinding(Report, S, R))
      return Proof{Proof::Confirmed,
                   Tool + " reports this line on the witness's launch",
                   Report.str()};
  if (End.How == verify::Exit::TimedOut)
    return Proof{Proof::NotConfirmed, "the reproducer was stopped at --timeout",
                 End.Output};
  if (!Output.contains("The kernel was launched."))
    return Proof{Proof::NotReached, "the launch failed", End.Output};
  if (Output.contains("========= Invalid "))
    return Proof{Proof::NotConfirmed,
                 "the kernel was stopped by a fault at another place",
                 End.Output};
  return Proof{Proof::NotConfirmed, Tool + " does not report this line",
               End.Output};
}

} // namespace cudatidy::prove
