// Why the analysis was silent: what --coverage shows.
#pragma once

#include "analysis/Analysis.h"
#include "report/Sources.h"
#include "llvm/Support/JSON.h"

namespace cudatidy {

void printCoverage(const Statistics &Seen, llvm::raw_ostream &OS);
llvm::json::Object describeCoverage(const Statistics &Seen,
                                    const report::Sources &Files);

} // namespace cudatidy
