#include "interpreter/Interpreter.h"
#include "interpreter/Arithmetic.h"

namespace cudatidy::engine {

using ir::Opcode;

Interpreter::Interpreter(Linked &All, const Routine &Entry,
                         llvm::ArrayRef<Listener *> Listeners)
    : All(All), Entry(Entry), Listeners(Listeners),
      M(Listeners, &Entry == Entry.In->Main),
      Queue(M, Capturing,
            [this](Work &W, Value Handle) { spellStream(W, Handle); }) {}

llvm::SmallVector<Value, 8> Interpreter::unknownArguments(const Routine &R,
                                                          Value Self) {
  llvm::SmallVector<Value, 8> Arguments;
  for (const ir::Parameter &P : R.F->Parameters) {
    llvm::StringRef Name = R.M->text(P.Name);
    if (Name == "this" && Self.isTracked()) {
      Arguments.push_back(Self);
      continue;
    }
    Value V = Arguments.emplace_back(
        M.values().make({.IsInput = &R == R.In->Main, .IsArgument = true}));
    if (P.Name && Name != "this")
      Facts.addArgument(Arguments.size() - 1, V);
    if (P.Holds == ir::Scalar::Pointer)
      M.noteTrail(V, {Trail::Parameter, R.M, R.F->Where, nullptr,
                      R.M->text(R.F->Name), Name});
  }
  return Arguments;
}

void Interpreter::run(const Routine &R, Value Self) {
  Uncounted += steps();
  All.Costs.startRun(&R == R.In->Main);
  for (Listener *L : Listeners)
    L->onRun(&M);
  if (M.get<History>().beganAtMain())
    Named.runDynamicInitializers();
  llvm::SmallVector<Value, 8> Arguments = unknownArguments(R, Self);
  if (R.F->Kind != ir::FunctionKind::Kernel)
    invoke(R, Arguments, {});
  else if (!R.F->Body.empty())
    Kernels.runAlone(
        {{&Activations.emplace_back(Activation{&R}), R.F->Body.data()}, &R},
        Arguments);
  for (Listener *L : Listeners)
    L->onRun(nullptr);
  All.Costs.endRun(steps());
}

std::optional<Value>
Interpreter::rehearse(const Routine &R, llvm::ArrayRef<Value> Arguments,
                      Site At, uint64_t &Allowance,
                      llvm::ArrayRef<Listener *> Audience) {
  auto Quiet = M.mute(Audience);
  auto Free = All.Costs.suspend();
  auto NoLoop = enter(nullptr);
  llvm::SaveAndRestore Limited(Deadline, Steps + Allowance);
  uint64_t Before = steps();
  Value Result = invoke(R, Arguments, At);
  M.noteEscapes();
  uint64_t Spent = steps() - Before;
  Uncounted += Spent;
  Allowance -= std::min(Allowance, Spent);
  return Allowance ? std::optional(Result) : std::nullopt;
}

Value Interpreter::invoke(const Routine &R, llvm::ArrayRef<Value> Arguments,
                          Site At) {
  Frame F{&Activations.emplace_back(Activation{&R, At}), R, Top, M.state().Path,
          RegionId(M.regions().size())};
  llvm::SaveAndRestore Pushed(Top, &F);
  F.Registers.resize(R.F->RegisterCount);
  for (size_t I = 0; I < R.F->Parameters.size(); ++I) {
    // An uninitialised argument stays so; any other needs an identity.
    bool IsUsable = I < Arguments.size() &&
                    (Arguments[I].isTracked() || Arguments[I].isUndefined());
    F.Registers[I + 1] =
        IsUsable ? Arguments[I] : M.values().fresh({}, M.isOnDevice());
  }

  if (!All.Code.annotations().empty())
    Named.recogniseParameters(F);

  uint64_t Before = steps();
  Steps += 1 + R.F->RegisterCount / 16;
  All.Costs.enter(R);
  Modes.enterCall();
  execute(F, R.F->Body);
  if (!M.state().isDead())
    Resources.atReturn(F, {});
  M.state().join(M.regions(), std::move(F.Returned));
  Modes.leaveCall();
  All.Costs.leave(R, steps() - Before);
  for (RegionId Id : F.Locals)
    M.get<Memory>().erase(Id);
  if (!M.isOnDevice() && !M.state().isDead())
    M.tell(&Listener::onReturn, {F.In, F.FirstRegion});
  return F.Result.value_or(Value());
}

void Interpreter::spellStream(Work &W, Value Handle) {
  for (const Frame *F = Top; F && !Handle.isConstant(); F = F->Caller)
    for (const ir::Operand &O : F->operands())
      if (O.Text && M.resolve(F->Registers[O.Value]) == Handle)
        W.StreamSpellings.push_back({F->In, &O});
}

void Interpreter::keepPathSmall(State &S, const Frame &F) {
  Conditions &Logic = M.logic();
  if (Logic.weight(S.Path) <= limits::PathWeight)
    return;
  S.Path = Logic.weight(F.EntryPath) <= limits::PathWeight / 2 ? F.EntryPath
                                                               : Always;
  S.get<History>().noteDroppedTests();
  Modes.noteDroppedTests(S.Path != F.EntryPath);
  // Whether work is running was said in terms of the tests just forgotten.
  S.get<Timeline>().hostWaitsForAll();
}

void Interpreter::park(Frame &F, int64_t Label, State S) {
  State &There = F.Waiting.try_emplace(Label, Never).first->second;
  There.join(M.regions(), std::move(S));
  keepPathSmall(There, F);
}

void Interpreter::branch(Frame &F, Condition Stays, int64_t Label) {
  std::optional<bool> Known = M.decide(Stays);
  if (Known == false) {
    park(F, Label, M.leave());
  } else if (!Known) {
    Conditions &Logic = M.logic();
    State Leaves = M.state();
    Leaves.Path = Logic.both(Leaves.Path, Logic.negate(Stays));
    M.state().Path = Logic.both(M.state().Path, Stays);
    park(F, Label, std::move(Leaves));
    keepPathSmall(M.state(), F);
  }
}

/// The number of instructions between a loop and its repeat.
static size_t loopLength(Instructions After) {
  unsigned Depth = 1;
  return llvm::find_if(After,
                       [&](const ir::Instruction &I) {
                         Depth +=
                             (I.Op == Opcode::Loop) - (I.Op == Opcode::Repeat);
                         return Depth == 0;
                       }) -
         After.begin();
}

void Interpreter::execute(Frame &F, Instructions Code) {
  State &Now = M.state();
  while (!Code.empty()) {
    const ir::Instruction &I = Code.consume_front();
    F.Current = &I;
    if (I.Op == Opcode::Label) {
      if (auto It = F.Waiting.find(I.Number); It != F.Waiting.end()) {
        Now.join(M.regions(), std::move(It->second));
        F.Waiting.erase(It);
        keepPathSmall(Now, F);
      }
    } else if (I.Op == Opcode::Loop) {
      auto [It, IsNew] = LoopLengths.try_emplace(&I);
      size_t Length = IsNew ? It->second = loopLength(Code) : It->second;
      if (!Now.isDead())
        Loop(*this, F, I, Code.take_front(Length)).run();
      Code = Code.drop_front(Length + 1);
    } else if (!Now.isDead()) {
      ++Steps;
      Value Result = step(F, I);
      if (I.Result)
        F.Registers[I.Result] = Result;
      if (M.regions().hasEscaped())
        M.noteEscapes();
    } else if (F.Waiting.empty()) {
      return;
    }
  }
}

Value Interpreter::local(Frame &F) {
  F.Locals.push_back(
      M.allocate({.Kind = M.isOnDevice() ? Space::Local : Space::Stack,
                  .Name = F.name(),
                  .Origin = F.site()},
                 F.Current->Number ? Value::of(F.Current->Number) : Value()));
  return M.region(F.Locals.back()).Address;
}

void Interpreter::access(Frame &F, unsigned Operand, Value Size, bool Writes) {
  const ir::Instruction &I = *F.Current;
  Uses.access({.At = F.site(),
               .Address = F.operand(Operand),
               .Size = Size,
               .Written = &F.operands()[Operand],
               .Writes = Writes,
               .IsAtomic = I.has(ir::Atomic),
               .IsSpin = Innermost && (!Writes || I.has(ir::Atomic)) &&
                         Innermost->maySpinOn(I),
               .Via = I.Op == Opcode::Access ? F.name() : ""});
}

Value Interpreter::load(Frame &F) {
  const ir::Instruction &I = *F.Current;
  access(F, 0, Value::of(I.Number), false);
  if (I.has(ir::Data))
    return {};
  Value Loaded = M.load(F.operand(0), I.Number);
  if (I.has(ir::Address) && !Loaded.isUndefined() &&
      !M.regions().split(Loaded).Region && All.PointsTo.isAlwaysNull(I))
    return Value::of(0);
  if (I.has(ir::Polled) && !M.regions().split(Loaded).Region)
    return M.values().fresh({}, M.isOnDevice());
  if (I.Number == PointerSize && !M.regions().split(Loaded).Region)
    Named.recognise(F, Loaded, All.PointsTo.loadedBy(I));
  if (I.has(ir::Address) && !M.isOnDevice() &&
      !M.regions().split(Loaded).Region) {
    const FlowGraph::Slot *Holder = All.PointsTo.flows().usedBy(I);
    M.noteTrail(Loaded,
                {Holder ? Trail::Slot : Trail::Memory, F.Code.M, I.Where,
                 Holder, "", F.Code.M->text(F.operands()[0].Text)});
  }
  return Loaded;
}

void Interpreter::noteStore(Site At, Value Pointer) {
  RegionId Block = M.regions().split(Pointer).Region;
  if (const Region &R = M.region(Block);
      !M.isOnDevice() && (!R.Preexists || R.Name.empty()) &&
      (R.Kind == Space::Device || R.Kind == Space::Managed))
    if (const FlowGraph::Slot *Into = All.PointsTo.flows().usedBy(*At.At);
        Into && !Into->Member.empty())
      M.tell(&Listener::onMemberStore, {Into, Block, At});
}

void Interpreter::leave(Frame &F) {
  bool HasResult = F.Current->OperandCount != 0;
  Resources.atReturn(F, HasResult ? F.operand(0) : Value());
  Condition Earlier = F.Returned.join(M.regions(), M.leave());
  if (HasResult)
    F.Result = F.Result ? M.values().select(Earlier, *F.Result, F.operand(0),
                                            F.Returned.Path)
                        : F.operand(0);
  keepPathSmall(F.Returned, F);
}

Value Interpreter::step(Frame &F, const ir::Instruction &I) {
  if (M.regions().size() > limits::Regions || Steps > Deadline) {
    if (Steps <= Deadline)
      All.Costs.giveUp(Entry);
    M.leave();
    return {};
  }
  Value Size = Value::of(I.Number);
  switch (I.Op) {
  case Opcode::Unknown:
    Callees.noteImpurity();
    return M.values().unfollowed(M.isOnDevice());
  case Opcode::Grid:
    Callees.noteImpurity();
    return Kernels.builtIn(I.Number);
  case Opcode::Local:
    return local(F);
  case Opcode::Global:
    Callees.noteImpurity();
    return Named.variable(F);
  case Opcode::Literal:
  case Opcode::Function:
  case Opcode::VTable:
    return Named.constant(F);
  case Opcode::VirtualBase:
    return Callees.virtualBase(F);
  case Opcode::Load:
    return load(F);
  case Opcode::Store:
    access(F, 0, Size, true);
    if (!I.has(ir::Data))
      M.memory().store(F.operand(0), I.Number, F.operand(1));
    if (I.Number == PointerSize)
      noteStore(F.site(), F.operand(1));
    break;
  case Opcode::Copy:
    access(F, 1, Size, false);
    access(F, 0, Size, true);
    if (!I.has(ir::Data))
      M.memory().copy(F.operand(0), F.operand(1), Size);
    break;
  case Opcode::Zero:
    access(F, 0, Size, true);
    M.memory().zero(F.operand(0), Size);
    break;
  case Opcode::Access:
    access(F, 0, F.operand(1), I.has(ir::Writes));
    if (I.has(ir::Writes) && !I.has(ir::Data))
      M.memory().forget(F.operand(0), F.operand(1));
    return I.Result ? M.values().unfollowed(M.isOnDevice()) : Value();
  case Opcode::Assembly:
    for (Value V : F.operandValues())
      M.regions().escape(V, Regions::Lost);
    return {};
  case Opcode::Forget:
    M.memory().havocArgument(F.operand(0), F.operands()[0],
                             AddressSpace::Callee::WritesTarget);
    break;
  case Opcode::Call:
    return Callees.direct(F);
  case Opcode::CallIndirect:
    return Callees.indirect(F);
  case Opcode::CallVirtual:
    return Callees.virtualCall(F);
  case Opcode::Launch:
    Kernels.launch(F);
    break;
  case Opcode::Less:
    Kernels.noteComparison(F);
    return compute(M, F);
  case Opcode::Jump:
    branch(F, Never, I.Number);
    break;
  case Opcode::Unless:
    branch(F, M.values().isTrue(F.operand(0)), I.Number);
    break;
  case Opcode::While:
    Innermost->test();
    break;
  case Opcode::Return:
    leave(F);
    break;
  case Opcode::Stop:
    M.leave();
    break;
  default:
    return compute(M, F);
  }
  return {};
}

} // namespace cudatidy::engine
