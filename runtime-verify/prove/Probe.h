// Puts a probe at the line of a finding in host code.
#pragma once

#include "prove/Suspect.h"

namespace cudatidy::prove {

/// The new text of each file that gets a probe, by its name in the report. No
/// line moves. An error says why this finding cannot be probed.
llvm::Expected<std::map<std::string, std::string>>
insertProbes(const Suspect &S);

} // namespace cudatidy::prove
