// What code that is not followed may have changed.
#include "interpreter/Machine.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::engine {

void Machine::forgetReachable(RegionId From, Reach R) {
  llvm::SmallVector<RegionId, 8> Open = {From};
  llvm::SmallDenseSet<RegionId, 8> Seen = {From};
  while (!Open.empty()) {
    RegionId Id = Open.pop_back_val();
    const Object &O = object(Id);
    for (const Cell &C : O.Bytes.cells()) {
      if (R >= Reach::Keeps)
        Blocks.escape(C.Holds);
      Blocks.forEachTarget(C.Holds, [&](RegionId Inner) {
        if (Seen.insert(Inner).second)
          Open.push_back(Inner);
      });
    }
    const Region &Block = Blocks[Id];
    if (R == Reach::Anything && models::isPageable(Block.Kind) &&
        !Block.IsReadOnly)
      edit(Id).Registered = {};
    if (R == Reach::Anything && Block.Kind == Space::Managed)
      edit(Id).Attached = {};
    if (Id != From && !Block.IsReadOnly)
      edit(Id).Bytes = Contents(Algebra.fresh());
  }
}

void Machine::handOver(Value V, const ir::Operand &How, Reach R) {
  if (V.isConstant())
    return;
  if (R >= Reach::Keeps && !How.ReadOnly)
    Blocks.escape(V);
  bool IsPointer = How.PointeeSize != 0;
  Blocks.forEachTarget(V, [&](RegionId Id) {
    IsPointer = true;
    if (R != Reach::Shallow) {
      forgetReachable(Id, R);
      return;
    }
    // A container may keep what it is given a copy of.
    for (const Cell &C : object(Id).Bytes.cells())
      if (!How.Extent ||
          Algebra.subtract(C.Offset, Blocks.split(V).Offset).Constant <
              int64_t(How.Extent))
        Blocks.escape(C.Holds);
  });
  if (IsPointer && !How.ReadOnly && !Blocks[Blocks.split(V).Region].IsReadOnly)
    forget(V, How.Extent ? Value::of(How.Extent) : Value());
}

void Machine::noteEscapes() {
  // Marks them as changed, so that the next sweep visits them.
  for (RegionId Id : Blocks.takeEscaped())
    if (Now.Objects.find(Id) || Blocks[Id].Variable)
      edit(Id);
}

void Machine::forgetExposed(Memory::Sweep Kind) {
  noteEscapes();
  Now.Objects.sweep(Kind, [&](RegionId Id, ObjectRef &O) {
    const Region &R = Blocks[Id];
    bool IsExposed = R.Escaped;
    if (Kind != Memory::ForLostStore)
      IsExposed |=
          R.Variable ? R.IsExported || Kind == Memory::ForCutCall : R.Preexists;
    if (!IsExposed || R.IsReadOnly || O->Bytes.isBlank())
      return;
    for (const Cell &C : O->Bytes.cells())
      Blocks.escape(C.Holds);
    own(O).Bytes = Contents(Algebra.fresh());
  });
  Now.Past.UnseenRan |= Kind == Memory::ForUnseenCall;
  Now.Past.CutRan |= Kind == Memory::ForCutCall;
}

void Machine::doubtRegistrations() {
  for (RegionId Id = 1; Id < Blocks.size(); ++Id)
    if (Blocks[Id].Escaped && models::isPageable(Blocks[Id].Kind))
      Blocks[Id].IsInspected = true;
}

} // namespace cudatidy::engine
