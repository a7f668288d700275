// The part of nvcc's dialect for which the command line parses a file again.
// clangd parses once, so here it is handled on the way.
#pragma once

namespace cudatidy {

/// From now on, an initialised array of variable length is no error in CUDA,
/// and our remarks reach clangd.
void registerOnePassDialect();

} // namespace cudatidy
