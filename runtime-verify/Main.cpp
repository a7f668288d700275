// cuda-tidy-verify: shows on a GPU that a diagnosed bug really occurs.

#include "prove/Command.h"
#include "verify/Files.h"
#include "verify/Harness.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace llvm;
using namespace cudatidy::verify;

static cl::OptionCategory Ours("Options");
static cl::list<std::string>
    Paths(cl::Positional, cl::desc("FOLDER... | -- COMMAND..."), cl::cat(Ours));
static cl::opt<unsigned> Runs("runs", cl::init(5), cl::value_desc("N"),
                              cl::desc("Runs of each program (default 5)"),
                              cl::cat(Ours));
static cl::opt<unsigned>
    Timeout("timeout", cl::init(30), cl::value_desc("SECONDS"),
            cl::desc("Limit for one run (default 30; 1800 for COMMAND)"),
            cl::cat(Ours));
static cl::opt<unsigned>
    Jobs("j", cl::Prefix, cl::value_desc("N"),
         cl::desc("Compilers at once (default: all cores)"), cl::cat(Ours));
static cl::opt<unsigned>
    GpuJobs("gpu-jobs", cl::init(1), cl::value_desc("N"),
            cl::desc("Programs on the GPU at once (default 1)"), cl::cat(Ours));
static cl::opt<bool> CompileOnly("compile-only",
                                 cl::desc("Run nothing; needs no GPU"),
                                 cl::cat(Ours));
static cl::opt<bool>
    Sanitizer("sanitizer",
              cl::desc("Also show what compute-sanitizer says of bug.cu"),
              cl::cat(Ours));
static cl::opt<std::string> ReportFile("report", cl::value_desc("FILE"),
                                       cl::desc("Write the results as JSON"),
                                       cl::cat(Ours));
static cl::opt<bool>
    Changed("changed",
            cl::desc("Keep the results in the report that still hold"),
            cl::cat(Ours));
static cl::opt<std::string> Nvcc("nvcc", cl::value_desc("PATH"),
                                 cl::desc("The compiler to use"),
                                 cl::cat(Ours));
static cl::opt<std::string>
    Python("python", cl::init("python3"), cl::value_desc("PATH"),
           cl::desc("The Python whose PyTorch loads fixtures with a check.py"),
           cl::cat(Ours));
static cl::list<std::string> NvccFlags("nvcc-flag", cl::value_desc("FLAG"),
                                       cl::desc("Pass FLAG to nvcc"),
                                       cl::cat(Ours));

static constexpr char Overview[] =
    "shows on a GPU that a bug really occurs\n\n"
    "  Builds the bug.cu and fixed.cu in each folder under FOLDER, and runs "
    "them.\n"
    "  Exit 0: every verdict is as expected. 1: not so. 2: it could not "
    "run.\n\n"
    "  With --finding and --from, it tries one finding in your own code. "
    "COMMAND\n"
    "  builds and runs the program, in a copy that has a probe at that line.\n";

static Error checkOptions() {
  if (Paths.empty() && !cudatidy::prove::isAskedFor())
    return createStringError("name a folder or a finding; see --help");
  if (Runs == 0 || Timeout == 0 || GpuJobs == 0)
    return createStringError(
        "--runs, --timeout and --gpu-jobs must be at least 1");
  if (CompileOnly && Sanitizer)
    return createStringError("--sanitizer runs programs, and --compile-only "
                             "runs none: give one of them");
  if (Changed && ReportFile.empty())
    return createStringError("--changed needs --report FILE");
  // Found out now, and not after minutes on the GPU.
  StringRef Folder = sys::path::parent_path(ReportFile);
  if (!Folder.empty())
    if (auto Code = sys::fs::access(Folder, sys::fs::AccessMode::Write))
      return createFileError(ReportFile, Code);
  return Error::success();
}

static Expected<Plan> makePlan(const std::string &Scratch) {
  Plan How{.Scratch = Scratch,
           .Flags = {NvccFlags.begin(), NvccFlags.end()},
           .Runs = Runs,
           .Limit = std::chrono::seconds(Timeout.getValue()),
           .Jobs = Jobs,
           .GpuJobs = GpuJobs};
  if (Error E = Toolkit::find(Nvcc).moveInto(How.Kit))
    return E;
  if (!CompileOnly)
    if (Error E = How.Kit.findDevice(Scratch).moveInto(How.Gpu))
      return E;
  if (Sanitizer)
    if (Error E = How.Kit.findSanitizer().moveInto(How.Sanitizer))
      return E;
  return How;
}

/// Moves to New the results that the report already has for the same fixture,
/// GPU and toolkit, and drops their fixtures.
static Error keepUnchanged(std::vector<Fixture> &Fixtures, Report &New) {
  if (!sys::fs::exists(ReportFile))
    return Error::success();
  auto Old = readReport(ReportFile);
  if (!Old)
    return Old.takeError();
  if (Old->Gpu != New.Gpu || Old->Toolkit != New.Toolkit ||
      Old->Runs != New.Runs || Old->PyTorch != New.PyTorch) {
    outs() << "The report is for another GPU, driver, toolkit, PyTorch or "
              "number of "
              "runs: nothing is kept\n";
    return Error::success();
  }
  erase_if(Fixtures, [&](const Fixture &F) {
    const Result *R = Old->find(F);
    if (!R || !R->isAsExpected() ||
        (Sanitizer && !F.isRule() && R->Sanitizer.empty()))
      return false;
    New.Results.push_back(*R);
    return true;
  });
  outs() << New.Results.size() << " unchanged\n";
  return Error::success();
}

static void showCompiled(size_t Done, size_t Programs) {
  constexpr size_t LogEvery = 20;
  bool IsLast = Done == Programs;
  if (errs().is_displayed())
    errs() << formatv("\rCompiled {0} of {1}{2}", Done, Programs,
                      IsLast ? "\n" : "");
  else if (IsLast || Done % LogEvery == 0)
    errs() << formatv("Compiled {0} of {1}\n", Done, Programs);
}

static void showResult(const Result &R, size_t Done, size_t Total) {
  outs() << formatv("[{0}/{1}] {2}: {3}", Done, Total, R.Name,
                    verdictName(R.Found.Is));
  if (!R.Found.Detail.empty())
    outs() << " (" << R.Found.Detail << ")";
  if (!R.isAsExpected())
    outs() << "; EXPECTED " << verdictName(R.Expected);
  if (!R.Sanitizer.empty())
    outs() << "; compute-sanitizer: " << R.Sanitizer;
  outs() << "\n";
  outs().flush();
}

/// Returns whether every verdict is the expected one.
static Expected<bool> run(const std::string &Scratch) {
  if (Error E = checkOptions())
    return E;
  if (cudatidy::prove::isAskedFor()) {
    // The user's command includes a build.
    std::chrono::seconds Limit(Timeout.getNumOccurrences() ? Timeout.getValue()
                                                           : 1800);
    return cudatidy::prove::proveFinding(
        {{Paths.begin(), Paths.end()}, Scratch, Limit, CompileOnly, [&] {
           return makePlan(Scratch);
         }});
  }
  auto Fixtures = findFixtures(Paths);
  if (!Fixtures)
    return Fixtures.takeError();
  auto How = makePlan(Scratch);
  if (!How)
    return How.takeError();

  Report New{How->Gpu, How->Kit.version(), CompileOnly ? 0 : int(Runs)};
  if (any_of(*Fixtures, [](const Fixture &F) { return !F.Script.empty(); })) {
    if (Error E = PyTorch::find(Python).moveInto(How->Torch))
      return E;
    New.PyTorch = How->Torch->Version;
  }
  if (New.Gpu)
    outs() << formatv("{0} ({1}), driver {2}, ", New.Gpu->Name,
                      New.Gpu->Architecture, New.Gpu->Driver);
  outs() << "nvcc " << New.Toolkit << "\n";
  if (Changed)
    if (Error E = keepUnchanged(*Fixtures, New))
      return E;
  outs().flush();

  size_t Done = 0;
  auto Judged = [&](const Result &R) {
    showResult(R, ++Done, Fixtures->size());
  };
  append_range(New.Results,
               verifyFixtures(*Fixtures, *How, {showCompiled, Judged}));
  if (caughtInterrupt())
    return false;

  std::ranges::sort(New.Results, {}, &Result::Name);
  size_t Good = std::ranges::count_if(New.Results, &Result::isAsExpected);
  outs() << Good << " of " << New.Results.size() << " as expected\n";
  outs().flush();
  if (!ReportFile.empty())
    if (Error E = writeFile(ReportFile, printReport(New)))
      return E;
  return Good == New.Results.size();
}

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions({&Ours, &cudatidy::prove::options()});
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "cuda-tidy-verify " CUDA_TIDY_VERSION "\n";
  });
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs()))
    return 2;

  catchInterrupts();
  // Many of the programs are meant to crash.
  sys::Process::PreventCoreFiles();
  SmallString<128> Scratch;
  if (auto Code = sys::fs::createUniqueDirectory("cuda-tidy-verify", Scratch)) {
    errs() << "cuda-tidy-verify: no temporary folder: " << Code.message()
           << "\n";
    return 2;
  }
  // A compiler that is killed leaves its own temporary files behind.
  setenv("TMPDIR", Scratch.c_str(), /*overwrite=*/1);

  Expected<bool> AsExpected = run(std::string(Scratch));
  if (sys::fs::remove_directories(Scratch, /*IgnoreErrors=*/false))
    errs() << "cuda-tidy-verify: could not remove " << Scratch << "\n";
  if (int Signal = caughtInterrupt()) {
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
  }
  if (!AsExpected) {
    errs() << "cuda-tidy-verify: " << toString(AsExpected.takeError()) << "\n";
    return 2;
  }
  return *AsExpected ? 0 : 1;
}
