// Analyses a program, and keeps the findings that the user wants to see.
#pragma once

#include "analysis/Analysis.h"
#include "cli/Program.h"
#include "cli/SourceView.h"

namespace cudatidy {

/// Each finding obeys the options of its own file. What goes wrong is added to
/// P.Failures.
Analysis findAllBugs(Program &P, Configuration &Config, Session &S);

/// The same without those that NOLINT, the filters or the choice of files hide.
Analysis findBugs(Program &P, Configuration &Config, SourceView &View,
                  Session &S);

/// By place, and without those that repeat another.
void sortFindings(std::vector<Finding> &Findings);

} // namespace cudatidy
