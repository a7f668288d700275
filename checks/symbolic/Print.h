// Values and conditions as text, for those who debug the engine.
#pragma once

#include "symbolic/Values.h"
#include <string>

namespace cudatidy::engine {

/// "4*x7 + &2 + 16": x is an unknown, and & the address of a region.
std::string toText(Values &V, Value X);
std::string toText(Values &V, Condition C);

} // namespace cudatidy::engine
