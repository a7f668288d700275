#include "state/memory/AddressSpace.h"
#include "ir/Limits.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::engine {

llvm::SmallVector<AddressSpace::Target, 1> AddressSpace::targets(Value V) {
  if (Address Direct = Blocks.follow(V); Direct.Region)
    return {{Always, {Direct.Region, resolve(Direct.Offset)}}};
  llvm::SmallVector<Target, 1> Found;
  llvm::SmallVector<Case, 4> Open = {{Always, resolve(V)}};
  for (unsigned Splits = 0; !Open.empty();) {
    Case C = Open.pop_back_val();
    if (C.Is.isConstant() || C.Is.isUndefined() ||
        Algebra.decide(C.When, Path) == false)
      continue;
    Address A = Blocks.follow(C.Is);
    std::optional<Values::Split> S =
        A.Region ? std::nullopt : Algebra.split(C.Is);
    if (!S) {
      Found.push_back({C.When, A});
    } else if (++Splits < limits::PointerTargets) {
      Conditions &Logic = Algebra.Logic;
      Open.push_back(
          {Logic.both(C.When, Logic.negate(S->Choice->If)), S->Else});
      Open.push_back({Logic.both(C.When, S->Choice->If), S->Then});
    } else {
      Blocks.escape(V);
      return {{Always, {}}};
    }
  }
  // The program would fail anyway on the sides that are null.
  if (Found.size() == 1)
    Found[0].When = Always;
  return Found;
}

Space AddressSpace::spaceAt(Address A) {
  const Region &R = Blocks[A.Region];
  if (!A.Region)
    return Space::Unknown;
  const Object &O = object(A.Region);
  if (O.IsInspected)
    return Space::Unknown;
  if (!models::isPageable(R.Kind) && R.Kind != Space::Unknown)
    return R.Kind;
  Value Registered = resolve(O.Registered);
  if (Registered.is(0))
    return R.Kind;
  if (!Registered.is(1))
    return Space::Unknown;
  Value Into = Algebra.subtract(A.Offset, O.RegisteredOffset);
  bool IsWhole = O.RegisteredOffset.is(0) && O.Size.isTracked() &&
                 O.RegisteredSize == O.Size;
  bool IsInside =
      !IsWhole &&
      (Into.is(0) ||
       Algebra.decide(Algebra.Logic.both(Algebra.less(Value::of(-1), Into),
                                         Algebra.less(Into, O.RegisteredSize)),
                      Path) == true);
  return IsWhole || IsInside ? Space::Registered : Space::Unknown;
}

/// Other threads write these, or nobody reads them back.
static bool holdsNothingKnown(Space Kind) {
  return Kind == Space::Shared || Kind == Space::DynamicShared ||
         Kind == Space::Shadow;
}

Value AddressSpace::load(Value From, int64_t Size) {
  Value Result = Value::undefined();
  llvm::SmallVector<Target, 1> Places = targets(From);
  for (auto [When, A] : Places) {
    Value Here = !A.Region || holdsNothingKnown(Blocks[A.Region].Kind)
                     ? Algebra.fresh({}, OnDevice)
                     : object(A.Region).Bytes.read(Blocks, A.Offset, Size);
    Result = Algebra.select(When, Here, Result);
  }
  return Places.empty() ? Algebra.fresh() : resolve(Result);
}

void AddressSpace::update(Value To,
                          llvm::function_ref<void(Contents &, Value)> Change) {
  for (const Target &T : targets(To)) {
    if (!T.Is.Region || holdsNothingKnown(Blocks[T.Is.Region].Kind))
      continue;
    Object &O = edit(T.Is.Region);
    O.MayBeWritten = true;
    Contents &Bytes = O.Bytes;
    if (T.When == Always) {
      Change(Bytes, T.Is.Offset);
      continue;
    }
    Contents Changed = Bytes;
    Change(Changed, T.Is.Offset);
    Bytes = Contents::merge(Blocks, Changed, Bytes,
                            [&](const Cell &, Value New, Value Old) {
                              return Algebra.select(T.When, New, Old);
                            });
  }
}

void AddressSpace::store(Value To, int64_t Size, Value V) {
  RegionId Direct = Blocks.follow(To).Region;
  const Region &R = Blocks[Direct];
  bool IsLost =
      Direct ? R.Kind == Space::Unknown || R.IsSummary : !Algebra.hasChoice(To);
  if (IsLost) {
    // The target may be any object that has escaped.
    if (!OnDevice)
      Objects.forget(Blocks, {.Writes = Havoc::Escaped});
    Blocks.escape(V, Direct && !R.IsSummary ? Regions::Exposed
                                            : Regions::Exposed | Regions::Lost);
  }
  // One thread's number says nothing of what all of them leave behind.
  if (OnDevice && R.Kind != Space::Local && !Blocks.split(V).Region)
    V = Algebra.fresh({}, true);
  update(To, [&](Contents &Bytes, Value Offset) {
    Bytes.write(Blocks, Offset, Size, V);
  });
}

static int64_t upperBound(Values &V, Value Size) {
  return std::clamp<int64_t>(V.bounds(Size).Max, 0, ToTheEnd);
}

void AddressSpace::forget(Value To, Value Size) {
  int64_t Most = upperBound(Algebra, resolve(Size));
  update(To, [&](Contents &Bytes, Value Offset) {
    Bytes.forget(Blocks, Offset, Most);
  });
}

void AddressSpace::zero(Value To, Value Size) {
  Size = resolve(Size);
  auto [Id, Offset] = Blocks.split(resolve(To));
  bool IsWhole = Id && !Blocks[Id].IsSummary && Offset.is(0) &&
                 Size.isTracked() && resolve(object(Id).Size) == Size;
  if (!Size.isConstant() && !IsWhole)
    return forget(To, Size);
  int64_t Length = IsWhole ? ToTheEnd : upperBound(Algebra, Size);
  update(To, [&](Contents &Bytes, Value Offset) {
    Bytes.fill(Blocks, Offset, Length, Value::of(0));
  });
}

void AddressSpace::copy(Value To, Value From, Value Size) {
  Size = resolve(Size);
  llvm::SmallVector<Target, 1> Sources = targets(From);
  int64_t Length = upperBound(Algebra, Size);
  std::optional<Contents> Slice;
  for (const Target &T : Sources) {
    if (!T.Is.Region || holdsNothingKnown(Blocks[T.Is.Region].Kind))
      return forget(To, Size);
    const Object &O = object(T.Is.Region);
    // Of a copy whose length is not known, only the start is sure.
    if (!Size.isConstant() &&
        !(T.Is.Offset.is(0) && Size.isTracked() && O.Size == Size)) {

      Length = std::min({Length,
                         Size.isTracked() ? Algebra.stride(Size) : PointerSize,
                         limits::CopiedElementSize});
      for (const Cell &C : O.Bytes.cells())
        Blocks.escape(C.Holds);
    }
    Contents Here = O.Bytes.slice(Blocks, T.Is.Offset, Length);
    Slice = !Slice ? Here
                   : Contents::merge(Blocks, Here, *Slice,
                                     [&](const Cell &, Value A, Value B) {
                                       return Algebra.select(T.When, A, B);
                                     });
  }
  if (!Slice || !Size.isConstant())
    forget(To, Size);
  if (!Slice)
    return;
  if (llvm::any_of(targets(To), [&](const Target &T) {
        return Blocks[T.Is.Region].Kind == Space::Unknown;
      }))
    for (const Cell &C : Slice->cells())
      Blocks.escape(C.Holds);
  update(To, [&](Contents &Bytes, Value Offset) {
    Bytes.paste(Blocks, Offset, Length, *Slice);
  });
}

void AddressSpace::havocReachable(RegionId From, Callee May) {
  llvm::SmallVector<RegionId, 8> Open = {From};
  llvm::SmallDenseSet<RegionId, 8> Seen = {From};
  while (!Open.empty()) {
    RegionId Id = Open.pop_back_val();
    const Object &O = object(Id);
    for (const Cell &C : O.Bytes.cells()) {
      Blocks.escape(C.Holds, May >= Callee::KeepsPointers
                                 ? Regions::Exposed | Regions::Lost
                                 : Regions::Lost);
      Blocks.forEachTarget(C.Holds, [&](RegionId Inner) {
        if (Seen.insert(Inner).second)
          Open.push_back(Inner);
      });
    }
    const Region &Block = Blocks[Id];
    if (May == Callee::CallsCuda && models::isPageable(Block.Kind) &&
        !Block.IsReadOnly)
      edit(Id).Registered = {};
    if (May == Callee::CallsCuda && Block.Kind == Space::Managed)
      edit(Id).Attached = {};
    if (Id != From && !Block.IsReadOnly)
      edit(Id).Bytes = Contents(Algebra.fresh());
  }
}

void AddressSpace::havocArgument(Value V, const ir::Operand &How, Callee May) {
  if (V.isConstant())
    return;
  if (May >= Callee::KeepsPointers)
    Blocks.escape(V, How.ReadOnly ? Regions::Lost
                                  : Regions::Exposed | Regions::Lost);
  bool IsPointer = How.PointeeSize != 0;
  Blocks.forEachTarget(V, [&](RegionId Id) {
    IsPointer = true;
    if (May != Callee::WritesTarget) {
      havocReachable(Id, May);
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

} // namespace cudatidy::engine
