// Runs the user's command in a copy of their tree that has a probe in it.
#pragma once

#include "prove/Suspect.h"
#include "llvm/ADT/ArrayRef.h"
#include <chrono>

namespace cudatidy::prove {

/// Command builds the program and runs it. The copy is made in Scratch.
llvm::Expected<Proof> proveOnHost(const Suspect &S,
                                  llvm::ArrayRef<std::string> Command,
                                  const std::string &Scratch,
                                  std::chrono::seconds Limit);

} // namespace cudatidy::prove
