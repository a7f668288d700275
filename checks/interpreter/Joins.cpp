// Merging the states of two paths, and of a loop's iterations.
#include "interpreter/Machine.h"

namespace cudatidy::engine {

static void joinHistory(History &Into, const History &Other) {
  Into.UnseenRan |= Other.UnseenRan;
  Into.CutRan |= Other.CutRan;
  Into.UsedSeveralDevices |=
      Other.UsedSeveralDevices ||
      (Into.ChosenDevice.isTracked() && Other.ChosenDevice.isTracked() &&
       Into.ChosenDevice != Other.ChosenDevice);
  if (!Into.ChosenDevice.isTracked())
    Into.ChosenDevice = Other.ChosenDevice;
  if (Other.RegionsBeforeReset < Into.RegionsBeforeReset) {
    Into.RegionsBeforeReset = Other.RegionsBeforeReset;
    Into.ResetAt = Other.ResetAt;
  }
  Into.MapHostSet |= Other.MapHostSet;
  Into.SharedLimitRaised |= Other.SharedLimitRaised;
  if (!Into.DeviceFlagsSetAt)
    Into.DeviceFlagsSetAt = Other.DeviceFlagsSetAt;
  if (!Into.FirstUse)
    Into.FirstUse = Other.FirstUse;
}

static void joinCaptures(Conditions &Logic, State &Into, const State &Other) {
  for (Capture &C : Into.Captures)
    C.When = Logic.both(C.When, Into.Path);
  for (Capture C : Other.Captures) {
    C.When = Logic.both(C.When, Other.Path);
    Capture *Twin = llvm::find_if(Into.Captures, [&](const Capture &Mine) {
      return Mine.Handle == C.Handle && Mine.Graph == C.Graph;
    });
    if (Twin == Into.Captures.end()) {
      Into.Captures.push_back(C);
    } else {
      Twin->When = Logic.either(Twin->When, C.When);
      Twin->MayHaveEnded |= C.MayHaveEnded;
    }
  }
  llvm::erase_if(Into.Captures,
                 [](const Capture &C) { return C.When == Never; });
}

Condition Machine::join(State &Into, State Other) {
  if (Other.isDead())
    return Always;
  if (Into.isDead()) {
    Into = std::move(Other);
    return Never;
  }
  Conditions &Logic = Algebra.Logic;
  if (Logic.both(Into.Path, Other.Path) != Never) {
    Condition Coin = Logic.newAtom();
    Into.Path = Logic.both(Into.Path, Coin);
    Other.Path = Logic.both(Other.Path, Logic.negate(Coin));
  }
  Condition Joined = Logic.either(Into.Path, Other.Path);
  Condition Mine = Logic.simplify(Into.Path, Joined);
  auto Select = [&](Value A, Value B) {
    Value Chosen = Algebra.select(Mine, A, B, Joined);
    // Where the choice grew too large to keep, the space may still be known.
    if (const Symbol *S = Algebra.loneSymbol(Chosen);
        S && S->Kind == Symbol::Opaque && Chosen != A && Chosen != B)
      return Blocks.summarize({A, B});
    return Chosen;
  };

  Into.Objects.merge(
      Other.Objects,
      [&](RegionId Id, const ObjectRef &InMine,
          const ObjectRef &InOther) -> ObjectRef {
        const Region &R = Blocks[Id];
        if ((!InMine || !InOther) && !R.Preexists && !R.IsSummary)
          return InMine ? InMine : InOther;
        ObjectRef A = InMine ? InMine : initial(Into, Id);
        ObjectRef B = InOther ? InOther : initial(Other, Id);
        ObjectRef Merged =
            new Object(A->RegisteredAt || !B->RegisteredAt ? *A : *B);
        Merged->Bytes =
            A->Bytes == B->Bytes
                ? A->Bytes
                : Contents::merge(Blocks, A->Bytes, B->Bytes,
                                  [&](const Cell &, Value X, Value Y) {
                                    return Select(X, Y);
                                  });
        for (Value Object::*Part : {&Object::Size, &Object::Freed,
                                    &Object::Registered, &Object::Attached})
          (*Merged).*Part = Algebra.select(Mine, (*A).*Part, (*B).*Part);
        Merged->FreedAt = A->FreedAt ? A->FreedAt : B->FreedAt;
        return Merged;
      });
  Into.Queued.join(Logic, Into.Path, Other.Queued, Other.Path);
  joinHistory(Into.Past, Other.Past);
  joinCaptures(Logic, Into, Other);
  Into.Path = Joined;
  return Mine;
}

void Machine::changeCellsSince(const State &Before, CellChange Change) {
  Now.Objects.merge(Before.Objects,
                    [&](RegionId Id, const ObjectRef &Mine,
                        const ObjectRef &Old) -> ObjectRef {
                      if (!Mine || (!Old && !Blocks[Id].Preexists))
                        return Mine;
                      ObjectRef Then = Old ? Old : initial(Before, Id);
                      ObjectRef Result = Mine;
                      for (const Cell &C : Mine->Bytes.cells()) {
                        if (C.IsFill || !C.Offset.isConstant())
                          continue;
                        Value Was = Then->Bytes.read(Blocks, C.Offset, C.Size);
                        if (Was == C.Holds)
                          continue;
                        if (Value New = Change(Id, C, Was); New != C.Holds)
                          own(Result).Bytes.write(Blocks, C.Offset, C.Size,
                                                  New);
                      }
                      // A container that grows in a loop.
                      if (Mine->Size != Then->Size)
                        own(Result).Size = {};
                      return Result;
                    });
}

llvm::SmallVector<Machine::Induction> Machine::widen(const State &Previous,
                                                     const State *Earlier,
                                                     SymbolId FirstInLoop,
                                                     Value Counter) {
  llvm::SmallVector<Induction> Found;
  auto IsInvariant = [&](Value Step) {
    return llvm::all_of(Algebra.terms(Step), [&](const Term &T) {
      const Symbol &S = Algebra.symbol(T.Symbol);
      bool IsOld = T.Symbol < FirstInLoop || (S.Kind == Symbol::Product &&
                                              S.Factors.back() < FirstInLoop);
      return IsOld && !S.Region;
    });
  };
  changeCellsSince(Previous, [&](RegionId Id, const Cell &C, Value Was) {
    // An element that one iteration stores is not one that the next changes.
    if (!objectIn(Previous, Id)->Bytes.stored(C.Offset, C.Size) &&
        (Earlier || Was.isUndefined()))
      return C.Holds;
    Value First =
        Earlier ? objectIn(*Earlier, Id)->Bytes.read(Blocks, C.Offset, C.Size)
                : Value();
    if (Earlier && First == Was && Blocks.split(C.Holds).Region)
      return C.Holds;
    Value Step = Algebra.subtract(C.Holds, Was);
    if (!IsInvariant(Step) || (Earlier && Algebra.subtract(Was, First) != Step))
      return Blocks.summarize({C.Holds, Was});
    Found.push_back({Id, C, Step});
    return Algebra.add(C.Holds, Algebra.multiply(Step, Counter));
  });
  return Found;
}

void Machine::settle(const State &Head, llvm::ArrayRef<Induction> Inductions,
                     Value Counter, Value Last) {
  changeCellsSince(Head, [&](RegionId Id, const Cell &C, Value Was) {
    for (const Induction &I : Inductions) {
      auto At = [&](Value N) {
        return Algebra.add(I.Place.Holds, Algebra.multiply(I.Step, N));
      };
      if (I.Region == Id && I.Place.Offset == C.Offset &&
          C.Holds == At(Counter.plus(1)))
        return At(Last);
    }
    return Blocks.summarize({C.Holds, Was});
  });
}

} // namespace cudatidy::engine
