// What Clang can leave undone while it precompiles library headers.
#pragma once

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace cudatidy {

/// It must come after the dialect's consumer and before the one that writes.
std::unique_ptr<clang::ASTConsumer> makeShortcuts(clang::CompilerInstance &CI);

} // namespace cudatidy
