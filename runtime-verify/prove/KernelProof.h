// Builds a reproducer, and asks compute-sanitizer about the finding's line.
#pragma once

#include "prove/Reproducer.h"
#include "verify/Harness.h"

namespace cudatidy::prove {

/// With no GPU in How, it only compiles.
llvm::Expected<Proof> proveInKernel(const Suspect &S, const Reproducer &R,
                                    const verify::Plan &How);

} // namespace cudatidy::prove
