// Control flow. Jumps only go forward, so one pass over the code suffices: a
// state that jumps waits at its label, and joins the others there.
#include "interpreter/Interpreter.h"

namespace cudatidy::engine {

using ir::Opcode;

Interpreter::Interpreter(Linked &All, const Routine &Entry,
                         llvm::ArrayRef<Listener *> Listeners)
    : All(All), Entry(Entry), M(Listeners) {
  Gpu.SpellStream = [this](Work &W, Value Handle) { spellStream(W, Handle); };
}

uint64_t Interpreter::run() {
  All.Costs.startRun();
  M.Now.Past.IsComplete = &Entry == Entry.In->Main;
  if (M.Now.Past.IsComplete)
    runDynamicInitializers();
  llvm::SmallVector<Value, 8> Arguments;
  for (size_t I = 0; I < Entry.F->Parameters.size(); ++I)
    Arguments.push_back(M.Algebra.fresh());
  if (Entry.F->Kind != ir::FunctionKind::Kernel) {
    invoke(Entry, Arguments, {});
  } else if (!Entry.F->Body.empty()) {
    Launch L{
        {&Activations.emplace_back(Activation{&Entry}), Entry.F->Body.data()},
        &Entry};
    Gpu.begin(Work::Kernel, Entry.M->text(Entry.F->Name), L.At, {});
    runKernel(L, Arguments);
    Gpu.finish();
  }
  return steps();
}

llvm::SmallVector<Value, 8>
Interpreter::Frame::operandValues(unsigned From) const {
  llvm::SmallVector<Value, 8> Result;
  for (const ir::Operand &O : operands().drop_front(From))
    Result.push_back(Registers[O.Value]);
  return Result;
}

void Interpreter::keepPathSmall(State &S, const Frame &F) {
  constexpr uint32_t MaxWeight = 2000;
  Conditions &Logic = M.Algebra.Logic;
  if (Logic.weight(S.Path) <= MaxWeight)
    return;
  S.Path = Logic.weight(F.EntryPath) <= MaxWeight / 2 ? F.EntryPath : Always;
  // Whether work is running was said in terms of the tests just forgotten.
  S.Queued.hostWaitsForAll();
}

void Interpreter::park(Frame &F, int64_t Label, State S) {
  State &There = F.Waiting.try_emplace(Label, State{Never}).first->second;
  M.join(There, std::move(S));
  keepPathSmall(There, F);
}

void Interpreter::branch(Frame &F, Condition Stays, int64_t Label) {
  std::optional<bool> Known = M.decide(Stays);
  if (Known == false) {
    park(F, Label, std::exchange(M.Now, State{Never}));
  } else if (!Known) {
    Conditions &Logic = M.Algebra.Logic;
    State Leaves = M.Now;
    Leaves.Path = Logic.both(Leaves.Path, Logic.negate(Stays));
    M.Now.Path = Logic.both(M.Now.Path, Stays);
    park(F, Label, std::move(Leaves));
    keepPathSmall(M.Now, F);
  }
}

/// The number of instructions between a loop and its repeat.
static size_t loopLength(llvm::ArrayRef<ir::Instruction> After) {
  unsigned Depth = 1;
  return llvm::find_if(After,
                       [&](const ir::Instruction &I) {
                         Depth +=
                             (I.Op == Opcode::Loop) - (I.Op == Opcode::Repeat);
                         return Depth == 0;
                       }) -
         After.begin();
}

void Interpreter::execute(Frame &F, Range Code) {
  while (!Code.empty()) {
    const ir::Instruction &I = Code.consume_front();
    F.Current = &I;
    if (I.Op == Opcode::Label) {
      if (auto It = F.Waiting.find(I.Number); It != F.Waiting.end()) {
        M.join(M.Now, std::move(It->second));
        F.Waiting.erase(It);
        keepPathSmall(M.Now, F);
      }
    } else if (I.Op == Opcode::Loop) {
      auto [It, IsNew] = LoopLengths.try_emplace(&I);
      size_t Length = IsNew ? It->second = loopLength(Code) : It->second;
      if (!M.Now.isDead())
        runLoop(F, Code.take_front(Length), I);
      Code = Code.drop_front(Length + 1);
    } else if (!M.Now.isDead()) {
      ++Steps;
      Value Result = step(F, I);
      if (I.Result)
        F.Registers[I.Result] = Result;
    } else if (F.Waiting.empty()) {
      return;
    }
  }
}

Value Interpreter::step(Frame &F, const ir::Instruction &I) {
  constexpr size_t Headroom = 1 << 16;
  if (M.Blocks.size() > Memory::Capacity - Headroom) {
    All.Costs.giveUp(Entry);
    M.Now = State{Never};
    return {};
  }
  Value Size = Value::of(I.Number);
  switch (I.Op) {
  case Opcode::Local:
    return local(F);
  case Opcode::Global:
    return global(F);
  case Opcode::Literal:
  case Opcode::Function:
  case Opcode::VTable:
    return code(F);
  case Opcode::VirtualBase:
    return virtualBase(F);

  case Opcode::Load:
    return load(F);
  case Opcode::Store:
    access(F, 0, Size, true);
    if (!I.has(ir::Data))
      M.store(F.operand(0), I.Number, F.operand(1));
    break;
  case Opcode::Copy:
    access(F, 1, Size, false);
    access(F, 0, Size, true);
    if (!I.has(ir::Data))
      M.copy(F.operand(0), F.operand(1), Size);
    break;
  case Opcode::Zero:
    access(F, 0, Size, true);
    M.zero(F.operand(0), Size);
    break;
  case Opcode::Access:
    access(F, 0, F.operand(1), I.has(ir::Writes));
    if (I.has(ir::Writes) && !I.has(ir::Data))
      M.forget(F.operand(0), F.operand(1));
    return I.Result ? M.Algebra.unfollowed(M.OnDevice) : Value();
  case Opcode::Forget:
    M.handOver(F.operand(0), F.operands()[0], Machine::Reach::Shallow);
    break;

  case Opcode::Call:
    return call(F);
  case Opcode::CallIndirect:
    return callIndirect(F);
  case Opcode::CallVirtual:
    return callVirtual(F);
  case Opcode::Launch:
    launch(F);
    break;

  case Opcode::Jump:
    branch(F, Never, I.Number);
    break;
  case Opcode::Unless:
    branch(F, M.Algebra.isTrue(F.operand(0)), I.Number);
    break;
  case Opcode::While:
    testLoop(F);
    break;
  case Opcode::Return: {
    Condition Earlier = M.join(F.Returned, std::exchange(M.Now, State{Never}));
    if (I.OperandCount)
      F.Result =
          M.Algebra.select(Earlier, F.Result, F.operand(0), F.Returned.Path);
    keepPathSmall(F.Returned, F);
    break;
  }
  case Opcode::Stop:
    M.Now = State{Never};
    break;
  default:
    return compute(F, I);
  }
  return {};
}

} // namespace cudatidy::engine
