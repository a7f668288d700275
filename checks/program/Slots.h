// Where a member or a global points when its trail is lost, or a run starts in
// the middle of a program: to the one space that all the code in view stores in
// it.
#pragma once

#include "models/Annotations.h"
#include "program/FlowGraph.h"

namespace cudatidy::engine {

class Slots {
public:
  struct Origin {
    /// No value stands for "nothing but null so far".
    std::optional<models::Space> Kind;
    models::Family Owner = models::Family::None;
    /// It may be an alias, or point into the middle of its block.
    bool IsDerived = false;
    /// One of the calls that make it. Null where the user names the space.
    const FlowGraph::Call *MadeBy = nullptr;

    bool isKnown() const { return Kind && *Kind != models::Space::Unknown; }
    /// Says whether that changed anything.
    bool meet(const Origin &Other);
  };

  explicit Slots(const Program &P);

  const FlowGraph &flows() const { return Flows; }
  const Origin *heldBy(const FlowGraph::Slot &S) const {
    return known(S.Holds);
  }
  /// What Load gives, if it reads a member or global with a known space.
  const Origin *loadedBy(const ir::Instruction &Load) const;
  /// Load reads a member or a global that nothing sets, and all that could is
  /// in
  /// view.
  bool isAlwaysNull(const ir::Instruction &Load) const;
  const Origin *returnedBy(const Routine &R) const {
    return known(Flows.resultOf(R));
  }
  /// Then pageable memory that the run did not allocate may be registered.
  bool registersMemory() const { return Flows.registersMemory(); }

private:
  const Origin *known(FlowGraph::Node N) const;

  FlowGraph Flows;
  /// By node.
  std::vector<Origin> Origins;
};

/// "Class::member" or the global's name, as the user would write it.
std::string nameOf(const FlowGraph::Slot &S);

} // namespace cudatidy::engine
