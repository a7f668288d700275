// The files that are installed with cuda-tidy, found from where its code is.
#pragma once

#include <string>

namespace cudatidy {

/// PREFIX, for a program in PREFIX/bin or the plugin in PREFIX/lib. The build
/// tree has the same shape.
const std::string &ownPrefix();

/// PREFIX/share/cuda-tidy/include.
const std::string &shippedHeaders();

/// The forced header in it, which supplies what nvcc supplies.
std::string dialectHeader();
/// Another, which comes before Clang's CUDA headers.
std::string builtinVariablesHeader();

/// Where a prebuilt package has the C and C++ libraries' headers.
std::string shippedSysroot();

/// The folder of the headers that belong to the Clang library in use.
const std::string &clangResourceDir();

} // namespace cudatidy
