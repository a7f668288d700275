// Tells a parse that is long from one that is stuck.
#pragma once

#include "parse/Parse.h"

namespace cudatidy {

/// In a job: Files, but the time limit starts again at each file that is opened
/// for the first time. A large library is thousands of headers, while a macro
/// or a template that explodes does so in one place.
FileSystem restartingTimeLimit(FileSystem Files);

} // namespace cudatidy
