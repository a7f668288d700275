// The source text around findings, read afresh: the ASTs are long gone.
#pragma once

#include "report/Report.h"
#include <memory>

namespace cudatidy {

/// From the current folder, for a file under it.
std::string displayName(llvm::StringRef File);

class SourceView {
public:
  SourceView();
  ~SourceView();

  /// From now on File is taken to hold Text.
  void setText(llvm::StringRef File, llvm::StringRef Text);

  /// Whether a NOLINT comment covers F. Unpaired ones are added to Faults.
  bool isSuppressed(const Finding &F, std::vector<report::Failure> &Faults);

  /// As Clang prints.
  void print(const Finding &F, bool AsError, llvm::raw_ostream &OS);
  void print(const report::Failure &F, llvm::raw_ostream &OS);

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace cudatidy
