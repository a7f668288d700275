#include "interpreter/Instance.h"

namespace cudatidy::engine {

bool Instance::runConstructor() {
  // The caller may put the object in any kind of memory.
  Self = M.allocate({.Kind = Space::Heap}, {});
  M.edit(Self).IsInspected = true;
  const Routine *Constructor = Class.Constructor;
  if (Constructor &&
      (!Runner.rehearse(
           *Constructor,
           Runner.unknownArguments(*Constructor, M.region(Self).Address), {},
           Allowance) ||
       M.state().isDead()))
    return false;
  settle();
  return true;
}

bool Instance::holdsResource() {
  return llvm::any_of(M.object(Self).Bytes.cells(), [&](const Cell &C) {
    bool IsMade = false;
    M.regions().forEachTarget(C.Holds, [&](RegionId Id) {
      IsMade |= M.region(Id).MadeBy != nullptr;
    });
    return IsMade;
  });
}

bool Instance::runInitializer() {
  if (holdsResource())
    return true;
  State Initialized;
  for (const Routine *Member : Class.Members) {
    if (isDestructor(*Member) || !Runner.linked().Effects.usesCuda(*Member))
      continue;
    M.state() = Constructed;
    if (!Runner.rehearse(
            *Member, Runner.unknownArguments(*Member, M.region(Self).Address),
            {}, Allowance))
      return false;
    if (M.state().isDead() || !holdsResource())
      continue;
    if (std::exchange(Initializer, Member)) {
      Initializer = nullptr;
      break;
    }
    Initialized = M.state();
  }
  if (Initializer) {
    M.state() = std::move(Initialized);
    settle();
  }
  return Initializer || Class.Constructor;
}

void Instance::settle() {
  M.havoc({Havoc::Everything, true, true, true});
  FirstLater = M.regions().size();
  for (RegionId Id = Self; Id < FirstLater; ++Id)
    if (M.region(Id).MadeBy && M.get<Memory>().find(Id))
      M.edit(Id).MayBeWritten = true;

  // A member that suits only one mode of the constructor is the caller's
  // business.
  for (SymbolId Id = 0; Id < M.values().symbolCount(); ++Id)
    M.values().symbol(Id).Context = Never;

  // A default may be one that the caller is meant to replace, and an object
  // that the program itself makes may begin as zeros.
  Contents &Fields = M.edit(Self).Bytes;
  if (!Class.IsSealed || !Class.Constructor ||
      Runner.linked().Effects.isCalled(*Class.Constructor))
    Fields.forgetGaps(M.regions());
  if (!Class.IsSealed)
    for (const Cell &C : llvm::to_vector(Fields.cells()))
      if (C.Holds.isConstant() || C.Holds.isUndefined())
        Fields.forget(M.regions(), C.Offset, C.Size);
  Constructed = M.state();
}

void Instance::noteChanges(const State &Before, std::set<Change> &Into) {
  Runner.charge(FirstLater / 16);
  for (RegionId Id = Self; Id < FirstLater; ++Id) {
    const Object *Old = Before.get<Memory>().find(Id),
                 *New = M.get<Memory>().find(Id);
    if (!Old || !New || Old == New || M.region(Id).Preexists)
      continue;
    for (const Cell &C : Old->Bytes.differences(New->Bytes))
      Into.insert(C.Offset.isConstant()
                      ? Change{Change::Bytes, Id, C.Offset.Constant, C.Size}
                      : Change{Change::Bytes, Id, 0, ToTheEnd});
    if (std::tie(Old->Freed, Old->Size, Old->Registered, Old->Attached) !=
            std::tie(New->Freed, New->Size, New->Registered, New->Attached) ||
        Old->IsInGraph != New->IsInGraph)
      Into.insert({Change::Lifetime, Id});
    if (New->HasEscaped && !Old->HasEscaped)
      Into.insert({Change::Escape, Id});
    if (New->IsLost && !Old->IsLost)
      Into.insert({Change::Loss, Id});
  }
}

void Instance::restore(const Routine *Except) {
  M.state() = Constructed;
  std::set<Change> All;
  for (auto [Member, Its] : llvm::zip(Class.Members, Changes))
    if (Member != Except)
      All.insert(Its.begin(), Its.end());
  for (const Change &C : All) {
    Object &O = M.edit(C.Of);
    switch (C.Kind) {
    case Change::Bytes:
      O.Bytes.forget(M.regions(), Value::of(C.Offset), C.Size);
      break;
    case Change::Lifetime:
      O.Freed = O.Size = O.Registered = O.Attached = {};
      O.IsInGraph = O.IsLost = true;
      break;
    case Change::Escape:
      O.HasEscaped = true;
      break;
    case Change::Loss:
      O.IsLost = true;
      break;
    }
  }
  M.havoc({Havoc::Escaped});
}

bool Instance::construct() {
  if (!runConstructor() || !runInitializer())
    return false;
  Changes.resize(Class.Members.size());
  for (unsigned Round = 0; Round < limits::RehearsalRounds; ++Round) {
    restore(nullptr);
    const State Before = M.state();
    std::vector<std::set<Change>> Known = Changes;
    for (auto [Member, Its] : llvm::zip(Class.Members, Changes)) {
      if (isDestructor(*Member) || Member == Initializer)
        continue;
      M.state() = Before;
      std::optional<Value> Result = Runner.rehearse(
          *Member, Runner.unknownArguments(*Member, M.region(Self).Address), {},
          Allowance);
      if (!Result)
        return false;
      if (M.state().isDead())
        continue;
      // The caller may write through a pointer or a reference that it is given.
      if (M.regions().split(*Result).Region)
        M.memory().forget(*Result, {});
      noteChanges(Before, Its);
    }
    if (Known == Changes)
      return true;
  }
  return false;
}

void Instance::run(const Routine &Member) {
  restore(&Member);
  // A member with no parameter that drops a pointer may be meant to give it up.
  bool Answers = Class.IsSealed &&
                 (isDestructor(Member) || Member.F->Parameters.size() > 1);
  Runner.leaks().answerForAll(Answers, isDestructor(Member) ? Self : 0);
  Runner.run(Member, M.region(Self).Address);
}

} // namespace cudatidy::engine
