// Reads and writes one path's memory through pointers. None of this is an
// access that the checks hear of.
#pragma once

#include "state/memory/Memory.h"

namespace cudatidy::engine {

class AddressSpace {
public:
  AddressSpace(Regions &Blocks, Memory &Objects, Condition Path, bool OnDevice)
      : Blocks(Blocks), Algebra(Blocks.values()), Objects(Objects), Path(Path),
        OnDevice(OnDevice) {}

  struct Target {
    Condition When;
    Address Is;
  };
  /// The places that V may point to, without null. One with no region if there
  /// are too many.
  llvm::SmallVector<Target, 1> targets(Value V);
  Space spaceAt(Address A);

  Value load(Value From, int64_t Size);
  void store(Value To, int64_t Size, Value V);
  void copy(Value To, Value From, Value Size);
  void zero(Value To, Value Size);
  void forget(Value To, Value Size);

  /// What code that is not followed does with a pointer. Each takes in those
  /// before it.
  enum class Callee : uint8_t {
    WritesTarget,
    FollowsPointers,
    KeepsPointers,
    CallsCuda,
  };
  /// Havocs what such code can reach through an argument.
  void havocArgument(Value V, const ir::Operand &How, Callee May);

private:
  const Object &object(RegionId Id) { return Objects.object(Blocks, Id); }
  Object &edit(RegionId Id) { return Objects.edit(Blocks, Id); }
  Value resolve(Value V) { return Algebra.resolve(V, Path); }
  void update(Value To,
              llvm::function_ref<void(Contents &, Value Offset)> Change);
  void havocReachable(RegionId From, Callee May);

  Regions &Blocks;
  Values &Algebra;
  Memory &Objects;
  Condition Path;
  bool OnDevice;
};

} // namespace cudatidy::engine
