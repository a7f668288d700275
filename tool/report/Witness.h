// The launch that shows a fault inside a kernel, for JSON and SARIF.
#pragma once

#include "ir/Finding.h"
#include "llvm/Support/JSON.h"

namespace cudatidy::report {

llvm::json::Object describeWitness(const Witness &W);

} // namespace cudatidy::report
