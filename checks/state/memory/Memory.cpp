#include "state/memory/Memory.h"
#include "symbolic/Print.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::engine {

const ObjectRef &InitialObjects::get(Values &V, RegionId Id, bool IsStale) {
  ObjectRef &Initial = Known[Id];
  if (!Initial)
    own(Initial).Bytes = Contents(V.fresh());
  if (!IsStale || Initial->Bytes.isBlank())
    return Initial;
  ObjectRef &Blank = Forgotten[Id];
  if (!Blank) {
    Blank = new Object(*Initial);
    Blank->Bytes = Contents(V.fresh());
  }
  return Blank;
}

/// Whether havoc reaches a region by its name, without a pointer to it.
static bool isNamedBy(const Region &R, Havoc::Extent Writes) {
  if (Writes < Havoc::Exported)
    return false;
  return R.Variable ? R.IsExported || Writes == Havoc::Everything : R.Preexists;
}

const ObjectRef &Memory::initial(Regions &Blocks, RegionId Id) const {
  const Region &R = Blocks[Id];
  return Initials->get(Blocks.values(), Id,
                       R.Variable && !R.IsReadOnly &&
                           isNamedBy(R, Overwritten));
}

const Object &Memory::object(Regions &Blocks, RegionId Id) const {
  const Object *O = Objects.find(Id);
  return O ? *O : *initial(Blocks, Id);
}

Object &Memory::edit(Regions &Blocks, RegionId Id) {
  ObjectRef &Ref = Objects.edit(Id);
  if (!Ref)
    Ref = initial(Blocks, Id);
  return own(Ref);
}

void Memory::create(RegionId Id, Value Size, Value Fill) {
  Object &O = own(Objects.edit(Id));
  O.Bytes = Contents(Fill);
  O.Size = Size;
}

void Memory::noteEscapes(Regions &Blocks) {
  for (auto [Id, How] : Blocks.takeEscaped()) {
    const Object *O = Objects.find(Id);
    bool IsExposed = How & Regions::Exposed;
    bool IsLost = (How & Regions::Lost) && Blocks[Id].MadeBy;
    if (O ? (IsExposed && !O->HasEscaped) || (IsLost && !O->IsLost)
          : IsExposed && Blocks[Id].Preexists) {
      Object &Changed = edit(Blocks, Id);
      Changed.HasEscaped |= IsExposed;
      Changed.IsLost |= IsLost;
    }
  }
}

/// The pointers that only one side has set, and whether that side is mine.
using OneSided = llvm::SmallVector<std::pair<Value, bool>>;

static ObjectRef joinObjects(const Join &J, const Object &A, const Object &B,
                             OneSided &Set) {
  Regions &Blocks = J.Blocks;
  ObjectRef Merged = new Object(A.RegisteredAt || !B.RegisteredAt ? A : B);
  auto Select = [&](const Cell &, Value X, Value Y) {
    if (X.isUndefined() != Y.isUndefined())
      Set.emplace_back(Y.isUndefined() ? X : Y, Y.isUndefined());
    Value Chosen = Blocks.values().select(J.IsMine, X, Y, J.Joined);
    // Where the choice grew too large to keep, the space may still be known.
    const Symbol *S = Blocks.values().loneSymbol(Chosen);
    return S && S->Kind == Symbol::Opaque && Chosen != X && Chosen != Y
               ? Blocks.summarize({X, Y})
               : Chosen;
  };
  if (A.Bytes != B.Bytes)
    Merged->Bytes = Contents::merge(Blocks, A.Bytes, B.Bytes, Select);
  for (Value Object::*Part :
       {&Object::Size, &Object::Freed, &Object::Registered, &Object::Attached})
    (*Merged).*Part = J.select(A.*Part, B.*Part);
  for (bool Object::*Flag :
       {&Object::HasEscaped, &Object::IsLost, &Object::MayBeWritten,
        &Object::IsInspected, &Object::GoesByMode, &Object::IsInGraph})
    (*Merged).*Flag = A.*Flag || B.*Flag;
  Merged->UnsetWhere = J.logic().choose(J.IsMine, A.UnsetWhere, B.UnsetWhere);
  const Object &Released = A.FreedAt ? A : B;
  Merged->FreedAt = Released.FreedAt;
  Merged->FreedBy = Released.FreedBy;
  Merged->GraphLaunchesBeforeFree = Released.GraphLaunchesBeforeFree;
  return Merged;
}

void Memory::join(const Join &J, const Memory &Other) {
  Regions &Blocks = J.Blocks;
  OneSided Set;
  llvm::SmallDenseSet<RegionId> MadeOnOneSide;
  Objects.merge(Other.Objects,
                [&](RegionId Id, const ObjectRef &Mine,
                    const ObjectRef &Theirs) -> ObjectRef {
                  const Region &R = Blocks[Id];
                  if ((!Mine || !Theirs) && !R.Preexists && !R.IsSummary) {
                    if (R.MadeBy)
                      MadeOnOneSide.insert(Id);
                    return Mine ? Mine : Theirs;
                  }
                  ObjectRef A = Mine ? Mine : initial(Blocks, Id);
                  ObjectRef B = Theirs ? Theirs : Other.initial(Blocks, Id);
                  return joinObjects(J, *A, *B, Set);
                });
  for (auto [Pointer, IsMine] : Set)
    if (RegionId Id = Blocks.split(Pointer).Region; MadeOnOneSide.erase(Id)) {
      Condition &Unset = edit(Blocks, Id).UnsetWhere;
      Unset = J.logic().either(Unset,
                               IsMine ? J.logic().negate(J.IsMine) : J.IsMine);
    }
  Overwritten = std::max(Overwritten, Other.Overwritten);
  noteEscapes(Blocks);
}

void Memory::changeCellsSince(Regions &Blocks, const Memory &Before,
                              CellChange Change, bool SkipsIterations) {
  Objects.merge(Before.Objects,
                [&](RegionId Id, const ObjectRef &Mine,
                    const ObjectRef &Old) -> ObjectRef {
                  if (!Mine || (!Old && !Blocks[Id].Preexists))
                    return Mine;
                  ObjectRef Then = Old ? Old : Before.initial(Blocks, Id);
                  ObjectRef Result = Mine;
                  for (const Cell &C : Mine->Bytes.cells()) {
                    if (C.IsFill || !C.Offset.isConstant())
                      continue;
                    Value Was = Then->Bytes.read(Blocks, C.Offset, C.Size);
                    if (Was == C.Holds)
                      continue;
                    if (Value New = Change(Id, C, Was); New != C.Holds)
                      own(Result).Bytes.write(Blocks, C.Offset, C.Size, New);
                  }
                  if (SkipsIterations && Mine->Bytes != Then->Bytes &&
                      Mine->Bytes.cells().size() > Then->Bytes.cells().size())
                    own(Result).Bytes.forgetGaps(Blocks);
                  // A container that grows in a loop.
                  if (Mine->Size != Then->Size)
                    own(Result).Size = {};
                  return Result;
                });
  noteEscapes(Blocks);
}

static bool isInvariant(const Widening &W, Value Step) {
  Values &V = W.Blocks.values();
  return llvm::all_of(V.terms(Step), [&](const Term &T) {
    const Symbol &S = V.symbol(T.Symbol);
    bool IsOld = T.Symbol < W.FirstInLoop || (S.Kind == Symbol::Product &&
                                              S.Factors.back() < W.FirstInLoop);
    return IsOld && !S.Region;
  });
}

void Memory::widen(Widening &W, const Memory &Previous, const Memory *Earlier) {
  Regions &Blocks = W.Blocks;
  Values &V = Blocks.values();
  auto At = [&](const Widening::Induction &I, Value Iteration) {
    return V.add(I.Start, V.multiply(I.Step, Iteration));
  };
  auto Generalize = [&](RegionId Id, const Cell &C, Value Was) {
    // An element that one iteration stores is not one that the next changes.
    if (!Previous.object(Blocks, Id).Bytes.stored(C.Offset, C.Size) &&
        (Earlier || Was.isUndefined()))
      return C.Holds;
    Value First =
        Earlier
            ? Earlier->object(Blocks, Id).Bytes.read(Blocks, C.Offset, C.Size)
            : Value();
    if (Earlier && First == Was && Blocks.split(C.Holds).Region)
      return C.Holds;
    Value Step = V.subtract(C.Holds, Was);
    if (!isInvariant(W, Step) || (Earlier && V.subtract(Was, First) != Step))
      return Blocks.summarize({C.Holds, Was});
    W.Inductions.push_back({Id, C.Offset, C.Holds, Step});
    return At(W.Inductions.back(), W.Counter);
  };
  auto Conclude = [&](RegionId Id, const Cell &C, Value Was) {
    for (const Widening::Induction &I : W.Inductions)
      if (I.Region == Id && I.Offset == C.Offset &&
          C.Holds == At(I, W.Counter.plus(1)))
        return At(I, *W.Last);
    return Blocks.summarize({C.Holds, Was});
  };
  changeCellsSince(Blocks, Previous,
                   W.Last ? CellChange(Conclude) : CellChange(Generalize),
                   W.SkipsIterations);
}

void Memory::forget(Regions &Blocks, const Havoc &H) {
  if (H.Writes == Havoc::Nothing)
    return;
  Overwritten = std::max(Overwritten, H.Writes);
  // What an overwritten block pointed to is within reach too.
  do {
    noteEscapes(Blocks);
    Objects.sweep(H.Writes, [&](RegionId Id, ObjectRef &O) {
      const Region &R = Blocks[Id];
      if ((!O->HasEscaped && !isNamedBy(R, H.Writes)) || R.IsReadOnly ||
          O->Bytes.isBlank())
        return;
      // Only a call changes what a handle stands for.
      if (H.Writes == Havoc::Escaped && models::isHandle(R.Kind))
        return;
      for (const Cell &C : O->Bytes.cells())
        Blocks.escape(C.Holds);
      own(O).Bytes = Contents(Blocks.values().fresh());
    });
  } while (Blocks.hasEscaped());
}

void Memory::print(Regions &Blocks, llvm::raw_ostream &Out) const {
  Values &V = Blocks.values();
  forEach([&](RegionId Id, const Object &O) {
    Out << "&" << Id << " '" << Blocks[Id].Name << "': size "
        << toText(V, O.Size) << ", freed " << toText(V, O.Freed)
        << (O.HasEscaped ? ", escaped\n" : "\n");
    for (const Cell &C : O.Bytes.cells())
      Out << "  [" << toText(V, C.Offset) << ", " << C.Size
          << (C.IsFill ? "] filled with " : "] ") << toText(V, C.Holds) << '\n';
  });
}

} // namespace cudatidy::engine
