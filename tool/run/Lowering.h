// Brings files to IR: from the cache, or by parsing them in parallel.
#pragma once

#include "run/Session.h"
#include "run/Unit.h"

namespace cudatidy {

/// Fills each unit's Result. A file that fails has errors there.
void lowerUnits(llvm::MutableArrayRef<Unit> Units, Session &S);

/// The same, as if these files held these texts. No result is cached.
void lowerEdited(llvm::ArrayRef<Unit *> Units, const FileTexts &Edited,
                 Session &S);

} // namespace cudatidy
