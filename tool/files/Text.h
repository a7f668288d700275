// Reading and writing the text of users' files.
#pragma once

#include "llvm/Support/JSON.h"

namespace cudatidy {

/// Takes a byte-order mark, and refuses nesting that would overflow the stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

/// A file that is there keeps its mode, its owner and the links to it. It is
/// replaced atomically wherever that keeps them.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace cudatidy
