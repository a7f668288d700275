// What each region holds on one path, and whether it is freed, registered or
// within reach of code that is not followed.
#pragma once

#include "state/Component.h"
#include "state/memory/ObjectMap.h"

namespace cudatidy::engine {

/// What regions hold on a path that has not touched them. One run shares it.
class InitialObjects {
public:
  void set(RegionId Id, ObjectRef Initial) { Known[Id] = std::move(Initial); }
  /// IsStale says that code which is not followed may have written it since.
  const ObjectRef &get(Values &V, RegionId Id, bool IsStale);

private:
  llvm::DenseMap<RegionId, ObjectRef> Known, Forgotten;
};

class Memory {
public:
  explicit Memory(InitialObjects *Initials = nullptr) : Initials(Initials) {}

  /// Null for a region that this path has not made or touched.
  const Object *find(RegionId Id) const { return Objects.find(Id); }
  const Object &object(Regions &Blocks, RegionId Id) const;
  Object &edit(Regions &Blocks, RegionId Id);
  void create(RegionId Id, Value Size, Value Fill);
  /// Its variable has gone out of scope.
  void erase(RegionId Id) { Objects.erase(Id); }
  void forEach(llvm::function_ref<void(RegionId, const Object &)> Visit) const {
    Objects.forEach(Visit);
  }

  /// Marks the regions that have escaped since the last call, on this path.
  void noteEscapes(Regions &Blocks);

  void join(const Join &J, const Memory &Other);
  void widen(Widening &W, const Memory &Previous, const Memory *Earlier);
  void forget(Regions &Blocks, const Havoc &H);
  void print(Regions &Blocks, llvm::raw_ostream &Out) const;

private:
  const ObjectRef &initial(Regions &Blocks, RegionId Id) const;
  /// Gives the value of a cell that has changed, from what it held before.
  using CellChange = llvm::function_ref<Value(RegionId, const Cell &, Value)>;
  void changeCellsSince(Regions &Blocks, const Memory &Before,
                        CellChange Change, bool SkipsIterations);

  ObjectMap Objects;
  InitialObjects *Initials;
  /// How far havoc has reached, for the globals that are not in Objects yet.
  Havoc::Extent Overwritten = Havoc::Nothing;
};

} // namespace cudatidy::engine
