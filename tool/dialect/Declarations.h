// The parts of nvcc's dialect that are mended as declarations are made.
#pragma once

#include <memory>

namespace clang {
class SemaConsumer;
} // namespace clang

namespace cudatidy {

/// Must come before the first parse of the process.
void registerAttributes();

/// For one parse of CUDA or C++.
std::unique_ptr<clang::SemaConsumer> makeDeclarationRepairer();

} // namespace cudatidy
