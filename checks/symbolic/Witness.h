// Shows that facts can hold together, by finding numbers for the program's
// unknowns under which they do.
#pragma once

#include "symbolic/Values.h"

namespace cudatidy::engine {

/// False when Facts contradict each other, and also when the counted search
/// finds nothing. Each of Assumptions must hold too, where it is about an
/// unknown that Facts are about.
bool hasWitness(Values &V, Condition Facts,
                llvm::ArrayRef<Condition> Assumptions = {});

} // namespace cudatidy::engine
