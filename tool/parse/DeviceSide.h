// Shows the parser the code that nvcc compiles for the device.
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// Defines __CUDA_ARCH__ in the project's own files, as the newest architecture
/// of the build. Libraries do not see it, so their precompiled headers hold.
void defineArchInProject(clang::Preprocessor &PP);

} // namespace cudatidy
