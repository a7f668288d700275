// The blocks of memory, and the handles, that a run knows of.
#pragma once

#include "models/Row.h"
#include "program/Site.h"
#include "symbolic/Values.h"

namespace cudatidy::engine {

using models::Space;

/// What never changes about a block. The rest is in its Object.
struct Region {
  Space Kind = Space::Unknown;
  models::Family Owner = models::Family::None;
  /// It stands for any of several blocks, at any offset.
  bool IsSummary = false;
  /// It was there before the run, so its pointer may be null or an alias.
  bool Preexists = false;
  /// A graph may have allocated it, and allocates it again at each launch.
  bool MayBelongToGraph = false;
  /// The user has named its space.
  bool IsAnnotated = false;
  /// For a global: other files can name it; it is const; its definition is in
  /// view; what kind it is.
  bool IsExported = false;
  bool IsReadOnly = false;
  bool IsDefined = false;
  std::optional<ir::Storage> Variable;
  /// The variable that it is, or that its address was first stored in.
  llvm::StringRef Name;
  /// The function that allocated it.
  llvm::StringRef Allocator;
  Site Origin;
  /// Where it is declared or allocated, when that is not in this run.
  const ir::Module *DeclaredIn = nullptr;
  ir::Position Declared;
  Value Address;
  /// The device that was current when CUDA made it.
  Value Device;
  /// For what CUDA made in this run: the call, and the path that it is on.
  const models::Function *MadeBy = nullptr;
  Condition MadeOn = Always;
  /// For a handle that was there before the run: others in this class may be
  /// the same one.
  RegionId AliasClass = 0;
  /// For a shadow, the variable on the device.
  RegionId Twin = 0;
  /// For a shadow: the program copies it to the device's variable, or back.
  bool IsMirrored = false;
  /// For a function or a virtual table.
  const Routine *Code = nullptr;
  const models::Function *Row = nullptr;
  const ir::Class *Class = nullptr;
  const Unit *ClassUnit = nullptr;

  Location location() const {
    if (Origin)
      return Origin.location();
    return DeclaredIn ? DeclaredIn->locate(Declared) : Location();
  }
};

/// A region and an offset. Region 0 is an address that is not known.
struct Address {
  RegionId Region = 0;
  Value Offset;
};

class Regions {
public:
  explicit Regions(Values &V);

  Values &values() { return Algebra; }
  Region &operator[](RegionId Id) { return All[Id]; }
  size_t size() const { return All.size(); }

  RegionId create(const Region &R);
  /// Makes an unknown pointer the address of a new region.
  RegionId adopt(Symbol &Pointer, Region R);

  /// Finds the region that V points into, if it has one by now.
  Address split(Value V);
  /// The same, but an unknown pointer gets a region so that it can have fields.
  Address follow(Value V);

  /// Every region that V may point into.
  void forEachTarget(Value V, llvm::function_ref<void(RegionId)> Visit);

  /// A value that may be any of these. Pointers into one space keep that much.
  Value summarize(llvm::ArrayRef<Value> Options);

  /// What has become of a pointer. Memory takes note, on the path in progress.
  enum Fate : uint8_t {
    /// Code that is not followed can get at it.
    Exposed = 1,
    /// The engine no longer knows all that holds it.
    Lost = 2,
  };
  void escape(Value V, uint8_t How = Exposed | Lost);
  bool hasEscaped() const { return !NewlyEscaped.empty(); }
  auto takeEscaped() { return std::move(NewlyEscaped); }

private:
  Values &Algebra;
  std::deque<Region> All;
  llvm::SmallVector<std::pair<RegionId, uint8_t>, 0> NewlyEscaped;
};

} // namespace cudatidy::engine
