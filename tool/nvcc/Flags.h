// The flags of nvcc and of host compilers, as tables.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cudatidy {

/// What a flag does to the way a file is read.
enum class Effect {
  None,
  Define,
  Undefine,
  QuoteDir,
  IncludeDir,
  SystemDir,
  AfterDir,
  PreInclude,
  Standard,
  Language,
  Output,
  Preprocess,
  Architecture,
  Optimize,
  NoExceptions,
  TemplateDepth,
  HostCompiler,
  HostFlags,
  OptionsFile,
  ToolkitPath,
  /// Defines the row's macro, unless the value turns the feature off.
  Feature,
  /// Goes to Clang as the row's name, followed by the value.
  Forward,
  ForwardPath,
};

enum class Takes {
  Nothing,
  /// After "=", or as the next word; a one-letter flag also joined.
  Value,
  /// The same, split at commas.
  List,
  /// The rest of the word, which may be empty.
  Suffix,
};

struct FlagInfo {
  llvm::StringRef Name;
  llvm::StringRef ShortName;
  Takes Form = Takes::Nothing;
  Effect Does = Effect::None;
  llvm::StringRef Macro = {};
};

struct FlagMatch {
  const FlagInfo *Flag = nullptr;
  /// Absent when the flag takes nothing, or the next word.
  std::optional<llvm::StringRef> Value;
};

/// Every flag of `nvcc --help`. Names carry their dashes.
llvm::ArrayRef<FlagInfo> nvccFlags();

/// Looks among nvcc's flags if AsNvcc, and then among a host compiler's. Flag
/// is null for a word that the tables lack.
FlagMatch matchFlag(llvm::StringRef Word, bool AsNvcc);

} // namespace cudatidy
