#include "project/Torch.h"
#include "files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace cudatidy {

using llvm::StringRef;
using Folders = std::vector<std::string>;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr StringRef TorchMark = "c10/core/TensorImpl.h";

bool isTorchHeader(StringRef Name) {
  return llvm::is_contained({"torch", "ATen", "c10"}, Name.split('/').first);
}

static std::string firstHolding(const Folders &Dirs, StringRef Header) {
  auto Found = llvm::find_if(Dirs, [&](StringRef Dir) {
    return fs::exists(Dir + "/" + Header);
  });
  return Found == Dirs.end() ? "" : *Found;
}

static std::string textOf(const llvm::Twine &File) {
  auto Buffer = llvm::MemoryBuffer::getFile(File);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// The prefixes of the Python installations in use, the likeliest first.
static Folders environments(StringRef Root) {
  Folders Prefixes;
  for (StringRef Name : {"LIBTORCH", "VIRTUAL_ENV", "CONDA_PREFIX"})
    if (std::optional<std::string> Prefix = llvm::sys::Process::GetEnv(Name);
        Prefix && !Prefix->empty())
      Prefixes.push_back(absolutePath(*Prefix));
  if (!Root.empty())
    for (StringRef Name : {"/.venv", "/venv"})
      Prefixes.push_back((Root + Name).str());
  if (auto Python = llvm::sys::findProgramByName("python3"))
    Prefixes.push_back(path::parent_path(path::parent_path(*Python)).str());
  // A virtual environment's Python is a link into the one with the headers.
  for (const std::string &Prefix : Folders(Prefixes))
    if (fs::exists(Prefix + "/bin/python3"))
      Prefixes.push_back(installPrefixOf(Prefix + "/bin/python3"));
  if (llvm::SmallString<128> Home; path::home_directory(Home))
    Prefixes.push_back((Home + "/.local").str());
  Prefixes.insert(Prefixes.end(), {"/usr/local", "/usr"});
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

/// Every folder in which those installations may keep a package's headers.
static Folders headerFolders(StringRef Root) {
  Folders Dirs;
  for (const std::string &Prefix : environments(Root)) {
    Dirs.push_back(Prefix + "/include");
    llvm::append_range(Dirs, versionedIn(Prefix + "/include"));
    for (const std::string &Library : versionedIn(Prefix + "/lib"))
      for (const char *Packages : {"/site-packages/", "/dist-packages/"})
        for (const char *Name :
             {"torch", "pybind11", "nvidia/cublas", "nvidia/cusparse",
              "nvidia/cusolver"})
          Dirs.push_back(Library + Packages + Name + "/include");
  }
  return Dirs;
}

/// They come first, so that the command's own -D and -U win.
static void addMacros(BuildFlags &Flags, StringRef Setup) {
  Folders Macros = {"-DTORCH_API_INCLUDE_EXTENSION_H"};
  if (llvm::none_of(Flags.Macros, [](StringRef Macro) {
        return Macro.starts_with("-DTORCH_EXTENSION_NAME=");
      }))
    Macros.emplace_back("-DTORCH_EXTENSION_NAME=extension");
  // Many projects guard their CUDA half with one of these.
  for (StringRef Name : {"WITH_CUDA", "USE_CUDA"})
    if (Setup.contains(("'" + Name + "'").str()) ||
        Setup.contains(("\"" + Name + "\"").str()) ||
        Setup.contains(("-D" + Name).str()))
      Macros.push_back(("-D" + Name).str());
  if (Flags.Lang == Language::Cuda && !Setup.empty())
    for (StringRef Name :
         {"__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF_CONVERSIONS__",
          "__CUDA_NO_BFLOAT16_CONVERSIONS__", "__CUDA_NO_HALF2_OPERATORS__"})
      if (!Setup.contains(("-U" + Name).str()))
        Macros.push_back(("-D" + Name).str());
  Flags.Macros.insert(Flags.Macros.begin(), Macros.begin(), Macros.end());
}

/// The text of the nearest setup.py in or above Folder, up to Root.
static std::string setupScript(StringRef Folder, StringRef Root) {
  for (; !Root.empty() && isWithin(Folder, Root) && path::has_parent_path(Folder);
       Folder = path::parent_path(Folder))
    if (fs::exists(Folder + "/setup.py"))
      return textOf(Folder + "/setup.py");
  return "";
}

static Folders namedFolders(const BuildFlags &Flags) {
  Folders Named = Flags.IncludeDirs;
  llvm::append_range(Named, Flags.SystemDirs);
  return Named;
}

void completeTorchFlags(BuildFlags &Flags) {
  Folders Named = namedFolders(Flags);
  std::string Torch = firstHolding(Named, TorchMark);
  // PyTorch's own sources are no extension.
  if (Torch.empty() || isWithin(Flags.File, Torch))
    return;
  for (const std::string &Dir : {Torch, Torch + "/torch/csrc/api/include"}) {
    llvm::erase(Flags.IncludeDirs, Dir);
    if (!llvm::is_contained(Flags.SystemDirs, Dir))
      Flags.SystemDirs.push_back(Dir);
  }
  StringRef Folder = path::parent_path(Flags.File);
  std::string Root = projectRoot(Folder);
  Folders Installed = headerFolders(Root);
  // These come last, so that the toolkit's own copies win.
  for (StringRef Header : {"Python.h", "pybind11/pybind11.h", "cublas_v2.h",
                           "cusparse.h", "cusolverDn.h"})
    if (std::string Dir = firstHolding(Installed, Header);
        !Dir.empty() && firstHolding(Named, Header).empty() &&
        !llvm::is_contained(Flags.AfterDirs, Dir))
      Flags.AfterDirs.push_back(Dir);
  // A command that cpp_extension wrote has its macros.
  if (!llvm::is_contained(Flags.Macros, "-DTORCH_API_INCLUDE_EXTENSION_H"))
    addMacros(Flags, setupScript(Folder, Root));
}

bool addTorch(BuildFlags &Flags) {
  if (!firstHolding(namedFolders(Flags), TorchMark).empty())
    return false;
  std::string Torch = firstHolding(
      headerFolders(projectRoot(path::parent_path(Flags.File))), TorchMark);
  if (Torch.empty())
    return false;
  Flags.SystemDirs.push_back(realPath(Torch));
  completeTorchFlags(Flags);
  return true;
}

} // namespace cudatidy
