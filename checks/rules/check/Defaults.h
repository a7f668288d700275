// Lets a check see the number that a program falls back on, as in
// `argc > 1 ? atoi(argv[1]) : 1024`.
#pragma once

#include "interpreter/Events.h"

namespace cudatidy {

/// Calls Judge here. Then, if one of Numbers is chosen by a test of the
/// program's input, it calls it again on the side of that test where the choice
/// is a constant. Judge resolves its values on the path.
void withDefaults(engine::ProgramPoint &Now,
                  llvm::ArrayRef<engine::Value> Numbers,
                  llvm::function_ref<void()> Judge);

} // namespace cudatidy
