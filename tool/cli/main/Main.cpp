#include "analysis/Catalog.h"
#include "cli/Run.h"
#include "config/Configuration.h"
#include "config/Misspellings.h"
#include "explain/Explain.h"
#include "files/Paths.h"
#include "init/Init.h"
#include "project/Torch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace cudatidy;

static llvm::Expected<ExitCode> listChecks(const Arguments &A) {
  Configuration Config(A.Checks, A.WarningsAsErrors);
  std::string Place = realPath(A.Inputs.empty() ? "." : A.Inputs.front());
  const Options &Here =
      Config.of(llvm::sys::fs::is_directory(Place) ? Place + "/any.cu" : Place)
          .Analysis;
  if (llvm::Error E = Config.firstFault())
    return E;
  size_t Width = 0;
  for (const CheckInfo *Check : allChecks())
    Width = std::max(Width, Check->Name.size());
  for (const CheckInfo *Check : allChecks())
    llvm::outs() << llvm::left_justify(Check->Name, Width + 2)
                 << (Here.Checks.contains(Check->Name.str()) ? "on   "
                                                             : "off  ")
                 << llvm::left_justify(levelName(Check->Kind), 13)
                 << Check->Summary << '\n';
  return Clean;
}

static llvm::Expected<ExitCode> explainCheck(const std::string &Name) {
  const CheckInfo *Check = findCheck(Name);
  if (!Check)
    Check = findCheck("cuda-" + Name);
  if (!Check)
    return llvm::createStringError(noSuchCheck(Name));
  llvm::outs() << explain(*Check);
  return Clean;
}

static llvm::Expected<ExitCode> initProject(const Arguments &A) {
  if (A.Inputs.size() > 1)
    return llvm::createStringError("--init takes one folder, or none");
  if (llvm::Error E =
          init::prepareProject({A.Inputs.empty() ? "" : A.Inputs.front(),
                                A.BuildFolder, A.CudaPath, A.Flags},
                               llvm::outs()))
    return E;
  return Clean;
}

static llvm::Expected<ExitCode> dispatch(const Arguments &A) {
  if (A.Help || A.Version) {
    llvm::outs() << (A.Help ? HelpText
                            : "cuda-tidy " CUDA_TIDY_VERSION
                              " (Clang " LLVM_VERSION_STRING ")\n");
    return Clean;
  }
  if (!A.TorchPath.empty())
    if (llvm::Error E = chooseTorch(A.TorchPath))
      return E;
  if (A.ListChecks)
    return listChecks(A);
  if (!A.Explain.empty())
    return explainCheck(A.Explain);
  if (A.Init)
    return initProject(A);
  if (A.Inputs.empty() && A.BuildFolder.empty())
    return llvm::createStringError(
        "name a file or a folder, or a build with -p; see --help");
  if (!A.EmitIR.empty() &&
      (A.Inputs.size() != 1 || llvm::sys::fs::is_directory(A.Inputs.front())))
    return llvm::createStringError("--emit-ir takes exactly one source file");
  if (A.Diff && A.Output != Format::Text)
    return llvm::createStringError("--diff cannot be used with --format");
  return run(A);
}

static ExitCode runCommandLine(int Count, char **Words) {
  bool HasOutput = fcntl(STDOUT_FILENO, F_GETFD) != -1;
  // Otherwise a file that is opened later would get a closed stream's number.
  std::ignore = llvm::sys::Process::FixupStandardFileDescriptors();
  std::optional<Arguments> A = parseArguments(Count, Words);
  if (!A)
    return NotAnalysed;
  llvm::Expected<ExitCode> Code =
      HasOutput ? dispatch(*A)
                : llvm::createStringError("standard output is closed");
  llvm::outs().flush();
  if (Code && llvm::outs().has_error())
    Code = llvm::createStringError("cannot write the output: " +
                                   llvm::outs().error().message());
  llvm::outs().clear_error();
  if (Code)
    return *Code;
  llvm::errs() << "cuda-tidy: error: " << toString(Code.takeError()) << '\n';
  return NotAnalysed;
}

int main(int Count, char **Words) {
  // A write that fails must end in exit code 2, and not in a signal.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  ExitCode Code = runCommandLine(Count, Words);
  bool LostErrors = llvm::errs().has_error();
  llvm::errs().clear_error();
  return LostErrors ? NotAnalysed : Code;
}
