#include "interpreter/Calls.h"
#include "interpreter/Interpreter.h"
#include "interpreter/library/RowCall.h"

namespace cudatidy::engine {

using enum AddressSpace::Callee;

void Calls::havocArguments(Arguments Given, AddressSpace::Callee May) {
  for (auto [Index, V] : llvm::enumerate(Given.Values))
    M.memory().havocArgument(
        V, Index < Given.Written.size() ? Given.Written[Index] : ir::Operand(),
        May);
}

void Calls::unseen(Arguments Given, uint16_t Flags, bool MaySetDevice) {
  bool CallsBack =
      llvm::any_of(Given.Values, [&](Value V) { return functionAt(V); });
  // It may be a lock.
  if (!M.isOnDevice() &&
      (!(Flags & ir::Inert) ||
       (M.isMuted() && llvm::any_of(Given.Written, [](const ir::Operand &O) {
          return O.PointeeSize && !O.ReadOnly;
        }))))
    Runner.threads().noteWait();
  if ((Flags & ir::Inert) && !CallsBack) {
    havocArguments(Given, WritesTarget);
    for (auto [V, How] : llvm::zip(Given.Values, Given.Written))
      if (!How.Extent && !How.ReadOnly)
        M.regions().escape(V);
    return;
  }
  if (M.isOnDevice())
    return havocArguments(Given, FollowsPointers);
  if ((Flags & ir::Library) && !CallsBack) {
    havocArguments(Given, KeepsPointers);
    return M.havoc({.MayWait = true, .MaySetDevice = MaySetDevice});
  }
  havocArguments(Given, CallsCuda);
  // A question about one pointer may be which side it is on.
  if (Given.Values.size() == 1 && !(Flags & ir::Discarded))
    M.markInspected(Given.Values[0]);
  M.havoc({CallsBack ? Havoc::Everything : Havoc::Exported, true, true, true});
}

void Calls::cut(const Routine &R, Arguments Given) {
  const CallGraph &Effects = Runner.linked().Effects;
  bool MayUseCuda =
      !M.isOnDevice() && (Effects.usesCuda(R) || Effects.callsUnseen(R));
  if (!M.isOnDevice())
    Runner.threads().noteWait();
  havocArguments(Given, MayUseCuda ? CallsCuda : FollowsPointers);
  for (Value V : Given.Values)
    M.regions().escape(V, Regions::Lost);
  if (MayUseCuda || Effects.usesGlobals(R))
    M.havoc({Havoc::Everything, MayUseCuda, MayUseCuda, MayUseCuda});
}

bool Calls::leadsToCuda(Value V, unsigned Depth) {
  bool Leads = false;
  M.regions().forEachTarget(V, [&](RegionId Id) {
    Space Kind = M.region(Id).Kind;
    const Object &O = M.object(Id);
    Leads |= (Kind != Space::Unknown && !models::isPageable(Kind)) ||
             O.RegisteredAt || O.FreedAt ||
             (Depth && llvm::any_of(O.Bytes.cells(), [&](const Cell &C) {
                return leadsToCuda(C.Holds, Depth - 1);
              }));
  });
  return Leads;
}

bool Calls::isAside(const Routine &R, Arguments Given) {
  const CallGraph &Effects = Runner.linked().Effects;
  return Runner.linked().Costs.isThrifty(Runner.steps()) && !M.isOnDevice() &&
         Effects.isLaborious(R) && !Effects.usesCuda(R) &&
         llvm::none_of(Given.Values,
                       [&](Value V) { return leadsToCuda(V, 1); });
}

void Calls::noteTrails(Frame &F, Value Result, Arguments Given) {
  Trail Here{Trail::Call, F.Code.M, F.Current->Where, nullptr, F.name()};
  M.noteTrail(Result, Here);
  for (auto [V, How] : llvm::zip(Given.Values, Given.Written))
    if (How.Extent == PointerSize && !How.ReadOnly &&
        M.region(M.regions().split(V).Region).Kind == Space::Stack)
      M.noteTrail(M.load(V, PointerSize), Here);
}

Value Calls::follow(Frame &F, const Routine *R, Arguments Given) {
  // A function of numbers alone gives the same answer again.
  bool IsOfNumbers =
      R && llvm::none_of(Given.Written,
                         [](const ir::Operand &O) { return O.PointeeSize; });
  llvm::SmallVector<int64_t, 8> Key;
  if (IsOfNumbers) {
    Key = {R->Index, M.isOnDevice(), M.path()};
    for (Value V : Given.Values) {
      Key.append({V.Constant, V.Terms * 2 + V.CountsBytes});
      M.regions().forEachTarget(V, [&](RegionId) { IsOfNumbers = false; });
      IsOfNumbers &= V.isTracked();
    }
    if (auto It = Memo.find(Key); IsOfNumbers && It != Memo.end())
      return It->second;
  }

  const ir::Instruction &I = *F.Current;
  if (!R || isAside(*R, Given) ||
      !Runner.linked().Costs.admits(*R, Runner.steps())) {
    // Of CUDA's own calls, those that choose a device say so in their rows.
    if (!I.has(ir::Inert) && !M.isOnDevice()) {
      Runner.modes().noteHandedOn(Given.Values);
      M.tell(&Listener::onUnfollowedCall, F.site());
    }
    auto IsBorrowed = [&](size_t Index) {
      return R && Runner.linked().Parameters.borrows(*R, Index);
    };
    Runner.leaks().lend(I, Given.Values, Given.Written, IsBorrowed, [&] {
      if (R)
        cut(*R, Given);
      else
        unseen(Given, I.Flags,
               I.Op != ir::Opcode::Call || !F.Code.In->Names[I.Name]->Row);
    });
    Impurities += I.Result || R || !I.has(ir::Inert);
    Value Result = I.Result ? M.values().unfollowed(M.isOnDevice()) : Value();
    if (R && !M.isOnDevice())
      Runner.globals().recognise(F, Result,
                                 Runner.linked().PointsTo.returnedBy(*R));
    if (!M.isOnDevice() && !I.has(ir::Inert))
      noteTrails(F, Result, Given);
    return Result;
  }
  uint64_t Before = Impurities;
  Condition Path = M.state().Path;
  Value Result = Runner.invoke(*R, Given.Values, F.site());
  if (IsOfNumbers && Impurities == Before && M.state().Path == Path)
    Memo[Key] = Result;
  return Result;
}

Value Calls::direct(Frame &F) {
  const Program &Code = Runner.linked().Code;
  const Unit &U = *F.Code.In;
  llvm::SmallVector<Value, 8> Values = F.operandValues();
  if (const models::Function *Row =
          Code.row(U, F.Current->Name, Runner.root())) {
    ++Impurities;
    return RowCall(Runner, *Row, F.site(), Values).run();
  }
  return follow(F, Code.function(U, F.Current->Name, Runner.root()),
                {Values, F.operands()});
}

const Routine *Calls::functionAt(Value Pointer) {
  return M.region(M.regions().split(M.resolve(Pointer)).Region).Code;
}

Value Calls::indirect(Frame &F) {
  Value Callee = M.resolve(F.operand(0));
  llvm::SmallVector<Value, 8> Values = F.operandValues(1);
  Runner.accesses().access({.At = F.site(),
                            .Address = Callee,
                            .Size = Value::of(1),
                            .Written = F.operands().data(),
                            .Purpose = Access::Call});
  if (const models::Function *Row =
          M.region(M.regions().split(Callee).Region).Row) {
    ++Impurities;
    return RowCall(Runner, *Row, F.site(), Values).run();
  }
  // Without a launch, a kernel's pointer leads to its stub and not to its body.
  const Routine *R = functionAt(Callee);
  return follow(F, R && R->F->Kind != ir::FunctionKind::Kernel ? R : nullptr,
                {Values, F.operands().drop_front()});
}

const ir::VirtualEntry *Calls::lookUpVirtual(Frame &F, unsigned Operand,
                                             Value &Whole, const Unit *&In) {
  Runner.access(F, Operand, Value::of(PointerSize), false);
  Value Table = M.load(F.operand(Operand), PointerSize);
  Runner.accesses().access({.At = F.site(),
                            .Address = Table,
                            .Size = Value::of(PointerSize),
                            .Written = &F.operands()[Operand],
                            .Purpose = Access::VirtualTable});
  // The table's offset is that of this base in the whole object.
  auto [Id, Offset] = M.regions().split(Table);
  const ir::Class *Class = M.region(Id).Class;
  if (!Class || !Offset.isConstant())
    return nullptr;
  In = M.region(Id).ClassUnit;
  Whole = F.operand(Operand).plus(-Offset.Constant);
  auto Found = llvm::find_if(Class->Virtuals, [&](const ir::VirtualEntry &E) {
    return In->M->text(E.Key) == F.name();
  });
  return Found == Class->Virtuals.end() ? nullptr : &*Found;
}

Value Calls::virtualCall(Frame &F) {
  Value Whole;
  const Unit *In = nullptr;
  llvm::SmallVector<Value, 8> Values = F.operandValues();
  const Routine *Callee = nullptr;
  if (const ir::VirtualEntry *E =
          lookUpVirtual(F, F.Current->Number, Whole, In)) {
    Values[F.Current->Number] = Whole.plus(E->Offset);
    Callee = Runner.linked().Code.function(*In, E->Target, Runner.root());
  }
  return follow(F, Callee, {Values, F.operands()});
}

Value Calls::virtualBase(Frame &F) {
  Value Whole;
  const Unit *In = nullptr;
  if (const ir::VirtualEntry *E = lookUpVirtual(F, 0, Whole, In))
    return Whole.plus(E->Offset);
  M.regions().escape(F.operand(0));
  return M.values().derived(F.operand(0));
}

} // namespace cudatidy::engine
