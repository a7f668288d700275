// What --init was told, kept for the editor and for later runs.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy::init {

/// Where --init puts what is particular to this machine.
constexpr llvm::StringLiteral GeneratedFolder = ".cuda-tidy";
constexpr llvm::StringLiteral SettingsFile = "settings.json";

/// Paths are absolute, and empty where they are to be searched for.
struct Settings {
  std::string Database;
  std::string CudaPath;
  std::vector<std::string> Flags;

  bool operator==(const Settings &) const = default;
};

std::string print(const Settings &S);

/// Nothing when the project has none that this version can read.
std::optional<Settings> readSettings(llvm::StringRef Project);

/// Those of Folder, which is absolute, or of the nearest folder above it.
std::optional<Settings> settingsAround(llvm::StringRef Folder);

} // namespace cudatidy::init
