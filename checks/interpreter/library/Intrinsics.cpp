// The steps that the models of C++ types are built from.
#include "interpreter/library/Actions.h"

namespace cudatidy::engine::actions {

using models::Action;
using models::Role;

static Symbol *unknownPointer(Machine &M, Value V) {
  Symbol *Lone = M.values().loneSymbol(V);
  return Lone && Lone->Kind == Symbol::Opaque &&
                 M.region(Lone->Region).Kind == Space::Unknown
             ? Lone
             : nullptr;
}

static Value isUnset(Values &V, Value Data) {
  if (V.hasChoice(Data))
    return V.fromCondition(V.equal(Data, Value::of(0)));
  return Value::of(Data.isUndefined() || Data.is(0));
}

static Value textIdentity(Machine &M, Value Text) {
  auto [Id, Offset] = M.regions().split(Text);
  if (const Region &R = M.region(Id);
      R.Origin && R.Origin.At->Op == ir::Opcode::Literal && R.IsReadOnly)
    return Offset.is(0) ? Value::of(R.Origin.At->Number) : M.values().fresh();
  Value Held = M.load(Text, PointerSize);
  return Held.isTracked() ? Held : M.values().fresh();
}

/// Says that an unknown pointer is to the same kind of memory as another.
static void adopt(RowCall &C, Symbol &Unknown) {
  Regions &Blocks = C.M.regions();
  Pointer Like = C.M.describe(C.argument(Role::Source));
  if (!Like.Block || (models::isPageable(Like.Kind) &&
                      C.Runner.linked().PointsTo.registersMemory()))
    return;
  Region R = *Like.Block;
  R.Device = {};
  if (!Unknown.Region) {
    Blocks.adopt(Unknown, R);
  } else {
    R.Address = Blocks[Unknown.Region].Address;
    R.Preexists = true;
    Blocks[Unknown.Region] = R;
  }
}

Result intrinsic(RowCall &C) {
  Machine &M = C.M;
  Value Data = C.argument(Role::Pointer);
  switch (C.Row.Does) {
  case Action::IsUnknown:
    return Value::of(unknownPointer(M, Data) != nullptr);
  case Action::IsUnset:
    return isUnset(M.values(), Data);
  case Action::IsConstant:
    return Value::of(Data.isConstant());
  case Action::TextIdentity:
    return textIdentity(M, Data);
  case Action::Adopt:
    if (Symbol *Unknown = unknownPointer(M, Data))
      adopt(C, *Unknown);
    return Value();
  default:
    for (auto [When, A] : M.memory().targets(Data))
      if (A.Region)
        M.edit(A.Region).Size = When == Always ? C.bytes() : Value();
    return Value();
  }
}

} // namespace cudatidy::engine::actions
