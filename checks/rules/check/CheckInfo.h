// What is declared once about each check, beside its code.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cudatidy {

enum class Level {
  /// Fails on a current GPU.
  Bug,
  /// Fails on a named platform, or breaks a documented rule.
  Portability,
  /// Style or speed. Off by default.
  Advice,
};

inline llvm::StringRef levelName(Level Kind) {
  constexpr llvm::StringRef Names[] = {"bug", "portability", "advice"};
  return Names[static_cast<size_t>(Kind)];
}

struct CheckInfo {
  llvm::StringRef Name;
  Level Kind;
  /// One sentence.
  llvm::StringRef Summary;
  /// It reports what the code does not do, so a statement that did not parse
  /// could prove it wrong.
  bool RestsOnAbsence = false;

  bool isOnByDefault() const { return Kind != Level::Advice; }
};

} // namespace cudatidy
