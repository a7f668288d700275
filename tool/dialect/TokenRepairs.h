// The parts of nvcc's dialect that are mended on the way to the parser.
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// Types the braced lists in a launch, lets a program define functions that
/// only Clang has built in, and keeps a __device__ that the program writes only
/// under __CUDA_ARCH__.
void repairTokens(clang::Preprocessor &PP);

} // namespace cudatidy
