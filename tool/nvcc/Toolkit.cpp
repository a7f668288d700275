#include "nvcc/Toolkit.h"
#include "files/Paths.h"
#include "nvcc/Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// CUDART_VERSION, such as 12040, or 0.
static unsigned runtimeVersion(StringRef IncludeDir) {
  auto Header = llvm::MemoryBuffer::getFile(IncludeDir + "/cuda_runtime_api.h");
  unsigned Version = 0;
  if (Header)
    (*Header)
        ->getBuffer()
        .split("#define CUDART_VERSION")
        .second.ltrim()
        .consumeInteger(10, Version);
  return Version;
}

bool holdsThrust(StringRef Dir) {
  return llvm::any_of(ThrustMarks, [&](StringRef Mark) {
    return fs::exists(Dir + "/" + Mark);
  });
}

llvm::Expected<Toolkit> readToolkit(StringRef Root) {
  Toolkit Found{absolutePath(Root)};
  std::string Host =
      llvm::Triple(llvm::sys::getProcessTriple()).getArchName().str();
  // conda has only the folders under targets/.
  for (const std::string &Tail :
       {std::string("/include"), "/targets/" + Host + "-linux/include",
        std::string("/targets/sbsa-linux/include")}) {
    std::string Dir = realPath(Found.Root + Tail);
    unsigned Version = runtimeVersion(Dir);
    if (!Version)
      continue;
    if (!fs::exists(Dir + "/crt/host_defines.h"))
      return llvm::createStringError(
          "the CUDA toolkit in '" + Found.Root +
          "' lacks the compiler's headers (crt/host_defines.h)");
    Found.Major = Version / 1000;
    Found.Minor = Version % 1000 / 10;
    Found.IncludeDirs = {Dir};
    if (fs::is_directory(Dir + "/cccl"))
      Found.IncludeDirs.push_back(Dir + "/cccl");
    return Found;
  }
  return llvm::createStringError("no CUDA toolkit in '" + Found.Root +
                                 "': it has no include/cuda_runtime_api.h");
}

/// /usr/local/cuda-*, newest first.
static std::vector<std::string> versionedRoots() {
  std::vector<std::string> Roots = folderEntries("/usr/local");
  llvm::erase_if(Roots, [](StringRef Root) {
    return !path::filename(Root).starts_with("cuda-");
  });
  llvm::sort(Roots,
             [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Roots;
}

static std::optional<Toolkit> firstToolkit(llvm::ArrayRef<std::string> Roots) {
  for (const std::string &Root : Roots)
    if (!Root.empty())
      if (auto Found = llvm::expectedToOptional(readToolkit(Root)))
        return Found;
  return std::nullopt;
}

static std::optional<Toolkit> defaultToolkit() {
  auto Variable = [](StringRef Name) {
    return llvm::sys::Process::GetEnv(Name).value_or("");
  };
  std::vector<std::string> Roots = {Variable("CUDA_PATH"),
                                    Variable("CUDA_HOME"),
                                    Variable("CUDAToolkit_ROOT")};
  if (auto Nvcc = llvm::sys::findProgramByName("nvcc"))
    Roots.push_back(installPrefixOf(*Nvcc));
  Roots.insert(Roots.end(), {Variable("CONDA_PREFIX"), "/usr/local/cuda"});
  llvm::append_range(Roots, versionedRoots());
  Roots.insert(Roots.end(), {"/opt/cuda", "/usr", CUDA_TIDY_CUDA_PATH});
  // Headers that were installed for cuda-tidy: by conda or by hand, by pip, and
  // by the hook.
  std::string Data = Variable("XDG_DATA_HOME");
  if (Data.empty())
    Data = Variable("HOME") + "/.local/share";
  Roots.insert(Roots.end(),
               {ownPrefix() + "/cuda", ownPrefix() + "/../nvidia/cu13",
                Data + "/cuda-tidy/cuda"});
  return firstToolkit(Roots);
}

llvm::Expected<Toolkit> findToolkit(StringRef CudaPath,
                                    const BuildFlags &Flags) {
  if (!CudaPath.empty())
    return readToolkit(CudaPath);
  std::vector<std::string> Named = {Flags.ToolkitHint};
  for (const std::string &Dir :
       llvm::concat<const std::string>(Flags.IncludeDirs, Flags.SystemDirs))
    if (fs::exists(Dir + "/cuda_runtime_api.h"))
      Named.push_back(path::parent_path(Dir).str());
  if (std::optional<Toolkit> Found = firstToolkit(Named))
    return *Found;
  if (std::optional<Toolkit> Found = defaultToolkit())
    return *Found;
  return llvm::createStringError(
      "no CUDA toolkit was found; name its folder with --cuda-path=DIR or "
      "CUDA_PATH (its headers are enough), or get the headers as "
      "docs/install.md shows; with pip, the wheel's extra [cuda] has them");
}

} // namespace cudatidy
