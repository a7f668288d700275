// The rules that the engine relies on without checking them again.
#pragma once

#include "ir/Limits.h"
#include "ir/Module.h"
#include "llvm/Support/Error.h"

namespace cudatidy::ir {

llvm::Error verify(const Module &M, const Function &F);

} // namespace cudatidy::ir
