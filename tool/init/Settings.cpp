#include "init/Settings.h"
#include "files/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::init {

constexpr int Version = 1;

std::string print(const Settings &S) {
  return formatv("{0:2}\n", json::Value(json::Object{{"version", Version},
                                                     {"database", S.Database},
                                                     {"cuda-path", S.CudaPath},
                                                     {"flags", S.Flags}}));
}

std::optional<Settings> readSettings(StringRef Project) {
  auto Buffer = MemoryBuffer::getFile(Project + "/" + GeneratedFolder + "/" +
                                      SettingsFile);
  if (!Buffer)
    return std::nullopt;
  auto Value = expectedToOptional(parseJson((*Buffer)->getBuffer()));
  if (!Value)
    return std::nullopt;
  json::Path::Root Place;
  json::ObjectMapper Fields(*Value, Place);
  Settings S;
  int Stored = 0;
  if (Fields && Fields.map("version", Stored) && Stored == Version &&
      Fields.map("database", S.Database) &&
      Fields.map("cuda-path", S.CudaPath) && Fields.map("flags", S.Flags))
    return S;
  return std::nullopt;
}

std::optional<Settings> settingsAround(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder))
    if (std::optional<Settings> Found = readSettings(Folder))
      return Found;
  return std::nullopt;
}

} // namespace cudatidy::init
