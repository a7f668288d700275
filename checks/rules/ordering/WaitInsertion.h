// Works out where the missing wait goes, and how to spell it there.
#pragma once

#include "check/Reporter.h"

namespace cudatidy {

/// Adds the advice, and a fix-it if the stream has a name at that place.
void adviseWait(Report &R, const engine::Work &Queued, engine::Site Access);

} // namespace cudatidy
