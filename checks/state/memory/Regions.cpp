#include "state/memory/Regions.h"

namespace cudatidy::engine {

Regions::Regions(Values &V) : Algebra(V), All(1) {
  V.IsDistinctBlock = [this](RegionId Id) {
    const Region &R = All[Id];
    return R.Kind != Space::Unknown && !R.IsSummary &&
           (!R.Preexists || R.Variable || R.Code);
  };
}

RegionId Regions::create(const Region &R) {
  Value Base = Algebra.make({.Region = RegionId(All.size())});
  All.emplace_back(R).Address = Base;
  return All.size() - 1;
}

RegionId Regions::adopt(Symbol &Pointer, Region R) {
  R.Address = {0, Pointer.Self};
  R.Preexists = true;
  All.push_back(R);
  return Pointer.Region = All.size() - 1;
}

Address Regions::split(Value V) {
  RegionId Found = 0;
  for (const Term &T : Algebra.terms(V))
    if (RegionId Id = Algebra.symbol(T.Symbol).Region) {
      if (Found || T.Factor != 1)
        return {};
      Found = Id;
    }
  if (!Found)
    return {};
  if (V.Terms == All[Found].Address.Terms)
    return {Found, Value::of(V.Constant)};
  return {Found, Algebra.subtract(V, All[Found].Address)};
}

Address Regions::follow(Value V) {
  Symbol *S = Algebra.loneSymbol(V);
  if (S && !S->Region && S->Kind == Symbol::Opaque)
    adopt(*S, {});
  return split(V);
}

void Regions::forEachTarget(Value V, llvm::function_ref<void(RegionId)> Visit) {
  for (const Term &T : Algebra.terms(V)) {
    const Symbol &S = Algebra.symbol(T.Symbol);
    if (S.Region) {
      Visit(S.Region);
    } else if (S.Kind == Symbol::Choice || S.Kind == Symbol::Operation) {
      forEachTarget(S.A, Visit);
      forEachTarget(S.B, Visit);
    }
  }
}

void Regions::escape(Value V, uint8_t How) {
  forEachTarget(V, [&](RegionId Id) {
    if (All[Id].Kind != Space::Unknown && !All[Id].IsSummary)
      NewlyEscaped.emplace_back(Id, How);
  });
}

Value Regions::summarize(llvm::ArrayRef<Value> Options) {
  RegionId First = 0;
  bool IsOneSpace = true, IsOneRegion = true, IsOneOwner = true;
  bool MayBeNull = false, MayBeUnset = false, Varies = false,
       CountsBytes = false;
  auto Consider = [&](auto &Self, Value V) -> void {
    Varies |= Algebra.varies(V);
    CountsBytes |= V.CountsBytes;
    RegionId Id = split(V).Region;
    if (V.is(0) || V.isUndefined()) {
      MayBeNull |= V.is(0);
      MayBeUnset = true;
    } else if (Id && All[Id].Kind != Space::Unknown) {
      First = First ? First : Id;
      IsOneRegion &= Id == First;
      IsOneSpace &= All[Id].Kind == All[First].Kind;
      IsOneOwner &= All[Id].Owner == All[First].Owner;
    } else if (Symbol *S = Algebra.loneSymbol(V);
               S && S->Kind == Symbol::Choice) {
      Self(Self, S->A);
      Self(Self, S->B);
    } else {
      IsOneSpace = false;
    }
  };
  for (Value V : Options)
    Consider(Consider, V);

  Space Kind = All[First].Kind;
  if (First && IsOneSpace && IsOneRegion && !MayBeUnset &&
      !models::isIdentity(Kind))
    return Algebra.add(All[First].Address, Algebra.fresh({}, Varies));
  for (Value V : Options)
    escape(V);
  // A stream that is not null takes no turns with a default one, whichever it
  // is. Any other handle is of use only for which one it is.
  bool KeepsSpace =
      models::isStream(Kind) ? !MayBeNull : !models::isIdentity(Kind);
  if (!First || !IsOneSpace || !KeepsSpace) {
    Value Any = Algebra.fresh({}, Varies);
    Any.CountsBytes = CountsBytes;
    return Any;
  }
  Region Summary = All[First];
  Summary.IsSummary = true;
  Summary.Device = {};
  Summary.MadeOn = Always;
  if (!IsOneOwner)
    Summary.Owner = models::Family::None;
  return All[create(Summary)].Address;
}

} // namespace cudatidy::engine
