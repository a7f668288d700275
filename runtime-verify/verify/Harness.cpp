#include "verify/Harness.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ThreadPool.h"
#include <mutex>

using namespace llvm;

namespace cudatidy::verify {

namespace {
struct Program {
  const Fixture *Of = nullptr;
  StringRef Source;
  std::string Folder;
  std::string Stem;
  std::optional<std::string> CompileError;

  std::string path() const { return Folder + "/" + Stem; }
  std::vector<std::string> command(const Plan &How) const {
    if (Of->Script.empty())
      return {path()};
    return How.Torch->command(path(), Of->Script);
  }
};
} // namespace

static void inParallel(size_t Count, unsigned Threads,
                       function_ref<void(size_t)> Job) {
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t I = 0; I < Count; ++I)
    Pool.async([=] {
      if (!caughtInterrupt())
        Job(I);
    });
}

// nvcc hands its arguments to a shell. So it is given a copy of the source and
// a link to the folder, and never sees a name that the user chose.
static Error compile(const Program &P, const Plan &How) {
  std::string Link = P.path() + "-include";
  if (std::error_code Code = sys::fs::create_directories(P.Folder))
    return createFileError(P.Folder, Code);
  if (std::error_code Code = sys::fs::create_link(P.Of->Folder, Link))
    return createFileError(Link, Code);
  std::vector<std::string> Flags = {"-std=c++17", "--extended-lambda",
                                    "--expt-relaxed-constexpr", "-I" + Link};
  if (How.Gpu)
    Flags.push_back("-arch=" + How.Gpu->Architecture);
  if (!P.Of->Script.empty())
    append_range(Flags, How.Torch->Flags);
  append_range(Flags, P.Of->Declared.Flags);
  append_range(Flags, How.Flags);
  return How.Kit.compile(P.Source, P.path(), Flags);
}

static std::vector<Outcome> runRepeatedly(const Program &P, const Plan &How) {
  std::vector<Outcome> Runs;
  while (Runs.size() < How.Runs &&
         (Runs.empty() || Runs.back().How != Outcome::Unfinished))
    Runs.push_back(classify(runProcess(P.command(How), How.Limit)));
  return Runs;
}

/// Programs is the bug and its fix, or a rule's one program.
static Result verifyOne(ArrayRef<Program> Programs, const Plan &How) {
  const Fixture &F = *Programs[0].Of;
  Result R{F.Name, F.Declared.Check, F.Hash};
  R.Expected =
      How.Gpu ? expectedVerdict(F.Declared, *How.Gpu) : Verdict::Compiled;
  for (const Program &P : Programs)
    if (P.CompileError) {
      R.Found.Detail = P.Stem + ".cu does not compile: " + *P.CompileError;
      return R;
    }
  if (!How.Gpu) {
    R.Found.Is = Verdict::Compiled;
    return R;
  }

  std::vector<Outcome> Runs = runRepeatedly(Programs[0], How), FixedRuns;
  if (!F.isRule())
    FixedRuns = runRepeatedly(Programs[1], How);
  R.Found = judge(F.Declared, *How.Gpu, Runs, FixedRuns);
  if (!F.isRule() && !How.Sanitizer.empty()) {
    constexpr int Slowdown = 4;
    // By default it does not follow cudaMallocAsync's memory across streams.
    std::vector<std::string> Command = {How.Sanitizer,
                                        "--track-stream-ordered-races", "all"};
    append_range(Command, Programs[0].command(How));
    R.Sanitizer = summarizeSanitizer(runProcess(Command, How.Limit * Slowdown));
  }
  return R;
}

std::vector<Result> verifyFixtures(ArrayRef<Fixture> Fixtures, const Plan &How,
                                   const Progress &Tell) {
  std::vector<Program> Programs;
  std::vector<size_t> FirstProgram;
  for (const Fixture &F : Fixtures) {
    std::string Folder = How.Scratch + "/" + utostr(FirstProgram.size());
    FirstProgram.push_back(Programs.size());
    Programs.push_back({&F, F.Program, Folder, F.isRule() ? "rule" : "bug"});
    if (!F.isRule())
      Programs.push_back({&F, F.Fixed, Folder, "fixed"});
  }

  std::mutex Telling;
  size_t Compiled = 0;
  inParallel(Programs.size(), How.Jobs, [&](size_t I) {
    if (Error E = compile(Programs[I], How))
      Programs[I].CompileError = toString(std::move(E));
    std::scoped_lock Lock(Telling);
    if (!caughtInterrupt())
      Tell.Compiled(++Compiled, Programs.size());
  });

  std::vector<Result> Results(Fixtures.size());
  // A program that uses up the GPU's memory would make the others fail.
  for (bool Alone : {false, true})
    inParallel(Fixtures.size(), Alone ? 1 : How.GpuJobs, [&](size_t I) {
      if (StringRef(Fixtures[I].Declared.Symptom)
              .contains("cudaErrorMemoryAllocation") != Alone)
        return;
      Results[I] = verifyOne(ArrayRef(Programs).slice(
                                 FirstProgram[I], Fixtures[I].isRule() ? 1 : 2),
                             How);
      std::scoped_lock Lock(Telling);
      if (!caughtInterrupt())
        Tell.Judged(Results[I]);
    });
  return Results;
}

} // namespace cudatidy::verify
