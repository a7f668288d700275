// Finds the members that a program allocates and never releases, though it has
// a function for releasing such things.
#pragma once

#include "program/FlowGraph.h"

namespace cudatidy::engine {

struct ForgottenMember {
  const FlowGraph::Slot *Member;
  const FlowGraph::Call *MadeBy;
  /// Its class's destructor, or the function that releases what is allocated
  /// beside it.
  const Routine *Releaser;
};

std::vector<ForgottenMember> findForgottenMembers(const Program &P,
                                                  const FlowGraph &Flows);

} // namespace cudatidy::engine
