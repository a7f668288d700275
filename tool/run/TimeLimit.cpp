#include "run/TimeLimit.h"
#include "run/Workers.h"
#include <set>

namespace cudatidy {
namespace {

class RestartingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (File)
      if (auto Status = (*File)->status();
          Status && Opened.insert(Status->getUniqueID()).second)
        restartTimeLimit();
    return File;
  }

private:
  std::set<llvm::sys::fs::UniqueID> Opened;
};

} // namespace

FileSystem restartingTimeLimit(FileSystem Files) {
  return llvm::makeIntrusiveRefCnt<RestartingFileSystem>(std::move(Files));
}

} // namespace cudatidy
