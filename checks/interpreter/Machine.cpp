#include "interpreter/Machine.h"
#include "models/DeviceProperties.h"
#include "symbolic/Witness.h"

namespace cudatidy::engine {

Machine::Machine(llvm::ArrayRef<Listener *> Listeners, bool BeginsAtMain)
    : BeginsAtMain(BeginsAtMain), Now(start()), Listeners(Listeners) {}

State Machine::start() {
  State First;
  First.get<Memory>() = Memory(&Initials);
  First.get<History>() = History(BeginsAtMain);
  First.get<Devices>() =
      Devices(BeginsAtMain ? Value::of(0) : Algebra.unfollowed(false));
  return First;
}

bool Machine::canHold(Condition C) {
  Condition Facts = logic().both(C, path());
  return Facts <= Always
             ? Facts == Always
             : hasWitness(Algebra, Facts, get<Assumptions>().list());
}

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
  logic().forEachAtom(path(), 0, [&](Atom A) {
    if (Algebra.comparison(A).Terms == It->second.Terms)
      Tested = true;
  });
  return Tested;
}

RegionId Machine::allocate(const Region &R, Value Size, Value Fill) {
  RegionId Id = Blocks.create(R);
  get<Memory>().create(Id, Size, Fill);
  return Id;
}

bool Machine::isSurelyFreed(const Region &R, const Object &O) {
  // Each launch of a graph allocates the graph's own blocks again.
  if ((R.MayBelongToGraph || R.Kind == Space::Unknown) &&
      O.GraphLaunchesBeforeFree != get<Captures>().graphLaunches())
    return false;
  // A test of anything but the pointer may be of a reference count, which the
  // engine could take to be zero twice.
  const Symbol *Maybe = Algebra.loneSymbol(O.Freed);
  return (!Maybe || Algebra.comparison(logic().topAtom(Maybe->If)).Terms ==
                        R.Address.Terms) &&
         resolve(O.Freed).is(1);
}

Pointer Machine::describe(Value V) {
  using Target = AddressSpace::Target;
  AddressSpace Bytes = memory();
  Pointer P{resolve(V)};
  llvm::SmallVector<Target, 1> Places = Bytes.targets(P.Raw);
  if (Places.empty() || !Places[0].Is.Region)
    return P;
  Address First = Places[0].Is;
  P.Kind = Bytes.spaceAt(First);
  for (const Target &T : llvm::drop_begin(Places))
    if (Bytes.spaceAt(T.Is) != P.Kind ||
        Blocks[T.Is.Region].Owner != Blocks[First.Region].Owner)
      return {P.Raw};
  P.Block = &Blocks[P.First = First.Region];
  P.MayBeAttached = P.Block->Preexists || P.Block->IsSummary ||
                    llvm::any_of(Places, [&](const Target &T) {
                      return !resolve(object(T.Is.Region).Attached).is(0);
                    });
  if (Places.size() > 1)
    return P;

  const Object &O = object(First.Region);
  if (O.FreedAt && isSurelyFreed(*P.Block, O)) {
    P.FreedAt = O.FreedAt;
    P.FreedBy = O.FreedBy;
  }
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
      if (llvm::SmallVector<Target, 1> Inner = Bytes.targets(*Held);
          Inner.size() == 1)
        P.Holds = Bytes.spaceAt(Inner[0].Is);
  return P;
}

void Machine::noteTrail(Value V, const Trail &T) {
  if (const Symbol *S = Algebra.loneSymbol(V);
      S && S->Kind == Symbol::Opaque &&
      Blocks[S->Region].Kind == Space::Unknown)
    Trails.try_emplace(S->Self, T);
}

const Trail *Machine::trailOf(Value V) {
  for (const Term &T : Algebra.terms(resolve(V))) {
    const Symbol &S = Algebra.symbol(T.Symbol);
    if (auto It = Trails.find(S.Self); It != Trails.end())
      return &It->second;
    if (S.Kind == Symbol::Choice)
      for (Value Side : {S.A, S.B})
        if (const Trail *Found = trailOf(Side))
          return Found;
  }
  return nullptr;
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
  if (Depth < limits::SpaceChoices && Algebra.hasChoice(V) &&
      !Blocks.split(V).Region && !describe(V).Block)
    if (std::optional<Values::Split> S = Algebra.split(resolve(V));
        S && S->Choice->Context != Never && !S->Choice->Varies &&
        logic().implies(S->Choice->Context, Path) &&
        !restsOnUnfollowed(Algebra, S->Choice->If)) {
      for (Condition Side : {S->Choice->If, logic().negate(S->Choice->If)}) {
        llvm::SaveAndRestore Narrowed(Now.Path, logic().both(Now.Path, Side));
        if (path() != Never)
          forEachSpace(V, logic().both(Path, Side), Visit, Depth + 1);
      }
      return;
    }
  Visit();
}

} // namespace cudatidy::engine
