#include "project/Database.h"
#include "files/Paths.h"
#include "files/Text.h"
#include "project/Ninja.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;

static constexpr llvm::StringLiteral FileName = "/compile_commands.json";
static constexpr llvm::StringLiteral NinjaName = "/build.ninja";

static bool isExtensionBuild(const std::string &File) {
  auto Buffer = llvm::MemoryBuffer::getFile(File);
  return Buffer && (*Buffer)->getBuffer().contains("\nrule cuda_compile");
}

static llvm::Expected<Command> readEntry(const json::Value &Entry,
                                         StringRef Folder) {
  std::string Directory;
  std::string File;
  std::optional<std::string> Line;
  std::optional<std::vector<std::string>> Words;
  json::Path::Root Where("entry");
  json::ObjectMapper Fields(Entry, Where);
  if (!Fields || !Fields.map("directory", Directory) ||
      !Fields.map("file", File) || !Fields.map("command", Line) ||
      !Fields.map("arguments", Words))
    return Where.getError();
  if (!Line && !Words)
    return llvm::createStringError(
        "it has no \"command\" and no \"arguments\"");
  Directory = absolutePath(Directory, Folder);
  return Command{Directory, realPath(absolutePath(File, Directory)),
                 Words ? std::move(*Words) : splitWords(*Line)};
}

llvm::Expected<std::vector<Command>> loadDatabase(StringRef Path) {
  std::string File = absolutePath(Path);
  if (fs::is_directory(File))
    File += fs::exists(File + FileName.str()) ||
                    !isExtensionBuild(File + NinjaName.str())
                ? FileName
                : NinjaName;
  auto Fail = [&](const llvm::Twine &Cause) {
    return llvm::createStringError("cannot use the compile database '" + File +
                                   "': " + Cause);
  };
  auto Buffer = llvm::MemoryBuffer::getFile(File);
  if (!Buffer)
    return Fail(Buffer.getError().message() +
                "; make one with `cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON` or "
                "`bear -- make`, or leave out -p");
  if (StringRef(File).ends_with(NinjaName)) {
    if (!isExtensionBuild(File))
      return Fail("PyTorch did not write it; run `ninja -t compdb > "
                  "compile_commands.json` in its folder");
    return readNinja((*Buffer)->getBuffer(), path::parent_path(File));
  }
  llvm::Expected<json::Value> Parsed = parseJson((*Buffer)->getBuffer());
  if (!Parsed)
    return Fail("it is not valid JSON: " + toString(Parsed.takeError()));
  const json::Array *Entries = Parsed->getAsArray();
  if (!Entries)
    return Fail("it is not a list of commands");
  std::vector<Command> Commands;
  for (const json::Value &Entry : *Entries) {
    llvm::Expected<Command> Read = readEntry(Entry, path::parent_path(File));
    if (!Read)
      return Fail("entry " + llvm::Twine(Commands.size() + 1) + ": " +
                  toString(Read.takeError()));
    Commands.push_back(std::move(*Read));
  }
  return Commands;
}

/// Build folders, and the folders of presets one or two levels inside them.
static void addBuildFolders(StringRef Folder, unsigned Depth,
                            std::vector<std::string> &Found) {
  for (const std::string &Entry : folderEntries(Folder)) {
    std::string Name = path::filename(Entry).lower();
    if (Depth == 0 && Name != "out" && !StringRef(Name).contains("build"))
      continue;
    if (fs::exists(Entry + FileName.str()))
      Found.push_back(Entry);
    else if (Depth == 0 || (Depth == 1 && Name == "build"))
      addBuildFolders(Entry, Depth + 1, Found);
  }
}

/// setup.py builds in build/temp.PLATFORM. A checkout that has moved since, or
/// that was built in a copy, has no use for that.
static std::optional<std::string> findExtensionBuild(StringRef Folder) {
  std::vector<std::string> Entries = folderEntries(Folder + "/build");
  llvm::sort(Entries);
  for (const std::string &Entry : Entries) {
    std::string File = Entry + NinjaName.str();
    if (!path::filename(Entry).starts_with("temp") || !isExtensionBuild(File))
      continue;
    auto Commands = llvm::expectedToOptional(loadDatabase(File));
    if (Commands && !Commands->empty() &&
        llvm::all_of(*Commands, [&](const Command &C) {
          return isWithin(C.File, Folder) && fs::exists(C.File);
        }))
      return File;
  }
  return std::nullopt;
}

std::optional<std::string> findDatabase(StringRef Folder) {
  std::string Root = projectRoot(Folder);
  do {
    if (fs::exists(Folder + FileName))
      return (Folder + FileName).str();
    std::vector<std::string> Found;
    addBuildFolders(Folder, 0, Found);
    if (!Found.empty())
      return *llvm::min_element(Found) + FileName.str();
    if (std::optional<std::string> Ninja = findExtensionBuild(Folder))
      return Ninja;
    Folder = path::parent_path(Folder);
  } while (isWithin(Folder, Root));
  return std::nullopt;
}

} // namespace cudatidy
