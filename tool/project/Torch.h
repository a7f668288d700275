// Supplies what torch.utils.cpp_extension adds to an extension's commands. It
// reads the project's setup.py as text, and never runs it.
#pragma once

#include "nvcc/Command.h"

namespace cudatidy {

/// Whether an #include of this name asks for PyTorch.
bool isTorchHeader(llvm::StringRef Name);

/// Where Flags names PyTorch's headers, makes them a library's and adds the
/// folders and macros that they need and that Flags lacks.
void completeTorchFlags(BuildFlags &Flags);

/// The same with the PyTorch of the environment. False when there is none, or
/// when Flags has one already.
bool addTorch(BuildFlags &Flags);

} // namespace cudatidy
