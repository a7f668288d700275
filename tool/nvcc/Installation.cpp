#include "nvcc/Installation.h"
#include "files/Paths.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include <dlfcn.h>

namespace cudatidy {

namespace fs = llvm::sys::fs;

/// The shared library that holds Address, or else the program.
static std::string fileThatHolds(void *Address) {
  Dl_info Info;
  if (dladdr(Address, &Info) && llvm::StringRef(Info.dli_fname).contains(".so"))
    return realPath(Info.dli_fname);
  return fs::getMainExecutable("", Address);
}

const std::string &ownPrefix() {
  static char Anchor;
  static const std::string Prefix = installPrefixOf(fileThatHolds(&Anchor));
  return Prefix;
}

const std::string &shippedHeaders() {
  static const std::string Folder = ownPrefix() + "/share/cuda-tidy/include";
  return Folder;
}

std::string shippedSysroot() {
  return ownPrefix() + "/share/cuda-tidy/sysroot";
}

std::string dialectHeader() { return shippedHeaders() + "/cuda_tidy_nvcc.h"; }

std::string builtinVariablesHeader() {
  return shippedHeaders() + "/cuda_tidy_builtin_vars.h";
}

const std::string &clangResourceDir() {
  static const std::string Folder = []() -> std::string {
    std::string Library =
        fileThatHolds(reinterpret_cast<void *>(&fs::getMainExecutable));
    std::string Beside = installPrefixOf(Library) + "/lib/clang/" +
                         std::to_string(LLVM_VERSION_MAJOR);
    if (fs::exists(Beside + "/include/__clang_cuda_runtime_wrapper.h"))
      return Beside;
    return CUDA_TIDY_CLANG_RESOURCE_DIR;
  }();
  return Folder;
}

} // namespace cudatidy
