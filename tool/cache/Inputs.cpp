#include "cache/Inputs.h"
#include "cache/Record.h"
#include "llvm/Support/MemoryBuffer.h"
#include <ctime>
#include <sys/stat.h>

namespace cudatidy {

using llvm::StringRef;

/// Its first letter is the kind: missing, folder, file or other. A file's goes
/// on with what any change to it would alter, unless the last change is so
/// recent that the next might get the same time.
static std::string stampOf(const std::string &Path) {
  constexpr time_t CoarsestClock = 2;
  struct stat Status;
  if (stat(Path.c_str(), &Status) != 0)
    return "m";
  if (!S_ISREG(Status.st_mode))
    return S_ISDIR(Status.st_mode) ? "d" : "o";
  if (Status.st_ctim.tv_sec + CoarsestClock >= std::time(nullptr))
    return "f";
  return "f" + RecordWriter()
                   .number(Status.st_ino)
                   .number(Status.st_size)
                   .number(Status.st_mtim.tv_sec)
                   .number(Status.st_ctim.tv_sec)
                   .number(Status.st_ctim.tv_nsec)
                   .Bytes;
}

static std::string contentsOf(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  return Buffer ? digest((*Buffer)->getBuffer()) : "unreadable";
}

RecordingFileSystem::Input *RecordingFileSystem::note(const std::string &Path) {
  if (llvm::is_contained(Ignored, Path))
    return nullptr;
  auto [Entry, IsNew] = Inputs.try_emplace(Path);
  if (IsNew)
    Entry->second.Stamp = stampOf(Path);
  return &Entry->second;
}

llvm::ErrorOr<llvm::vfs::Status>
RecordingFileSystem::status(const llvm::Twine &Path) {
  note(Path.str());
  return ProxyFileSystem::status(Path);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
RecordingFileSystem::openFileForRead(const llvm::Twine &Path) {
  Input *Noted = note(Path.str());
  // Reading a pipe or a device may never end.
  if (Noted && Noted->Stamp == "o" && Path.str() != "/dev/null")
    return std::make_error_code(std::errc::not_supported);
  if (Noted && Noted->Stamp.front() == 'f' && Noted->Contents.empty())
    Noted->Contents = contentsOf(Path.str());
  return ProxyFileSystem::openFileForRead(Path);
}

std::vector<std::string> RecordingFileSystem::filesRead() const {
  std::vector<std::string> Files;
  for (const auto &[Path, Noted] : Inputs)
    if (!Noted.Contents.empty())
      Files.push_back(Path);
  return Files;
}

std::string RecordingFileSystem::save() const {
  RecordWriter Out;
  for (const auto &[Path, Noted] : Inputs)
    Out.text(Path).text(Noted.Stamp).text(Noted.Contents);
  return Out.Bytes;
}

bool InputChecker::isUnchanged(StringRef Saved) {
  for (RecordReader In(Saved); !In.atEnd();) {
    StringRef Path = In.text();
    StringRef OldStamp = In.text();
    StringRef OldContents = In.text();
    std::string &Stamp = Stamps[Path];
    if (Stamp.empty())
      Stamp = stampOf(Path.str());
    if (!OldStamp.starts_with(Stamp.front()))
      return false;
    if (OldContents.empty() || (Stamp.size() > 1 && Stamp == OldStamp))
      continue;
    // A fresh checkout has new times and the same bytes.
    std::string &Now = Contents[Path];
    if (Now.empty())
      Now = contentsOf(Path);
    if (Now != OldContents)
      return false;
  }
  return true;
}

} // namespace cudatidy
