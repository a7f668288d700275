#include "cli/Arguments.h"
#include "llvm/Support/CommandLine.h"

namespace cudatidy {

namespace cl = llvm::cl;

const char *const HelpText =
    R"(usage: cuda-tidy [OPTION...] FILE|DIR... [-p BUILD] [-- NVCC_FLAG...]
Finds host/device bugs in CUDA C++, without a GPU.
  -p BUILD                  use BUILD/compile_commands.json; alone, all its files
  --checks=GLOBS            turn checks on or off, such as '-*,cuda-pointer-*'
  --list-checks, --explain CHECK   show the checks, or all about one
  --fix, --diff             apply the fixes that are certain, or only show them
  --coverage                list the pointers of unknown memory, and what to annotate
  --cuda-path=DIR, --torch-path=DIR   the toolkit or PyTorch, if not found
  --exclude=GLOB            pass over these files or folders
  --allow-missing-headers   name a file that lacks a header, but do not fail
  --format=text|sarif|json|github|markdown|html
  --since=REV               report only what is new since this Git commit
  --baseline=FILE, --write-baseline=FILE   report only what is new since FILE
  --prune-baseline          drop the baseline's entries that no longer match
  --warnings-as-errors=GLOBS   show these as errors; a remark then fails too
  --init                    set the project up for clangd and clang-tidy
  -j N                      parse N files at a time (default: all cores)
  --max-memory=MB, --max-time=SECONDS   what one file may use; 0 is no limit
  --cache-dir=DIR, --cache-size=MB, --no-cache
  --emit-ir=OUT.ctir [--depfile=F] [--source-root=DIR]
                            lower one file; name .ctir files later to analyse
  --dump-ir, --stats, --verbose, --version
Exit: 0 no warnings, 1 warnings, 2 something could not be analysed.
)";

std::optional<Arguments> parseArguments(int Count, char **Words) {
  Arguments A;
  char **Dashes = std::find(Words, Words + Count, llvm::StringRef("--"));
  if (Dashes != Words + Count)
    A.Flags.assign(Dashes + 1, Words + Count);

  // LLVM registers options of its own, --stats and --help among them. The
  // first call makes it do so now, so that the second can drop them.
  cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
  using Text = cl::opt<std::string, true>;
  using Switch = cl::opt<bool, true>;
  cl::list<std::string> Inputs(cl::Positional);
  cl::list<std::string> Excluded("exclude");
  Text BuildFolder("p", cl::location(A.BuildFolder));
  Text CudaPath("cuda-path", cl::location(A.CudaPath));
  Text TorchPath("torch-path", cl::location(A.TorchPath));
  Text Checks("checks", cl::location(A.Checks));
  Text AsErrors("warnings-as-errors", cl::location(A.WarningsAsErrors));
  Text Baseline("baseline", cl::location(A.Baseline));
  Text WriteBaseline("write-baseline", cl::location(A.WriteBaseline));
  Text Since("since", cl::location(A.Since));
  Text CacheFolder("cache-dir", cl::location(A.CacheFolder));
  Text Explain("explain", cl::location(A.Explain));
  Text EmitIR("emit-ir", cl::location(A.EmitIR));
  Text Depfile("depfile", cl::location(A.Depfile));
  Text SourceRoot("source-root", cl::location(A.SourceRoot));
  cl::opt<Format, true> Output(
      "format", cl::location(A.Output),
      cl::values(clEnumValN(Format::Text, "text", ""),
                 clEnumValN(Format::Sarif, "sarif", ""),
                 clEnumValN(Format::Json, "json", ""),
                 clEnumValN(Format::Github, "github", ""),
                 clEnumValN(Format::Markdown, "markdown", ""),
                 clEnumValN(Format::Html, "html", "")));
  cl::opt<unsigned, true> Jobs("j", cl::Prefix, cl::location(A.Jobs));
  cl::opt<unsigned, true> CacheSize("cache-size",
                                    cl::location(A.CacheMegabytes));
  cl::opt<unsigned, true> MaxMemory("max-memory", cl::location(A.MaxMegabytes));
  cl::opt<unsigned, true> MaxTime("max-time", cl::location(A.MaxSeconds));
  Switch Diff("diff", cl::location(A.Diff));
  Switch Fix("fix", cl::location(A.Fix));
  Switch Allow("allow-missing-headers", cl::location(A.AllowMissingHeaders));
  Switch Prune("prune-baseline", cl::location(A.PruneBaseline));
  Switch NoCache("no-cache", cl::location(A.NoCache));
  Switch Stats("stats", cl::location(A.Stats));
  Switch Coverage("coverage", cl::location(A.Coverage));
  Switch Verbose("verbose", cl::location(A.Verbose));
  Switch DumpIR("dump-ir", cl::location(A.DumpIR));
  Switch Init("init", cl::location(A.Init));
  Switch ListChecks("list-checks", cl::location(A.ListChecks));
  Switch Version("version", cl::location(A.Version));
  Switch Help("help", cl::location(A.Help));
  cl::alias ShortHelp("h", cl::aliasopt(Help));

  bool IsValid =
      cl::ParseCommandLineOptions(Dashes - Words, Words, "", &llvm::errs());
  A.Inputs = Inputs;
  if (A.Inputs.empty() && A.BuildFolder.empty() && !A.Since.empty())
    A.Inputs = {"."};
  A.Excluded = Excluded;
  return IsValid ? std::optional(A) : std::nullopt;
}

} // namespace cudatidy
