// The generated parts of the documentation.
#pragma once

#include "check/CheckInfo.h"
#include "pages/Evidence.h"

namespace cudatidy::pages {

struct Sources {
  const Evidence &Runs;
  llvm::ArrayRef<const CheckInfo *> Checks;
};

struct Block {
  std::string Markdown;
  /// It shows a program that is new, or has changed, since the last run.
  bool HasUnverified = false;
};

/// Request is one of:
///   summary CHECK     its level and summary
///   example FIXTURE   the wrong program and the right one
///   evidence CHECK    what each of its fixtures showed
///   index             the table of checks
///   results           the table of fixtures
///   extensions        the same for those that PyTorch loads
///   rules             the table of rules
llvm::Expected<Block> generateBlock(llvm::StringRef Request,
                                    const Sources &From);

} // namespace cudatidy::pages
