// Where a member or a global points when a run starts in the middle of a
// program: at the one space that all the code in view stores in it.
#pragma once

#include "program/Program.h"
#include <map>
#include <optional>

namespace cudatidy::engine {

class Slots {
public:
  struct Origin {
    /// No value stands for "nothing but null so far".
    std::optional<models::Space> Kind;
    models::Family Owner = models::Family::None;
    /// It may be an alias, or point into the middle of its block.
    bool IsDerived = false;
    const models::Function *Allocator = nullptr;
    const ir::Module *M = nullptr;
    ir::Position Where;
    /// Tells apart the members and globals that loadedBy answers for.
    const void *Slot = nullptr;

    static Origin unknown() { return {models::Space::Unknown}; }
    bool isKnown() const { return Kind && *Kind != models::Space::Unknown; }
    void meet(const Origin &Other);
  };

  explicit Slots(const Program &P);

  /// What Load gives, if it reads a member or global with a known space.
  std::optional<Origin> loadedBy(const Routine &R, const ir::Instruction &Load);

  /// Then pageable memory that the run did not allocate may be registered.
  bool registersMemory() const { return RegistersMemory; }

private:
  struct Mention {
    const Routine *In;
    ir::Register Address;
  };
  struct Place {
    llvm::SmallVector<Mention, 2> Mentions;
    /// For a member: its class's symbol.
    llvm::StringRef Class;
    std::optional<Origin> Result;
  };
  struct Dataflow {
    std::vector<const ir::Instruction *> Definitions;
    std::vector<llvm::SmallVector<const ir::Instruction *, 1>> Users;
  };
  enum class Question : uint8_t { Value, Stored, Returned };

  const Dataflow &dataflow(const Routine &R);
  Place *placeOf(const Routine &R, const ir::Instruction &Address);
  const ir::Instruction *baseOf(const Routine &R, ir::Register Address);
  Origin ofPlace(Place &P);
  Origin ask(Question Q, const Routine &R, ir::Register Reg);
  Origin ofValue(const Routine &R, ir::Register Reg);
  Origin storedThrough(const Routine &R, ir::Register Address);
  Origin storedByCall(const Routine &R, const ir::Instruction &Call,
                      unsigned Position);
  Origin madeBy(const models::Function &Row, const Routine &R,
                const ir::Instruction &Call);

  const Program &P;
  /// By routine. The others, most kernels among them, need no dataflow.
  std::vector<bool> NamesPlace;
  llvm::StringMap<Place> Fields;
  std::map<const Variable *, Place> Globals;
  /// Classes with members that are not in view.
  llvm::StringMap<bool> IsOpen;
  bool RegistersMemory = false;
  std::map<const Routine *, Dataflow> Dataflows;
  llvm::DenseMap<std::pair<const Routine *, uint64_t>, Origin> Answers;
  unsigned Depth = 0;
};

} // namespace cudatidy::engine
