#include "project/Torch.h"
#include "files/Paths.h"
#include "nvcc/Installation.h"
#include "project/Python.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudatidy {

using llvm::StringRef;
using Folders = std::vector<std::string>;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr StringRef TorchMark = "c10/core/TensorImpl.h";

bool isTorchHeader(StringRef Name) {
  return llvm::is_contained({"torch", "ATen", "c10", "THC"},
                            Name.split('/').first);
}

static std::string firstHolding(const Folders &Dirs, StringRef Header) {
  auto Found = llvm::find_if(
      Dirs, [&](StringRef Dir) { return fs::exists(Dir + "/" + Header); });
  return Found == Dirs.end() ? "" : *Found;
}

static std::string textOf(const llvm::Twine &File) {
  auto Buffer = llvm::MemoryBuffer::getFile(File);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// They come first, so that the command's own -D and -U win.
static void addMacros(BuildFlags &Flags, StringRef Setup) {
  Folders Macros = {"-DTORCH_API_INCLUDE_EXTENSION_H"};
  if (llvm::none_of(Flags.Macros, [](StringRef Macro) {
        return Macro.starts_with("-DTORCH_EXTENSION_NAME=");
      }))
    Macros.emplace_back("-DTORCH_EXTENSION_NAME=extension");
  // Many projects guard their CUDA half with one of these.
  llvm::Regex Switch(
      R"re((\(["']|-D)([A-Z0-9_]*(WITH|USE)_(CUDA|GPU))(["'] *, *(None|1|["']1?["'])|=1|["']$|["'][],]))re",
      llvm::Regex::Newline);
  llvm::SmallVector<StringRef> Match;
  for (StringRef Rest = Setup; Switch.match(Rest, &Match);
       Rest = Rest.substr(Match[0].end() - Rest.begin()))
    if (Match[1] == "-D" || Match[5].contains(','))
      Macros.push_back(("-D" + Match[2]).str());
  if (Flags.Lang == Language::Cuda && !Setup.empty())
    for (StringRef Name :
         {"__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF_CONVERSIONS__",
          "__CUDA_NO_BFLOAT16_CONVERSIONS__", "__CUDA_NO_HALF2_OPERATORS__"})
      if (!Setup.contains(("-U" + Name).str()))
        Macros.push_back(("-D" + Name).str());
  Flags.Macros.insert(Flags.Macros.begin(), Macros.begin(), Macros.end());
}

/// The text of the nearest setup.py in or above Folder, up to Root, or of a
/// script that builds with cpp_extension.load.
static std::string setupScript(StringRef Folder, StringRef Root) {
  for (;
       !Root.empty() && isWithin(Folder, Root) && path::has_parent_path(Folder);
       Folder = path::parent_path(Folder)) {
    if (fs::exists(Folder + "/setup.py"))
      return textOf(Folder + "/setup.py");
    Folders Entries = folderEntries(Folder);
    llvm::sort(Entries);
    for (StringRef Entry : Entries)
      if (Entry.ends_with(".py") && fs::is_regular_file(Entry))
        if (std::string Text = textOf(Entry);
            StringRef(Text).contains("cpp_extension"))
          return Text;
  }
  return "";
}

static Folders namedFolders(const BuildFlags &Flags) {
  Folders Named = Flags.IncludeDirs;
  llvm::append_range(Named, Flags.SystemDirs);
  return Named;
}

void completeTorchFlags(BuildFlags &Flags, const Toolkit &Cuda) {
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
  // These come last, so that the toolkit's own copies win.
  auto AddLast = [&](const std::string &Dir) {
    if (!Dir.empty() && !llvm::is_contained(Flags.AfterDirs, Dir))
      Flags.AfterDirs.push_back(Dir);
  };
  Named.push_back(Cuda.Root + "/include");
  for (StringRef Header : {"Python.h", "pybind11/pybind11.h", "cublas_v2.h",
                           "cusparse.h", "cusolverDn.h"})
    if (firstHolding(Named, Header).empty())
      AddLast(findInPython(Header, Root,
                           Header.starts_with("cus") ? Asking::Never
                                                     : Asking::Last));
  AddLast(shippedHeaders() + "/torch-fallback");
  // A command that cpp_extension wrote has its macros.
  if (!llvm::is_contained(Flags.Macros, "-DTORCH_API_INCLUDE_EXTENSION_H"))
    addMacros(Flags, setupScript(Folder, Root));
}

bool addTorch(BuildFlags &Flags, const Toolkit &Cuda) {
  if (!firstHolding(namedFolders(Flags), TorchMark).empty())
    return false;
  std::string Torch =
      findInPython(TorchMark, projectRoot(path::parent_path(Flags.File)),
                   Asking::BeforeSystem);
  if (Torch.empty())
    return false;
  Flags.SystemDirs.push_back(realPath(Torch));
  completeTorchFlags(Flags, Cuda);
  return true;
}

llvm::Error chooseTorch(StringRef Folder) {
  std::string Prefix = absolutePath(Folder);
  // Workers and the programs that we start inherit it.
  setenv("LIBTORCH", Prefix.c_str(), /*overwrite=*/1);
  if (std::string Found = findInPython(TorchMark, "", Asking::Never);
      !isWithin(Found, Prefix))
    return llvm::createStringError("there is no PyTorch in '" + Folder +
                                   "'; name an environment that has it, or the "
                                   "folder of torch or libtorch");
  return llvm::Error::success();
}

llvm::StringRef adviceForTorchHeader(StringRef Name) {
  if (isTorchHeader(Name))
    return "activate an environment with PyTorch (`pip install torch`; the CPU "
           "build will do), or name it with --torch-path";
  if (Name == "Python.h")
    return "install Python's headers, such as the package python3-dev";
  return Name.starts_with("pybind11/")
             ? "install it with `pip install pybind11`"
             : "";
}

} // namespace cudatidy
