// Finds the stretches of source under `#if … __CUDA_ARCH__`. The AST holds only
// what the host sees of them, so on the device they say nothing.
#pragma once

#include "clang/AST/ASTContext.h"

namespace cudatidy::lower {

class ArchBranches {
public:
  /// From an #if to its #endif, with every branch.
  struct Stretch {
    clang::FileID File;
    unsigned Begin, End;
    std::vector<llvm::StringRef> Tokens;
  };

  /// A parse for the device has no such stretches.
  ArchBranches(const clang::ASTContext &Context, bool IsForDevice)
      : Context(Context), IsForDevice(IsForDevice) {}

  /// The stretch that Where is written in, or that its macro is defined in.
  const Stretch *around(clang::SourceLocation Where);
  /// The stretches that begin between two places in one file.
  llvm::SmallVector<const Stretch *> between(clang::SourceLocation From,
                                             clang::SourceLocation To);
  /// Whether any file of the project that the parser read has a stretch.
  bool anywhere();

private:
  const std::vector<Stretch> &inFile(clang::FileID File);

  const clang::ASTContext &Context;
  const bool IsForDevice;
  std::map<clang::FileID, std::vector<Stretch>> Files;
};

} // namespace cudatidy::lower
