#include "project/Python.h"
#include "files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace cudatidy {

using llvm::StringRef;
using Folders = std::vector<std::string>;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// All of them, since pre-commit puts an environment of its own first.
static Folders pythonsOnPath() {
  Folders Found;
  std::string Path = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Folder : llvm::split(Path, ':'))
    if (path::is_absolute(Folder) && fs::can_execute(Folder + "/python3"))
      Found.push_back((Folder + "/python3").str());
  return Found;
}

/// The prefixes that the user has chosen, the likeliest first.
static Folders chosenEnvironments(StringRef Root) {
  Folders Prefixes;
  for (StringRef Name : {"LIBTORCH", "VIRTUAL_ENV", "CONDA_PREFIX"})
    if (std::optional<std::string> Prefix = llvm::sys::Process::GetEnv(Name);
        Prefix && !Prefix->empty())
      Prefixes.push_back(absolutePath(*Prefix));
  if (!Root.empty())
    for (StringRef Name : {"/.venv", "/venv", "/.pixi/envs/default"})
      Prefixes.push_back((Root + Name).str());
  // A virtual environment's Python is a link into the one with the headers.
  for (const std::string &Prefix : Folders(Prefixes))
    if (fs::exists(Prefix + "/bin/python3"))
      Prefixes.push_back(installPrefixOf(Prefix + "/bin/python3"));
  return Prefixes;
}

/// The entries of Folder that are named after a version of Python 3.
static Folders versionedIn(const llvm::Twine &Folder) {
  Folders Found = folderEntries(Folder);
  llvm::erase_if(Found, [](StringRef Entry) {
    return !path::filename(Entry).starts_with("python3");
  });
  llvm::sort(Found,
             [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Found;
}

static void addPackages(const llvm::Twine &Site, Folders &Dirs) {
  for (const char *Name : {"torch", "pybind11", "nvidia/cublas",
                           "nvidia/cusparse", "nvidia/cusolver", "nvidia/cu13"})
    Dirs.push_back((Site + "/" + Name + "/include").str());
}

static Folders headerFoldersUnder(const Folders &Prefixes) {
  Folders Dirs;
  for (const std::string &Prefix : Prefixes) {
    Dirs.push_back(Prefix + "/include");
    llvm::append_range(Dirs, versionedIn(Prefix + "/include"));
    for (const std::string &Library : versionedIn(Prefix + "/lib"))
      for (const char *Site : {"/site-packages", "/dist-packages"})
        addPackages(Library + Site, Dirs);
  }
  return Dirs;
}

/// Only Python itself knows where a shim, $PYTHONPATH or a .pth file leads.
static Folders askForHeaderFolders() {
  // The first entry is the current folder, whose code must not run.
  static constexpr StringRef Question =
      "import sys; sys.path = [p for p in sys.path if p.startswith('/')]; "
      "import sysconfig; "
      "print(sysconfig.get_path('include'), *sys.path, sep='\\n')";
  constexpr unsigned MostSeconds = 10;
  Folders Dirs;
  llvm::SmallString<128> Answer;
  if (fs::createTemporaryFile("cuda-tidy", "txt", Answer))
    return Dirs;
  llvm::FileRemover Remover(Answer);
  for (const std::string &Python : pythonsOnPath()) {
    if (llvm::sys::ExecuteAndWait(Python, {Python, "-c", Question},
                                  std::nullopt, {{""}, {Answer}, {""}},
                                  MostSeconds) != 0)
      continue;
    if (auto Text = llvm::MemoryBuffer::getFile(Answer)) {
      auto [Own, Sites] = (*Text)->getBuffer().trim().split('\n');
      Dirs.push_back(Own.str());
      for (StringRef Site : llvm::split(Sites, '\n'))
        addPackages(Site, Dirs);
    }
    std::ignore = fs::remove(Answer);
  }
  return Dirs;
}

static std::string firstHolding(const Folders &Dirs, StringRef Header) {
  auto Found = llvm::find_if(
      Dirs, [&](StringRef Dir) { return fs::exists(Dir + "/" + Header); });
  return Found == Dirs.end() ? "" : *Found;
}

std::string findInPython(StringRef Header, StringRef Root, Asking Asks) {
  auto Ask = [&] {
    static const Folders OnPath = askForHeaderFolders();
    return firstHolding(OnPath, Header);
  };
  std::string Dir =
      firstHolding(headerFoldersUnder(chosenEnvironments(Root)), Header);
  if (Dir.empty() && Asks == Asking::BeforeSystem)
    Dir = Ask();
  if (Dir.empty())
    Dir = firstHolding(headerFoldersUnder({"/usr/local", "/usr"}), Header);
  return Dir.empty() && Asks == Asking::Last ? Ask() : Dir;
}

} // namespace cudatidy
