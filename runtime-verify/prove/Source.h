// Finds calls and names in a source file by its text, since the machine with
// the GPU has no Clang. Offsets count from after any byte-order mark.
#pragma once

#include "prove/Suspect.h"

namespace cudatidy::prove {

struct Span {
  size_t Begin = 0, End = 0;
};

struct Call {
  Span Whole;
  /// Empty for a launch.
  llvm::StringRef Name;
  /// What stands in <<<...>>>, and in the parentheses.
  std::vector<Span> Configuration, Arguments;
};

class Source {
public:
  static llvm::Expected<Source> read(const std::string &Path);

  const std::string &text() const { return Text; }
  /// On one line, and without comments.
  std::string spelling(Span S) const;

  /// The launch or the call of the CUDA runtime that holds At, or else the next
  /// one on its line.
  std::optional<Call> cudaCallAt(const Place &At) const;
  /// The call of malloc or calloc that starts at At.
  std::optional<Call> allocationAt(const Place &At) const;
  /// Where the statement at At spells Expression.
  std::optional<Span> find(llvm::StringRef Expression, const Place &At) const;
  /// The parameters' names, if the file defines this kernel.
  std::optional<std::vector<std::string>>
  parametersOf(llvm::StringRef Kernel) const;

private:
  size_t offsetOf(const Place &At) const;
  /// Splits at commas from Begin, and returns where Closer ends, or npos.
  size_t splitList(size_t Begin, llvm::StringRef Closer,
                   std::vector<Span> &Items) const;
  std::optional<Call> launchAt(size_t Chevrons) const;
  std::optional<Call> callAt(size_t Name) const;
  bool isWordAt(size_t Begin, size_t Size) const;

  std::string Text;
  /// Text, with comments and the insides of literals blanked.
  std::string Code;
  bool HasMark = false;
};

} // namespace cudatidy::prove
