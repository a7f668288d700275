// Supplies what torch.utils.cpp_extension adds to an extension's commands. It
// reads the project's setup.py as text, and never runs it.
#pragma once

#include "nvcc/Command.h"
#include "nvcc/Toolkit.h"

namespace cudatidy {

/// Whether an #include of this name asks for PyTorch.
bool isTorchHeader(llvm::StringRef Name);

/// Where Flags names PyTorch's headers, makes them a library's and adds the
/// folders and macros that they need and that Flags lacks.
void completeTorchFlags(BuildFlags &Flags, const Toolkit &Cuda);

/// The same with the PyTorch of the environment. False when there is none, or
/// when Flags has one already.
bool addTorch(BuildFlags &Flags, const Toolkit &Cuda);

/// Makes addTorch take the one in Folder.
llvm::Error chooseTorch(llvm::StringRef Folder);

/// What to install for a header that is missing, if it is one that extensions
/// need. Else empty.
llvm::StringRef adviceForTorchHeader(llvm::StringRef Name);

} // namespace cudatidy
