#include "nvcc/ClangCommand.h"
#include "files/Paths.h"
#include "nvcc/HostCompiler.h"
#include "nvcc/Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Clang searches these last by itself. To name them breaks #include_next.
static bool isStandardDir(StringRef Dir) {
  return Dir == "/usr/include" || Dir == "/usr/local/include";
}

static bool holdsToolkit(StringRef Dir) {
  return fs::exists(Dir + "/cuda_runtime_api.h") &&
         fs::exists(Dir + "/driver_types.h");
}

static bool isInstalled(StringRef Dir) {
  return Dir.starts_with("/usr/") || Dir.starts_with("/opt/") ||
         Dir.contains("/site-packages/");
}

/// Sorts the build's include folders into the project's and libraries'.
static void sortIncludeDirs(const BuildFlags &Flags, const Toolkit &Cuda,
                            ClangCommand &Result) {
  StringRef Folder = path::parent_path(Flags.File);
  std::string Root = projectRoot(Folder);
  if (Root.empty())
    Root = Folder;
  auto Add = [](std::vector<std::string> &Dirs, const std::string &Dir) {
    if (!isStandardDir(Dir) && !llvm::is_contained(Dirs, Dir))
      Dirs.push_back(Dir);
  };
  auto Sort = [&](const std::string &Dir, bool IsLibrary) {
    // The chosen toolkit comes last, and no other may be mixed with it.
    if (holdsToolkit(Dir) ||
        (path::filename(Dir) == "cccl" && holdsToolkit(path::parent_path(Dir))))
      return;
    if (holdsThrust(Dir) && isWithin(Flags.File, Dir)) {
      for (const char *Prefix : {"thrust/", "cub/", "cuda/"})
        Result.Arguments.push_back(std::string("--system-header-prefix=") +
                                   Prefix);
      IsLibrary = false;
    } else if (holdsThrust(Dir)) {
      IsLibrary = true;
    }
    Add(IsLibrary ? Result.LibraryDirs : Result.ProjectDirs, Dir);
  };
  auto IsOwn = [&](StringRef Dir) {
    return isWithin(realPath(Dir), realPath(Root)) && !isVendored(Dir, Root);
  };

  Add(Result.LibraryDirs, shippedHeaders());
  for (const std::string &Dir : Flags.IncludeDirs)
    Sort(Dir, isInstalled(Dir) && !isInstalled(Flags.File) && !IsOwn(Dir));
  for (const std::string &Dir : Flags.SystemDirs)
    Sort(Dir, !IsOwn(Dir));
  for (const std::string &Dir : Cuda.IncludeDirs)
    Add(Result.LibraryDirs, Dir);
}

static std::string standard(const BuildFlags &Flags) {
  StringRef Named = Flags.Standard;
  if (Flags.Lang == Language::C)
    return Named.empty() || Named.contains("++") ? "gnu17" : Named.str();
  if (!Named.contains("++"))
    return "gnu++17";
  // Clang's CUDA headers need C++11.
  return Named.ends_with("98") || Named.ends_with("03") ? "gnu++11"
                                                        : Named.str();
}

static std::vector<unsigned> architectures(const BuildFlags &Flags,
                                           const Toolkit &Cuda) {
  if (Flags.Targets == ArchitectureSet::Listed)
    return Flags.Architectures;
  std::vector<unsigned> All = {50, 52, 53, 60, 61, 62, 70,
                               72, 75, 80, 86, 87, 89, 90};
  if (Cuda.Major >= 13)
    All = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};
  else if (Cuda.Minor >= 8)
    All.insert(All.end(), {100, 101, 120});
  if (Flags.Targets == ArchitectureSet::AllMajor)
    llvm::erase_if(All, [Oldest = All.front()](unsigned Capability) {
      return Capability % 10 && Capability != Oldest;
    });
  return All;
}

static void addNvccMacros(const BuildFlags &Flags, const Toolkit &Cuda,
                          std::vector<std::string> &Arguments) {
  // The forced header defines __NVCC__ from these, after Clang's own headers.
  Arguments.push_back("-D__CUDA_TIDY_MAJOR__=" + std::to_string(Cuda.Major));
  Arguments.push_back("-D__CUDA_TIDY_MINOR__=" + std::to_string(Cuda.Minor));
  std::vector<std::string> List;
  for (unsigned Capability : architectures(Flags, Cuda))
    List.push_back(std::to_string(Capability * 10));
  if (List.empty())
    List.emplace_back(Cuda.Major >= 13 ? "750" : "520");
  Arguments.push_back("-D__CUDA_TIDY_ARCH_LIST__=" + llvm::join(List, ","));
}

/// Clang stops at a processor that it does not know.
static bool isUnderstood(StringRef Flag) {
  if (!Flag.starts_with("-m"))
    return true;
  if (!llvm::Triple(llvm::sys::getProcessTriple()).isX86())
    return false;
  return !Flag.consume_front("-march=") || Flag == "native" ||
         llvm::X86::parseArchX86(Flag, /*Only64Bit=*/true) !=
             llvm::X86::CK_None;
}

ClangCommand translate(const BuildFlags &Flags, const Toolkit &Cuda) {
  ClangCommand Result;
  Result.File = Flags.File;
  Result.IsCuda = Flags.Lang == Language::Cuda;
  Result.GuessedCxxStandard =
      Flags.Lang != Language::C && Flags.Standard.empty();
  Result.QuoteDirs = Flags.QuoteDirs;
  Result.PreIncludes = Flags.PreIncludes;

  std::vector<std::string> &Arguments = Result.Arguments;
  auto Add = [&](std::initializer_list<std::string> Words) {
    Arguments.insert(Arguments.end(), Words);
  };
  // The driver's -include would load a precompiled header that lies beside it.
  auto Force = [&](const std::string &Header) {
    Add({"-Xclang", "-include", "-Xclang", Header});
  };
  Add({"clang", "--no-default-config", "-fsyntax-only", "-x",
       Result.IsCuda               ? "cuda"
       : Flags.Lang == Language::C ? "c"
                                   : "c++",
       "-std=" + standard(Flags), "-resource-dir=" + clangResourceDir()});
  if (Result.IsCuda) {
    // Clang's own search wants a whole toolkit of a version that it knows.
    Add({"--cuda-host-only", "-nocudainc", "-nocudalib",
         "--cuda-path=" + Cuda.Root, "-Wno-unknown-cuda-version", "-Xclang",
         "-target-sdk-version=12.0", "-Xclang", "-fgpu-rdc", "-Xclang",
         "-fcuda-allow-variadic-functions"});
    Force(builtinVariablesHeader());
    Force("__clang_cuda_runtime_wrapper.h");
  }
  if (Result.IsCuda || Flags.IsNvcc) {
    addNvccMacros(Flags, Cuda, Arguments);
    Force(dialectHeader());
  }

  const GccInstallation &Gcc = findGcc(Flags.HostCompiler);
  // --sysroot, --gcc-toolchain or --gcc-install-dir.
  bool NamesToolchain = llvm::any_of(
      Flags.Forwarded, [](StringRef Flag) { return Flag.starts_with("--"); });
  if (!Gcc.Dir.empty() && !NamesToolchain)
    Add({"--gcc-install-dir=" + Gcc.Dir});
  bool UsesShipped = Gcc.IsShipped && !NamesToolchain;
  if (UsesShipped)
    Add({"--sysroot=" + shippedSysroot()});
  llvm::copy_if(Flags.Forwarded, std::back_inserter(Arguments), isUnderstood);
  llvm::append_range(Arguments, Flags.Macros);

  sortIncludeDirs(Flags, Cuda, Result);
  for (const std::string &Dir : Result.QuoteDirs)
    Add({"-iquote" + Dir});
  for (const std::string &Dir : Result.ProjectDirs)
    Add({"-I" + Dir});
  for (const std::string &Dir : Result.LibraryDirs)
    Add({"-isystem" + Dir});
  std::vector<std::string> Last = Flags.AfterDirs;
  Last.push_back(shippedHeaders() + "/fallback");
  if (UsesShipped)
    Last.insert(Last.end(), {"/usr/local/include", "/usr/include"});
  if (!Gcc.Dir.empty())
    Last.push_back(Gcc.Dir + "/include");
  for (const std::string &Dir : Last)
    Add({"-idirafter" + Dir});
  for (const std::string &Header : Flags.PreIncludes)
    Force(Header);

  // What Clang adds by itself.
  std::string Multiarch =
      llvm::Triple(llvm::sys::getProcessTriple()).getArchName().str();
  Result.LibraryDirs.insert(
      Result.LibraryDirs.end(),
      {clangResourceDir() + "/include", "/usr/local/include",
       "/usr/include/" + Multiarch + "-linux-gnu", "/usr/include"});
  if (UsesShipped)
    Result.LibraryDirs.insert(
        Result.LibraryDirs.end(),
        {shippedSysroot() + "/usr/include/" + Multiarch + "-linux-gnu",
         shippedSysroot() + "/usr/include"});
  if (!Gcc.CxxHeaders.empty())
    Result.LibraryDirs.push_back(Gcc.CxxHeaders);
  llvm::append_range(Result.LibraryDirs, Last);
  return Result;
}

} // namespace cudatidy
