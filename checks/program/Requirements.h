// What the uses of a member require of it, against what is stored in it.
#pragma once

#include "program/Slots.h"

namespace cudatidy::engine {

/// Pageable memory is stored in a member that otherwise holds the device's. The
/// host never uses that member, and only CUDA releases it.
struct MisplacedMemory {
  const FlowGraph::Slot *Member;
  const FlowGraph::Call *MadeBy, *ReleasedBy;
};

std::vector<MisplacedMemory> findMisplacedMemory(const Slots &Known);

} // namespace cudatidy::engine
