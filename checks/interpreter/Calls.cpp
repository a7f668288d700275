// Calls to the project's own functions, and to code that is not in view.
#include "interpreter/Interpreter.h"
#include "interpreter/Library.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

Value Interpreter::invoke(const Routine &R, llvm::ArrayRef<Value> Arguments,
                          Site At) {
  Frame F{&Activations.emplace_back(Activation{&R, At}), R, Top, M.Now.Path};
  llvm::SaveAndRestore Pushed(Top, &F);
  F.Registers.resize(R.F->RegisterCount);
  for (size_t I = 0; I < R.F->Parameters.size(); ++I) {
    // An uninitialised argument stays so; any other needs an identity.
    bool IsUsable = I < Arguments.size() &&
                    (Arguments[I].isTracked() || Arguments[I].isUndefined());
    F.Registers[I + 1] =
        IsUsable ? Arguments[I] : M.Algebra.fresh({}, M.OnDevice);
  }
  uint64_t Before = steps();
  Steps += 1 + R.F->RegisterCount / 16;
  All.Costs.enter(R);
  execute(F, R.F->Body);
  All.Costs.leave(R, steps() - Before);

  M.join(M.Now, std::move(F.Returned));
  for (auto [Declaration, Id] : F.Locals)
    M.Now.Objects.erase(Id);
  return F.Result.isUndefined() ? Value() : F.Result;
}

void Interpreter::unseenCall(llvm::ArrayRef<Value> Arguments,
                             llvm::ArrayRef<ir::Operand> Operands,
                             uint16_t Flags) {
  using enum Machine::Reach;
  bool CallsBack =
      llvm::any_of(Arguments, [&](Value V) { return functionAt(V); });
  bool IsInert = (Flags & ir::Inert) && !CallsBack;
  bool IsLibrary = (Flags & ir::Library) && !CallsBack;
  Machine::Reach How = IsInert      ? Shallow
                       : M.OnDevice ? Deep
                       : IsLibrary  ? Keeps
                                    : Anything;
  for (auto [Index, V] : llvm::enumerate(Arguments)) {
    M.handOver(V, Index < Operands.size() ? Operands[Index] : ir::Operand(),
               How);
    if (How == Shallow && Index < Operands.size() && !Operands[Index].Extent &&
        !Operands[Index].ReadOnly)
      M.Blocks.escape(V);
  }
  if (IsInert || M.OnDevice)
    return;
  M.Now.Queued.hostWaitsForAll();
  if (IsLibrary)
    return;
  // A question about one pointer may be which side it is on.
  if (Arguments.size() == 1 && !(Flags & ir::Discarded))
    M.Blocks.forEachTarget(
        Arguments[0], [&](RegionId Id) { M.Blocks[Id].IsInspected = true; });
  M.forgetExposed(CallsBack ? Memory::ForCutCall : Memory::ForUnseenCall);
  Gpu.doubtCaptures();
}

void Interpreter::cutCall(const Routine &R, llvm::ArrayRef<Value> Arguments,
                          llvm::ArrayRef<ir::Operand> Operands) {
  bool MayUseCuda =
      !M.OnDevice && (All.Reaches.usesCuda(R) || All.Reaches.callsUnseen(R));
  for (auto [Index, V] : llvm::enumerate(Arguments))
    M.handOver(V, Index < Operands.size() ? Operands[Index] : ir::Operand(),
               MayUseCuda ? Machine::Reach::Anything : Machine::Reach::Deep);
  if (All.Reaches.usesGlobals(R) || MayUseCuda)
    M.forgetExposed(Memory::ForCutCall);
  if (MayUseCuda) {
    M.Now.Queued.hostWaitsForAll();
    Gpu.doubtCaptures();
  }
}

Value Interpreter::follow(Frame &F, const Routine *R,
                          llvm::ArrayRef<Value> Arguments,
                          llvm::ArrayRef<ir::Operand> Operands) {
  // A function of numbers alone gives the same answer again.
  bool IsOfNumbers = R && llvm::none_of(Operands, [](const ir::Operand &O) {
                       return O.PointeeSize;
                     });
  llvm::SmallVector<int64_t, 8> Key;
  if (IsOfNumbers) {
    Key = {R->Index, M.OnDevice, M.path()};
    for (Value V : Arguments) {
      Key.append({V.Constant, V.Terms * 2 + V.CountsBytes});
      M.Blocks.forEachTarget(V, [&](RegionId) { IsOfNumbers = false; });
      IsOfNumbers &= V.isTracked();
    }
    if (auto It = Memo.find(Key); IsOfNumbers && It != Memo.end())
      return It->second;
  }

  if (!R || !All.Costs.admits(*R)) {
    if (R)
      cutCall(*R, Arguments, Operands);
    else
      unseenCall(Arguments, Operands, F.Current->Flags);
    Impurities += F.Current->Result || R || !F.Current->has(ir::Inert);
    return F.Current->Result ? M.Algebra.unfollowed(M.OnDevice) : Value();
  }
  uint64_t Before = Impurities;
  Condition Path = M.Now.Path;
  Value Result = invoke(*R, Arguments, F.site());
  if (IsOfNumbers && Impurities == Before && M.Now.Path == Path)
    Memo[Key] = Result;
  return Result;
}

Value Interpreter::call(Frame &F) {
  const ir::Instruction &I = *F.Current;
  const Unit &U = *F.Code.In;
  llvm::SmallVector<Value, 8> Arguments = F.operandValues();
  if (const models::Function *Row = All.Code.row(U, I.Name, *Entry.In)) {
    ++Impurities;
    return Library(*this, M, Gpu, *Row, F.site(), Arguments).run();
  }
  return follow(F, All.Code.function(U, I.Name, *Entry.In), Arguments,
                F.operands());
}

const Routine *Interpreter::functionAt(Value Pointer) {
  return M.Blocks[M.Blocks.split(M.resolve(Pointer)).Region].Code;
}

Value Interpreter::callIndirect(Frame &F) {
  Value Callee = M.resolve(F.operand(0));
  Gpu.access({.At = F.site(),
              .Address = Callee,
              .Size = Value::of(1),
              .Written = F.operands().data(),
              .Purpose = Access::Call});
  if (const models::Function *Row =
          M.Blocks[M.Blocks.split(Callee).Region].Row) {
    ++Impurities;
    return Library(*this, M, Gpu, *Row, F.site(), F.operandValues(1)).run();
  }
  // Without a launch, a kernel's pointer leads to its stub and not to its body.
  const Routine *R = functionAt(Callee);
  return follow(F, R && R->F->Kind != ir::FunctionKind::Kernel ? R : nullptr,
                F.operandValues(1), F.operands().drop_front());
}

const ir::VirtualEntry *Interpreter::lookUpVirtual(Frame &F, unsigned Operand,
                                                   Value &Whole,
                                                   const Unit *&In) {
  access(F, Operand, Value::of(PointerSize), false);
  Value Table = M.load(F.operand(Operand), PointerSize);
  Gpu.access({.At = F.site(),
              .Address = Table,
              .Size = Value::of(PointerSize),
              .Written = &F.operands()[Operand],
              .Purpose = Access::VirtualTable});
  // The table's offset is that of this base in the whole object.
  auto [Id, Offset] = M.Blocks.split(Table);
  const ir::Class *Class = M.Blocks[Id].Class;
  if (!Class || !Offset.isConstant())
    return nullptr;
  In = ClassUnits.lookup(Id);
  Whole = F.operand(Operand).plus(-Offset.Constant);
  auto Found = llvm::find_if(Class->Virtuals, [&](const ir::VirtualEntry &E) {
    return In->M->text(E.Key) == F.name();
  });
  return Found == Class->Virtuals.end() ? nullptr : &*Found;
}

Value Interpreter::callVirtual(Frame &F) {
  Value Whole;
  const Unit *In = nullptr;
  llvm::SmallVector<Value, 8> Arguments = F.operandValues();
  const Routine *Callee = nullptr;
  if (const ir::VirtualEntry *E =
          lookUpVirtual(F, F.Current->Number, Whole, In)) {
    Arguments[F.Current->Number] = Whole.plus(E->Offset);
    Callee = All.Code.function(*In, E->Target, *Entry.In);
  }
  return follow(F, Callee, Arguments, F.operands());
}

Value Interpreter::virtualBase(Frame &F) {
  Value Whole;
  const Unit *In = nullptr;
  if (const ir::VirtualEntry *E = lookUpVirtual(F, 0, Whole, In))
    return Whole.plus(E->Offset);
  M.Blocks.escape(F.operand(0));
  return M.Algebra.derived(F.operand(0));
}

} // namespace cudatidy::engine
