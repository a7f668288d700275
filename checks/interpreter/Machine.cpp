// Reading and writing memory through pointers.
#include "interpreter/Machine.h"
#include "models/DeviceProperties.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

static constexpr size_t MaxTargets = 8;

Value Machine::feature(int64_t Attribute) {
  for (const models::DeviceProperty &P : models::DeviceProperties)
    if (P.Attribute == Attribute && P.Value)
      return {P.Value, Value::NoTerms,
              /*CountsBytes=*/P.Value == models::DefaultSharedLimit};
  // A device that uses the host's page tables can reach pageable memory too.
  if (Attribute == int64_t(Feature::UsesHostPageTables))
    Attribute = int64_t(Feature::PageableMemoryAccess);
  Value &Known = Features[Attribute];
  if (!Known.isTracked())
    Known = Algebra.fresh();
  return Known;
}

std::optional<bool> Machine::deviceHas(Feature F) {
  auto It = Features.find(int64_t(F));
  if (It == Features.end())
    return std::nullopt;
  if (std::optional<bool> Known = decide(Algebra.isTrue(It->second)))
    return Known;
  // A test that is part of a larger one gets the benefit of the doubt.
  std::optional<bool> Tested;
  Algebra.Logic.forEachAtom(path(), 0, [&](Atom A) {
    if (Algebra.comparison(A).Terms == It->second.Terms)
      Tested = true;
  });
  return Tested;
}

RegionId Machine::allocate(const Region &R, Value Size, Value Fill) {
  RegionId Id = Blocks.create(R);
  Object &O = own(Now.Objects.edit(Id));
  O.Bytes = Contents(Fill);
  O.Size = Size;
  return Id;
}

const ObjectRef &Machine::initial(const State &S, RegionId Id) {
  const Region &R = Blocks[Id];
  ObjectRef &Initial = Initials[Id];
  if (!Initial)
    own(Initial).Bytes = Contents(Algebra.fresh());
  bool IsStale =
      R.Variable && !R.IsReadOnly &&
      (S.Past.CutRan || (S.Past.UnseenRan && (R.IsExported || R.Escaped)));
  if (!IsStale || Initial->Bytes.isBlank())
    return Initial;
  ObjectRef &Blank = Forgotten[Id];
  if (!Blank) {
    Blank = new Object(*Initial);
    Blank->Bytes = Contents(Algebra.fresh());
  }
  return Blank;
}

const Object *Machine::objectIn(const State &S, RegionId Id) {
  const Object *O = S.Objects.find(Id);
  return O ? O : initial(S, Id).get();
}

Object &Machine::edit(RegionId Id) {
  ObjectRef &Ref = Now.Objects.edit(Id);
  if (!Ref)
    Ref = initial(Now, Id);
  return own(Ref);
}

llvm::SmallVector<Machine::Target, 1> Machine::targets(Value V) {
  if (Address Direct = Blocks.follow(V); Direct.Region)
    return {{Always, {Direct.Region, resolve(Direct.Offset)}}};
  llvm::SmallVector<Target, 1> Found;
  llvm::SmallVector<Case, 4> Open = {{Always, resolve(V)}};
  for (unsigned Splits = 0; !Open.empty();) {
    Case C = Open.pop_back_val();
    if (C.Is.isConstant() || C.Is.isUndefined() || decide(C.When) == false)
      continue;
    Address A = Blocks.follow(C.Is);
    std::optional<Values::Split> S =
        A.Region ? std::nullopt : Algebra.split(C.Is);
    if (!S) {
      Found.push_back({C.When, A});
    } else if (++Splits < MaxTargets) {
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

Space Machine::spaceAt(Address A) {
  const Region &R = Blocks[A.Region];
  if (!A.Region || R.IsInspected)
    return Space::Unknown;
  if (!models::isPageable(R.Kind) && R.Kind != Space::Unknown)
    return R.Kind;
  const Object &O = object(A.Region);
  Value Registered = resolve(O.Registered);
  if (Registered.is(0))
    return R.Kind;
  if (!Registered.is(1))
    return Space::Unknown;
  Value Into = Algebra.subtract(A.Offset, O.RegisteredOffset);
  bool IsWhole = O.RegisteredOffset.is(0) && O.Size.isTracked() &&
                 O.RegisteredSize == O.Size;
  bool IsInside =
      Into.is(0) ||
      (Algebra.isNotNegative(Into) &&
       Algebra.isUsuallyPositive(Algebra.subtract(O.RegisteredSize, Into)));
  return IsWhole || IsInside ? Space::Registered : Space::Unknown;
}

static bool isLostInReset(Space Kind) {
  return Kind == Space::Device || Kind == Space::Managed ||
         Kind == Space::Pinned || Kind == Space::Event ||
         models::isStream(Kind);
}

Pointer Machine::describe(Value V) {
  Pointer P{resolve(V)};
  llvm::SmallVector<Target, 1> Places = targets(P.Raw);
  if (Places.empty() || !Places[0].Is.Region)
    return P;
  Address First = Places[0].Is;
  P.Kind = spaceAt(First);
  for (const Target &T : llvm::drop_begin(Places))
    if (spaceAt(T.Is) != P.Kind ||
        Blocks[T.Is.Region].Owner != Blocks[First.Region].Owner)
      return {P.Raw};
  P.Block = &Blocks[First.Region];
  P.MayBeAttached = P.Block->Preexists || P.Block->IsSummary ||
                    llvm::any_of(Places, [&](const Target &T) {
                      return !resolve(object(T.Is.Region).Attached).is(0);
                    });
  if (Places.size() > 1)
    return P;

  const Object &O = object(First.Region);
  // A test of anything but the pointer may be of a reference count, which the
  // engine could take to be zero twice.
  const Symbol *Maybe = Algebra.loneSymbol(O.Freed);
  bool IsSure =
      !Maybe || Algebra.comparison(Algebra.Logic.topAtom(Maybe->If)).Terms ==
                    P.Block->Address.Terms;
  if (IsSure && resolve(O.Freed).is(1))
    P.FreedAt = O.FreedAt;
  else if (First.Region < Now.Past.RegionsBeforeReset && !P.Block->Variable &&
           isLostInReset(P.Kind))
    P.FreedAt = Now.Past.ResetAt;
  if (P.Kind == Space::Registered) {
    P.RegisteredAt = O.RegisteredAt;
    P.IntoRegistration = Algebra.subtract(First.Offset, O.RegisteredOffset);
  }
  if (P.Block->IsSummary)
    return P;
  P.Id = First.Region;
  P.Offset = First.Offset;
  P.Size = resolve(O.Size);
  if (models::isPageable(P.Kind))
    if (std::optional<Value> Held = O.Bytes.stored(P.Offset, PointerSize))
      if (llvm::SmallVector<Target, 1> Inner = targets(*Held);
          Inner.size() == 1)
        P.Holds = spaceAt(Inner[0].Is);
  return P;
}

static bool restsOnUnfollowed(Values &V, Condition C) {
  bool Rests = false;
  V.Logic.forEachAtom(C, 0, [&](Atom A) {
    for (const Term &T : V.terms({0, V.comparison(A).Terms}))
      Rests |= V.symbol(T.Symbol).IsUnfollowed;
  });
  return Rests;
}

void Machine::forEachSpace(Value V, Condition Path,
                           llvm::function_ref<void()> Visit, unsigned Depth) {
  constexpr unsigned MaxDepth = 2;
  if (Depth < MaxDepth && Algebra.hasChoice(V) && !Blocks.split(V).Region &&
      !describe(V).Block)
    if (std::optional<Values::Split> S = Algebra.split(resolve(V));
        S && S->Choice->Context != Never && !S->Choice->Varies &&
        Algebra.Logic.implies(S->Choice->Context, Path) &&
        !restsOnUnfollowed(Algebra, S->Choice->If)) {
      for (Condition Side :
           {S->Choice->If, Algebra.Logic.negate(S->Choice->If)}) {
        llvm::SaveAndRestore Narrowed(Now.Path,
                                      Algebra.Logic.both(Now.Path, Side));
        if (path() != Never)
          forEachSpace(V, Algebra.Logic.both(Path, Side), Visit, Depth + 1);
      }
      return;
    }
  Visit();
}

/// Other threads write these, or nobody reads them back.
static bool holdsNothingKnown(Space Kind) {
  return Kind == Space::Shared || Kind == Space::DynamicShared ||
         Kind == Space::Shadow;
}

Value Machine::load(Value From, int64_t Size) {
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

void Machine::update(Value To,
                     llvm::function_ref<void(Contents &, Value)> Change) {
  for (const Target &T : targets(To)) {
    if (!T.Is.Region || holdsNothingKnown(Blocks[T.Is.Region].Kind))
      continue;
    Contents &Bytes = edit(T.Is.Region).Bytes;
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

void Machine::store(Value To, int64_t Size, Value V) {
  RegionId Direct = Blocks.follow(To).Region;
  const Region &R = Blocks[Direct];
  bool IsLost =
      Direct ? R.Kind == Space::Unknown || R.IsSummary : !Algebra.hasChoice(To);
  if (IsLost) {
    // The target may be any object that has escaped.
    if (!OnDevice)
      forgetExposed(Memory::ForLostStore);
    Blocks.escape(V);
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

void Machine::forget(Value To, Value Size) {
  int64_t Most = upperBound(Algebra, resolve(Size));
  update(To, [&](Contents &Bytes, Value Offset) {
    Bytes.forget(Blocks, Offset, Most);
  });
}

void Machine::zero(Value To, Value Size) {
  Size = resolve(Size);
  Pointer P = describe(To);
  bool IsWhole = P.Offset.is(0) && Size.isTracked() && P.Size == Size;
  if (!Size.isConstant() && !IsWhole)
    return forget(To, Size);
  int64_t Length = IsWhole ? ToTheEnd : upperBound(Algebra, Size);
  update(To, [&](Contents &Bytes, Value Offset) {
    Bytes.fill(Blocks, Offset, Length, Value::of(0));
  });
}

void Machine::copy(Value To, Value From, Value Size) {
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
      constexpr int64_t LongestElement = 4096;
      Length = std::min({Length,
                         Size.isTracked() ? Algebra.stride(Size) : PointerSize,
                         LongestElement});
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
  if (describe(To).Kind == Space::Unknown)
    for (const Cell &C : Slice->cells())
      Blocks.escape(C.Holds);
  update(To, [&](Contents &Bytes, Value Offset) {
    Bytes.paste(Blocks, Offset, Length, *Slice);
  });
}

} // namespace cudatidy::engine
