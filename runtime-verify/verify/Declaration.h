// What a program says about itself in its comments: see docs/verify.md.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudatidy::verify {

inline constexpr llvm::StringLiteral WrongData = "wrong data";
inline constexpr llvm::StringLiteral Exception = "an exception";
inline constexpr llvm::StringLiteral NoSymptom = "none";
inline constexpr llvm::StringLiteral Or = " or ";
/// Ends the line that the analyser must flag.
inline constexpr llvm::StringLiteral BugMark = "// BUG";

struct Declaration {
  std::string Check;
  /// The mistake, in a few words.
  std::string About;
  /// Set for a program that stands alone and shows a rule of the runtime.
  std::string Rule;
  /// A CUDA error's name, a signal's name, Exception or WrongData, or several
  /// joined by Or; or else NoSymptom. Empty where nothing is declared: then any
  /// failure will do.
  std::string Symptom;
  /// The device property that, where it is set, makes the program work.
  std::string ToleratedBy;
  std::vector<std::string> Flags;
  std::vector<unsigned> FlaggedLines;
  /// Where the program starts, after the declaration.
  size_t BodyOffset = 0;

  bool operator==(const Declaration &) const = default;
};

/// Reads the `// key: value` lines that open Source, and its BugMarks.
llvm::Expected<Declaration> parseDeclaration(llvm::StringRef Source);

} // namespace cudatidy::verify
