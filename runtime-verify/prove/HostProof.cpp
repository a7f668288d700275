#include "prove/HostProof.h"
#include "prove/Probe.h"
#include "verify/Files.h"
#include "verify/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include <cstring>
#include <filesystem>

using namespace llvm;
namespace fs = std::filesystem;

namespace cudatidy::prove {

/// Path's place in Copy, if it lies in Root.
static std::optional<fs::path>
inCopy(const fs::path &Path, const fs::path &Root, const fs::path &Copy) {
  std::error_code Failure;
  fs::path Tail = fs::weakly_canonical(Path, Failure).lexically_relative(Root);
  if (Tail.empty() || *Tail.begin() == "..")
    return std::nullopt;
  return Copy / Tail;
}

/// A configured CMake folder names the original by its full path, and would
/// build there.
static bool isLeftOut(const fs::path &Path) {
  std::error_code Failure;
  return Path.filename() == ".git" || Path.filename() == "CMakeCache.txt" ||
         (fs::exists(Path / "CMakeCache.txt", Failure) &&
          !fs::exists(Path / "CMakeLists.txt", Failure));
}

/// Files keep their times, so that a build redoes only what has a probe.
static std::error_code copyEntry(const fs::directory_entry &Entry,
                                 const fs::path &Root, const fs::path &Copy) {
  std::error_code Failure;
  fs::path Target = Copy / Entry.path().lexically_relative(Root);
  if (Entry.is_symlink(Failure)) {
    fs::path Leads =
        Entry.path().parent_path() / fs::read_symlink(Entry, Failure);
    fs::create_symlink(inCopy(Leads, Root, Copy).value_or(Leads), Target,
                       Failure);
  } else if (Entry.is_directory(Failure)) {
    fs::create_directory(Target, Failure);
  } else if (Entry.is_regular_file(Failure) &&
             fs::copy_file(Entry, Target, Failure)) {
    fs::last_write_time(Target, Entry.last_write_time(Failure), Failure);
  }
  return Failure;
}

static Error copyTree(const fs::path &Root, const fs::path &Copy) {
  std::error_code Failure;
  fs::create_directories(Copy, Failure);
  for (fs::recursive_directory_iterator
           It(Root, fs::directory_options::skip_permission_denied, Failure),
       End;
       It != End && !Failure && !verify::caughtInterrupt();
       It.increment(Failure)) {
    if (isLeftOut(*It) || fs::equivalent(*It, Copy, Failure))
      It.disable_recursion_pending();
    else if (std::error_code Lost = copyEntry(*It, Root, Copy))
      return createFileError(It->path().string(), Lost);
  }
  return Failure ? createFileError(Root.string(), Failure) : Error::success();
}

static std::string describe(const verify::Exit &End) {
  switch (End.How) {
  case verify::Exit::Returned:
    return "exited with " + std::to_string(End.Code);
  case verify::Exit::Signalled:
    return std::string("ended with the signal '") + strsignal(End.Code) + "'";
  case verify::Exit::TimedOut:
    return "was stopped at --timeout";
  default:
    return "was stopped";
  }
}

static Proof judge(StringRef Log, const verify::Exit &End) {
  Proof Result{Proof::NotReached, "the probe never ran", End.Output};
  for (StringRef Line : split(Log.trim(), '\n')) {
    auto [Word, Detail] = Line.split(' ');
    if (!Word.empty() && Result.Is != Proof::Confirmed) {
      Result.Is = Word == "confirmed" ? Proof::Confirmed : Proof::NotConfirmed;
      Result.Detail = Detail;
    }
  }
  Result.Detail += "; the command " + describe(End);
  return Result;
}

Expected<Proof> proveOnHost(const Suspect &S, ArrayRef<std::string> Command,
                            const std::string &Scratch,
                            std::chrono::seconds Limit) {
  if (Command.empty())
    return createStringError("a finding in host code needs a command that "
                             "builds and runs the program, after --");
  if (any_of(Command, [&](StringRef Word) {
        return Word.ends_with(S.Root) || Word.contains(S.Root + "/");
      }))
    return createStringError(
        "the command names '" + S.Root +
        "'; use relative paths, so that it works in the copy");
  auto Probed = insertProbes(S);
  if (!Probed)
    return Probed.takeError();
  fs::path Root = S.Root, Copy = Scratch / fs::path("copy") / Root.filename();
  if (Error E = copyTree(Root, Copy))
    return E;
  for (const auto &[Name, Text] : *Probed) {
    std::optional<fs::path> Target = inCopy(Root / Name, Root, Copy);
    if (!Target)
      return createStringError("'" + Name + "' is outside '" + S.Root +
                               "', so the copy does not hold it");
    if (Error E = verify::writeFile(Target->string(), Text))
      return E;
  }

  std::error_code Failure;
  fs::path Folder =
      inCopy(fs::current_path(Failure), Root, Copy).value_or(Copy);
  fs::create_directories(Folder, Failure);
  fs::current_path(Folder, Failure);
  if (Failure)
    return createFileError(Folder.string(), Failure);
  std::string Log = Scratch + "/probe.log";
  setenv("PWD", Folder.c_str(), /*overwrite=*/1);
  setenv("CUDA_TIDY_PROBE_LOG", Log.c_str(), /*overwrite=*/1);
  // To load a kernel at its first launch, CUDA waits for the delayed work.
  setenv("CUDA_MODULE_LOADING", "EAGER", /*overwrite=*/1);
  std::vector<std::string> Words = Command.vec();
  if (auto Program = sys::findProgramByName(Words.front()))
    Words.front() = *Program;
  verify::Exit End = verify::runProcess(Words, Limit);
  if (End.How == verify::Exit::NotStarted)
    return createStringError(End.Output);
  return judge(expectedToOptional(verify::readFile(Log)).value_or(""), End);
}

} // namespace cudatidy::prove
