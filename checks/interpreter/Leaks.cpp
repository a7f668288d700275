#include "interpreter/Leaks.h"
#include "program/CallGraph.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::engine {

llvm::MutableArrayRef<Leaks::Resource> Leaks::since(RegionId First) {
  return llvm::MutableArrayRef(Tracked).drop_front(
      llvm::partition_point(Tracked, [&](Resource R) { return R.Id < First; }) -
      Tracked.begin());
}

/// It exists, and is sure not to be released.
bool Leaks::isOwed(RegionId Id) {
  const Object *O = M.get<Memory>().find(Id);
  if (!O || O->IsLost || O->Freed.is(1) || !Lent.lookup(Id).empty())
    return false;
  // Two tests that look unrelated may be the same one in disguise.
  Condition Path = M.state().Path, Made = M.region(Id).MadeOn;
  return (M.logic().implies(Path, Made) || M.logic().implies(Made, Path)) &&
         M.values().resolve(O->Freed, M.logic().both(M.path(), Made)).is(0);
}

void Leaks::giveUp(uint8_t Kinds) {
  std::erase_if(Tracked, [&](Resource R) {
    return Kinds & CallGraph::kindOf(M.region(R.Id).Kind);
  });
}

void Leaks::lend(const ir::Instruction &Call, llvm::ArrayRef<Value> Arguments,
                 llvm::ArrayRef<ir::Operand> Written,
                 llvm::function_ref<bool(size_t)> IsBorrowed,
                 llvm::function_ref<void()> Havoc) {
  M.noteEscapes();
  Loan New{.IsAllOrNone = Call.has(ir::Library) || !Call.Result};
  llvm::SmallVector<RegionId> Kept;
  for (auto [Index, V, How] : llvm::enumerate(Arguments, Written)) {
    RegionId Id = M.regions().split(M.resolve(V)).Region;
    const Region &R = M.region(Id);
    bool IsOwed = R.MadeBy && !M.object(Id).IsLost;
    if (IsOwed && IsBorrowed(Index))
      Kept.push_back(Id);
    else if (IsOwed && !models::isHandle(R.Kind))
      New.Blocks.push_back(Id);
    else if (!How.ReadOnly && !R.MadeBy && How.PointeeSize >= PointerSize &&
             (How.Extent || How.PointeeSize > 2 * PointerSize))
      New.IsAllOrNone = false;
  }
  Havoc();
  M.noteEscapes();
  for (RegionId Id : llvm::concat<RegionId>(Kept, New.Blocks))
    M.edit(Id).IsLost = false;
  for (RegionId Id : New.Blocks)
    Lent[Id].push_back(Loans.size());
  if (!New.Blocks.empty())
    Loans.push_back(std::move(New));
}

void Leaks::reclaim(Value Block) {
  auto Found = Lent.find(M.regions().split(M.resolve(Block)).Region);
  if (Found == Lent.end())
    return;
  for (size_t Index : std::exchange(Found->second, {}))
    if (Loans[Index].IsAllOrNone)
      for (RegionId Other : Loans[Index].Blocks)
        llvm::erase(Lent[Other], Index);
}

bool Leaks::holds(RegionId Holder, RegionId Id) {
  const Object *O = M.get<Memory>().find(Holder);
  bool Holds = false;
  if (O && !O->Freed.is(1))
    for (const Cell &C : O->Bytes.cells())
      M.regions().forEachTarget(
          C.Holds, [&](RegionId Target) { Holds |= Target == Id; });
  return Holds;
}

llvm::SmallVector<RegionId>
Leaks::unreachable(llvm::MutableArrayRef<Resource> Candidates,
                   llvm::ArrayRef<RegionId> Ending) {
  if (Candidates.empty() || CellsSearched > limits::CellsSearchedForLeaks)
    return {};
  M.noteEscapes();
  CellsSearched += Candidates.size();
  llvm::SmallMapVector<RegionId, Resource *, 4> Missing;
  for (Resource &R : Candidates)
    if (isOwed(R.Id) &&
        (llvm::binary_search(Ending, R.Holder) || !holds(R.Holder, R.Id)))
      Missing[R.Id] = &R;
  if (Missing.empty())
    return {};

  M.get<Memory>().forEach([&](RegionId Holder, const Object &O) {
    CellsSearched += 1 + O.Bytes.cells().size();
    if (O.Freed.is(1) || llvm::binary_search(Ending, Holder))
      return;
    for (const Cell &C : O.Bytes.cells())
      M.regions().forEachTarget(C.Holds, [&](RegionId Target) {
        if (auto It = Missing.find(Target); It != Missing.end() && It->second)
          std::exchange(It->second, nullptr)->Holder = Holder;
      });
  });
  llvm::SmallVector<RegionId> Found;
  for (auto [Id, Unheld] : Missing)
    if (Unheld)
      Found.push_back(Id);
  return Found;
}

Site Leaks::madeIn(const Activation *Call, RegionId Id) {
  for (Site S = M.region(Id).Origin; S; S = S.In->Caller)
    if (S.In == Call)
      return S;
  return M.region(Id).Origin;
}

void Leaks::report(RegionId Id, Leak::Causes Why, Site At) {
  M.edit(Id).IsLost = true;
  M.tell(&Listener::onLeak, {Why, &M.region(Id), At, madeIn(At.In, Id)});
}

void Leaks::atReturn(const Frame &F, Value Result) {

  // A model's function may return in the middle of a larger step.
  if (M.isOnDevice() || M.isMuted() ||
      (!F.Caller && M.get<History>().beganAtMain()) ||
      F.Code.F->Kind != ir::FunctionKind::Host)
    return;
  llvm::SmallVector<RegionId, 2> Returned;
  M.regions().forEachTarget(Result,
                            [&](RegionId Id) { Returned.push_back(Id); });
  if (AnswersForAll && !F.Caller) {
    llvm::SmallVector<RegionId> Ending = {Dying};
    llvm::append_range(Ending, F.Locals);
    for (RegionId Id : unreachable(Tracked, Ending))
      if (!llvm::is_contained(Returned, Id))
        report(Id,
               Id >= F.FirstRegion ? Leak::AtReturn
               : Dying             ? Leak::Destroyed
                                   : Leak::Dropped,
               F.site());
    return;
  }
  // What a program loses a fixed number of times is no worse than what it
  // leaves at exit. Only a loop comes here twice by the same calls.
  llvm::SmallVector<RegionId> Dropped =
      unreachable(since(F.FirstRegion), F.Locals);
  llvm::erase_if(Dropped,
                 [&](RegionId Id) { return llvm::is_contained(Returned, Id); });
  if (Dropped.empty())
    return;
  std::vector<const ir::Instruction *> Calls;
  for (Site S = F.site(); S; S = S.In->Caller)
    Calls.push_back(S.At);
  bool IsRepeated =
      LostBefore.try_emplace(std::move(Calls), F.In).first->second != F.In;
  for (RegionId Id : Dropped)
    if (HasUnseenCallers || IsRepeated)
      report(Id, Leak::AtReturn, F.site());
    else
      M.edit(Id).IsLost = true;
}

void Leaks::atIterationEnd(const Frame &F, RegionId First) {
  if (!M.isOnDevice() && F.Code.F->Kind == ir::FunctionKind::Host)
    for (RegionId Id : unreachable(since(First), {}))
      report(Id, Leak::InLoop, F.site());
}

/// A variable that is never assigned to lives in a register.
bool Leaks::isInRegister(const Frame &Innermost, RegionId Id) {
  bool IsHeld = false;
  for (const Frame *F = &Innermost; F && !IsHeld; F = F->Caller) {
    const ir::Instruction *End =
        F->Code.F->Body.data() + F->Code.F->Body.size();
    CellsSearched += End - F->Current;
    for (const ir::Instruction &Later : llvm::make_range(F->Current + 1, End))
      for (const ir::Operand &O : F->Code.F->operands(Later))
        M.regions().forEachTarget(F->Registers[O.Value], [&](RegionId Target) {
          IsHeld |= Target == Id;
        });
  }
  return IsHeld;
}

/// A test between two calls may be of a flag or a counter whose trail was lost,
/// and which lets only the first call allocate.
bool Leaks::mayBeMadeOnce(const Frame &F, RegionId Id) {
  const Region &Block = M.region(Id);
  Values &V = M.values();
  bool May = false;
  if (Block.Origin.In != F.In)
    V.Logic.forEachAtom(
        V.Logic.simplify(M.state().Path, Block.MadeOn), 0, [&](Atom A) {
          May |=
              !V.isOfInputs({0, V.comparison(A).Terms}, /*OrArguments=*/true);
        });
  return May;
}

void Leaks::atOverwrite(const Frame &F, Value Old) {
  M.regions().forEachTarget(M.resolve(Old), [&](RegionId Id) {
    llvm::MutableArrayRef<Resource> Found = since(Id).take_front();
    if (Found.empty() || Found[0].Id != Id || unreachable(Found, {}).empty() ||
        isInRegister(F, Id))
      return;
    if (mayBeMadeOnce(F, Id))
      M.edit(Id).IsLost = true;
    else
      report(Id, Leak::Overwritten, F.site());
  });
}

} // namespace cudatidy::engine
