// The phrases that several checks share.
#pragma once

#include "interpreter/Events.h"

namespace cudatidy {

/// 'Text' in quotes, or Otherwise when there is no text.
std::string quoted(llvm::StringRef Text, llvm::StringRef Otherwise);
/// What the user calls a pointer: as written at its use, or where it was set.
std::string nameOf(const engine::Pointer &P,
                   llvm::StringRef Otherwise = "this pointer");
/// "device memory", "a stream".
llvm::StringRef describe(engine::Space Kind);
/// A note for the place where a block comes from.
std::string originOf(const engine::Region &Block);
/// A library function as the user writes it: `delete[]` for its symbol.
std::string callName(llvm::StringRef RowName);
/// "kernel 'scale'", "cudaMemcpyAsync".
std::string describe(const engine::Work &W);
/// "stream 's'", "the default stream".
std::string streamOf(const engine::Work &W, engine::ProgramPoint &Now);
/// "is read", "is written by memset".
std::string verbOf(const engine::Access &A);

/// For what the device does, the launch or call; else the access itself.
engine::Site placeOf(const engine::Access &A);
/// The pointer's name at the launch if it is an argument, else at the access.
std::string nameOf(const engine::Access &A);

} // namespace cudatidy
