#include "nvcc/HostCompiler.h"
#include "files/Paths.h"
#include "nvcc/Installation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <mutex>

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// The one of that major version under Prefix, else the newest.
static GccInstallation installationIn(StringRef Prefix, StringRef Major) {
  llvm::Triple Host(llvm::sys::getProcessTriple());
  GccInstallation Best;
  for (const std::string &Target : folderEntries(Prefix + "/lib/gcc")) {
    llvm::Triple Triple(llvm::Triple::normalize(path::filename(Target)));
    if (Triple.getArch() != Host.getArch() || !Triple.isOSLinux())
      continue;
    for (const std::string &Dir : folderEntries(Target)) {
      StringRef Version = path::filename(Dir);
      std::string Headers = (Prefix + "/include/c++/" + Version).str();
      if (!fs::exists(Headers + "/vector"))
        Headers = Dir + "/include/c++";
      if (!fs::exists(Headers + "/vector"))
        continue;
      if (Version.split('.').first == Major)
        return {Dir, Headers};
      if (Version.compare_numeric(path::filename(Best.Dir)) > 0)
        Best = {Dir, Headers};
    }
  }
  return Best;
}

static GccInstallation installationOf(StringRef Compiler) {
  // -ccbin may name the compiler's folder.
  auto Program = llvm::sys::findProgramByName(
      fs::is_directory(Compiler) ? (Compiler + "/g++").str() : Compiler.str());
  if (!Program || Compiler.contains("clang"))
    return {};
  std::string Real = realPath(*Program);
  return installationIn(installPrefixOf(Real),
                        path::filename(Real).rsplit('-').second);
}

const GccInstallation &findGcc(StringRef Compiler) {
  static std::mutex Mutex;
  static llvm::StringMap<GccInstallation> Known;
  std::scoped_lock Lock(Mutex);
  auto [Entry, IsNew] = Known.try_emplace(Compiler);
  GccInstallation &Found = Entry->second;
  if (!IsNew)
    return Found;
  if (!Compiler.empty())
    Found = installationOf(Compiler);
  if (Found.Dir.empty())
    Found = installationOf("g++");
  if (Found.Dir.empty())
    Found = installationIn("/usr", "");
  if (Found.Dir.empty()) {
    Found = installationIn(shippedSysroot() + "/usr", "");
    Found.IsShipped = !Found.Dir.empty();
  }
  return Found;
}

} // namespace cudatidy
