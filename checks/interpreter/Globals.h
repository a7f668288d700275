// Gives regions to what exists before a run does: global variables, literals,
// functions, and the blocks that members and globals already point to.
#pragma once

#include "interpreter/Frame.h"
#include "interpreter/Machine.h"
#include "program/Slots.h"

namespace cudatidy::engine {

class Interpreter;

class Globals {
public:
  Globals(Interpreter &Runner, Machine &M) : Runner(Runner), M(M) {}

  /// The address that a `global` instruction names.
  Value variable(Frame &F);
  /// The same for a literal, a function or a virtual table.
  Value constant(Frame &F);
  void runDynamicInitializers();

  /// Gives an unknown pointer, which the instruction in progress has loaded or
  /// got from a call, the space of all that the program can put there, if O has
  /// one.
  void recognise(Frame &F, Value Pointer, const Slots::Origin *O);
  /// The same for the parameters whose space the user has named.
  void recogniseParameters(Frame &F);

private:
  RegionId create(const Variable &V);
  void initialize(const Variable &V, RegionId Id);

  Interpreter &Runner;
  Machine &M;
  /// By definition and by side.
  llvm::DenseMap<std::pair<const void *, unsigned>, RegionId> Named;
  /// For each slot, the first handle that was loaded from it.
  llvm::DenseMap<const void *, RegionId> AliasClasses;
};

} // namespace cudatidy::engine
