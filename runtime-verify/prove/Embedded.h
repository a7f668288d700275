// The code in inserted/, which is compiled into the user's program.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"

namespace cudatidy::prove {

inline llvm::StringRef embeddedFile(llvm::StringRef Wanted) {
  static constexpr struct {
    llvm::StringLiteral Name, Text;
  } Files[] = {
#include "InsertedFiles.inc"
  };
  for (const auto &[Name, Text] : Files)
    if (Name == Wanted)
      return Text;
  llvm_unreachable("the build embeds every file of the folder");
}

} // namespace cudatidy::prove
