// Turns a kernel and all that it calls into one list of steps.
#include "ir/Limits.h"
#include "kernel/code/Passes.h"
#include "llvm/Support/xxhash.h"
#include <map>

namespace cudatidy::kernel {

using engine::Routine;
using ir::Opcode;
using models::DeviceAction;

namespace {

class Inliner {
public:
  Inliner(const engine::Program &P, const Routine &Kernel)
      : P(P), Root(*Kernel.In) {
    D.Frames.push_back({&Kernel});
    D.newRegister();
    llvm::SmallVector<Register> Parameters;
    for (size_t Count = Kernel.F->Parameters.size(); Count; --Count)
      Parameters.push_back(D.newRegister());
    expand(0, Parameters, 0);
    D.Steps.push_back({.Does = Do::Exit});
  }

  Draft D;
  /// What the parse lost may be any write, test or barrier.
  bool HasErrors = false;
  bool isTooLarge() const {
    return D.Steps.size() > limits::KernelSteps ||
           D.Objects.size() > limits::KernelObjects;
  }

private:
  /// The frame that is being expanded.
  struct Open {
    uint32_t Frame;
    const Routine &Function;
    Register Returned;
    std::vector<Register> Registers;
    std::vector<std::optional<StepId>> Labels;
    llvm::SmallVector<std::pair<StepId, int64_t>> Jumps;
    llvm::SmallVector<StepId> Returns;
    llvm::SmallVector<std::pair<uint32_t, int64_t>> Loops;
    const ir::Instruction *At = nullptr;

    llvm::ArrayRef<ir::Operand> operands() const {
      return Function.F->operands(*At);
    }
    Register operand(size_t Index) const {
      return Index < At->OperandCount ? Registers[operands()[Index].Value] : 0;
    }
  };

  Step &emit(Open &F, Do Does) {
    return D.Steps.emplace_back(Step{.Does = Does,
                                     .Op = F.At->Op,
                                     .Flags = F.At->Flags,
                                     .Frame = F.Frame,
                                     .Number = F.At->Number,
                                     .Source = F.At});
  }
  /// A step with the instruction's own operands and result.
  Register mirror(Open &F, Do Does) {
    Step &S = emit(F, Does);
    S.A = F.operand(0);
    S.B = F.operand(1);
    S.C = F.operand(2);
    return S.Result = F.At->Result ? D.newRegister() : 0;
  }
  Register number(int64_t N) {
    auto [It, IsNew] = Numbers.try_emplace(N);
    return IsNew ? It->second = D.constant(Word::of(N)) : It->second;
  }
  Register object(Object O) {
    D.Objects.push_back(std::move(O));
    return D.constant(addressOf(D.Objects.size() - 1, D.Objects.back().In));
  }

  models::DeviceFunction describe(llvm::StringRef Symbol) {
    auto [It, IsNew] = Described.try_emplace(Symbol);
    return IsNew ? It->second = models::describeDeviceCall(Symbol) : It->second;
  }

  void expand(uint32_t Frame, llvm::ArrayRef<Register> Arguments,
              Register Returned);
  Register translate(Open &F);
  void control(Open &F);
  Register local(Open &F);
  Register global(Open &F);
  Register call(Open &F);
  Register library(Open &F, LibraryCall Call);
  LibraryCall describeCall(Open &F);
  void assembly(Open &F);
  bool isOpen(const Routine &R, uint32_t Frame) const;

  const engine::Program &P;
  const engine::Unit &Root;
  std::map<int64_t, Register> Numbers;
  llvm::DenseMap<const void *, Register> Globals;
  llvm::DenseMap<Register, const Routine *> FunctionsHeld;
  llvm::StringMap<models::DeviceFunction> Described;
  uint32_t LoopDepth = 0;
};

} // namespace

void Inliner::expand(uint32_t Frame, llvm::ArrayRef<Register> Arguments,
                     Register Returned) {
  const Routine &R = *D.Frames[Frame].Function;
  Open F{Frame, R, Returned};
  F.Registers.resize(R.F->RegisterCount);
  F.Labels.resize(R.F->LabelCount);
  llvm::copy(Arguments.take_front(R.F->Parameters.size()),
             F.Registers.begin() + 1);
  for (const ir::Instruction &I : R.F->Body) {
    if (isTooLarge())
      return;
    F.At = &I;
    if (Register Result = translate(F); I.Result)
      F.Registers[I.Result] = Result;
  }
  for (auto [From, Label] : F.Jumps)
    D.Steps[From].Target = F.Labels[Label].value_or(D.Steps.size());
  for (StepId From : F.Returns)
    D.Steps[From].Target = D.Steps.size();
}

Register Inliner::translate(Open &F) {
  const ir::Instruction &I = *F.At;
  switch (I.Op) {
  case Opcode::Const:
    return number(I.Number);
  case Opcode::OnDevice:
    return number(1);
  case Opcode::Add:
    return mirror(F, Do::Add);
  case Opcode::Mul:
    return mirror(F, Do::Multiply);
  case Opcode::Less:
    return mirror(F, Do::Less);
  case Opcode::Sub:
  case Opcode::Div:
  case Opcode::Rem:
  case Opcode::Shl:
  case Opcode::Shr:
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
  case Opcode::Equal:
    return mirror(F, Do::Binary);
  case Opcode::Real: {
    Register Result = mirror(F, Do::Real);
    D.Steps.back().B = F.operand(I.OperandCount - 1);
    return Result;
  }
  case Opcode::Not:
    return mirror(F, Do::Not);
  case Opcode::Select:
    return mirror(F, Do::Select);
  case Opcode::Cast:
    return mirror(F, Do::Cast);
  case Opcode::Grid:
    D.ReadsGrid.set(I.Number);
    return mirror(F, Do::Grid);
  case Opcode::Field:
    return mirror(F, Do::Field);
  case Opcode::Index:
    return mirror(F, Do::Index);
  case Opcode::Local:
    return local(F);
  case Opcode::Global:
    return global(F);
  case Opcode::Function: {
    Register Pointer = D.constant(Word::of(1));
    FunctionsHeld[Pointer] = P.function(*F.Function.In, I.Name, Root);
    return Pointer;
  }
  case Opcode::Load:
    return mirror(F, Do::Load);
  case Opcode::Store:
    return mirror(F, Do::Store);
  case Opcode::Copy:
    return mirror(F, Do::Copy);
  case Opcode::Zero:
    return mirror(F, Do::Zero);
  case Opcode::Forget:
    mirror(F, Do::Forget);
    D.Steps.back().Number = F.operands()[0].Extent;
    return 0;
  case Opcode::Access: {
    auto Size = D.Known.find(F.operand(1));
    if (!I.has(ir::Atomic) || Size == D.Known.end()) {
      if (I.has(ir::Writes))
        emit(F, Do::Forget).A = F.operand(0);
      else if (I.Result && Size != D.Known.end()) {
        // A vector is read through a cache.
        emit(F, Do::Load).A = F.operand(0);
        D.Steps.back().Number = Size->second.Number;
      }
      return 0;
    }
    Step &S = emit(F, Do::Atomic);
    S.Number = Size->second.Number;
    DeviceAction Does = describe(F.Function.M->text(I.Name)).Does;
    if (Does == DeviceAction::AtomicAdd || Does == DeviceAction::AtomicCombine)
      S.Op = Does == DeviceAction::AtomicAdd ? Opcode::Add : Opcode::Or;
    S.A = F.operand(0);
    S.B = F.operand(2);
    S.C = F.operand(3);
    return S.Result = D.newRegister();
  }
  case Opcode::Assembly:
    assembly(F);
    return 0;
  case Opcode::Call:
  case Opcode::CallIndirect:
  case Opcode::CallVirtual:
  case Opcode::Launch:
    return call(F);
  case Opcode::Unknown:
  case Opcode::Literal:
  case Opcode::VTable:
  case Opcode::VirtualBase:
    return 0;
  default:
    control(F);
    return 0;
  }
}

void Inliner::control(Open &F) {
  const ir::Instruction &I = *F.At;
  auto JumpTo = [&](Do Does, int64_t Label) {
    F.Jumps.emplace_back(D.Steps.size(), Label);
    emit(F, Does).A = F.operand(0);
  };
  if (ir::leadsToLabel(I.Op) && F.Labels[I.Number]) {
    emit(F, Do::Abandon);
    return;
  }
  switch (I.Op) {
  case Opcode::Label:
    F.Labels[I.Number] = D.Steps.size();
    break;
  case Opcode::Jump:
    return JumpTo(Do::Jump, I.Number);
  case Opcode::Unless:
    return JumpTo(Do::Unless, I.Number);
  case Opcode::Loop:
    F.Loops.emplace_back(D.Loops.size(), I.Number);
    JumpTo(Do::Loop, I.Number);
    D.Steps.back().Number = D.Loops.size();
    D.Loops.push_back(
        {.Head = StepId(D.Steps.size() - 1), .Depth = LoopDepth++});
    D.LoopDepth = std::max(D.LoopDepth, LoopDepth);
    break;
  case Opcode::While:
  case Opcode::Repeat:
    if (F.Loops.empty()) {
      emit(F, Do::Abandon);
    } else if (I.Op == Opcode::While) {
      JumpTo(Do::While, I.Number);
      D.Steps.back().Number = F.Loops.back().first;
    } else {
      --LoopDepth;
      D.Loops[F.Loops.back().first].Repeat = D.Steps.size();
      emit(F, Do::Repeat).Number = F.Loops.pop_back_val().first;
    }
    break;
  case Opcode::Return:
    if (F.Frame == 0) {
      emit(F, Do::Exit).Number = 1;
      break;
    }
    if (F.Returned) {
      Step &S = emit(F, Do::Assign);
      S.Result = F.Returned;
      S.A = F.operand(0);
    }
    if (&I != &F.Function.F->Body.back()) {
      F.Returns.push_back(D.Steps.size());
      emit(F, Do::Jump);
    }
    break;
  default:
    emit(F, Do::Trap);
  }
}

Register Inliner::local(Open &F) {
  const ir::Module &M = *F.Function.M;
  if (F.At->Number == 0 || F.At->Number > limits::PrivateObjectSize)
    return 0;
  emit(F, Do::Declare).Number = D.Objects.size();
  return D.Steps.back().A = object(
             {.In = Space::Private,
              .Name = M.text(F.At->Name),
              .Size = F.At->Number,
              .Declared = F.At->Name ? M.locate(F.At->Where) : Location(),
              .Frame = F.Frame});
}

Register Inliner::global(Open &F) {
  const engine::Variable *V = P.variable(*F.Function.In, F.At->Name, Root);
  if (!V)
    return 0;
  const ir::Global &G = *V->G;
  const ir::Module &M = *V->In->M;
  // All of a kernel's dynamic shared arrays begin at one address.
  bool IsDynamic = G.Space == ir::Storage::DynamicShared;
  auto [It, IsNew] = Globals.try_emplace(IsDynamic ? nullptr : V);
  if (!IsNew)
    return It->second;
  bool IsShared = IsDynamic || G.Space == ir::Storage::Shared;
  bool IsTable = G.IsReadOnly || G.Space == ir::Storage::Constant ||
                 G.Space == ir::Storage::Host;
  return It->second =
             object({.In = IsShared  ? Space::Shared
                           : IsTable ? Space::Constant
                                     : Space::Global,
                     .Name = M.text(G.Name),
                     .Size = G.Size && !IsDynamic ? std::optional(G.Size)
                                                  : std::nullopt,
                     .IsDynamicShared = IsDynamic,
                     .IsAligned = true,
                     .Declared = M.locate(G.Where)});
}

bool Inliner::isOpen(const Routine &R, uint32_t Frame) const {
  for (;; Frame = D.Frames[Frame].Caller) {
    if (D.Frames[Frame].Function == &R)
      return true;
    if (Frame == 0)
      return false;
  }
}

LibraryCall Inliner::describeCall(Open &F) {
  const ir::Instruction &I = *F.At;
  llvm::StringRef Symbol = F.Function.M->text(I.Name);
  LibraryCall Call;
  Call.Does = DeviceAction::MaySynchronize;
  if (I.Op == Opcode::Call && I.has(ir::Library))
    Call = {describe(Symbol)};
  Call.Name = llvm::xxh3_64bits(Symbol);
  for (auto [Index, O] : llvm::enumerate(F.operands()))
    (I.Op == Opcode::Call && int64_t(Index) < I.Number ? Call.Outputs
                                                       : Call.Arguments)
        .push_back({F.Registers[O.Value], O.Extent, O.PointeeSize != 0,
                    O.ReadOnly, O.PointeeSize});
  return Call;
}

Register Inliner::library(Open &F, LibraryCall Call) {
  switch (Call.Does) {
  case DeviceAction::Trap:
  case DeviceAction::Exit:
    emit(F, Call.Does == DeviceAction::Trap ? Do::Trap : Do::Exit).Number = 1;
    return 0;
  case DeviceAction::MaySynchronize:
    D.IsWhole = false;
    break;
  case DeviceAction::ThreadIndex:
  case DeviceAction::BlockIndex:
  case DeviceAction::GroupRank:
    D.ReadsGrid[0] = D.ReadsGrid[0] || Call.Does != DeviceAction::BlockIndex;
    D.ReadsGrid[3] = D.ReadsGrid[3] || Call.Does == DeviceAction::BlockIndex ||
                     Call.On == models::Group::Grid;
    break;
  case DeviceAction::Lane:
  case DeviceAction::TileRank:
    D.ReadsGrid.set(0);
    break;
  default:
    break;
  }
  Step &S = emit(F, Do::Library);
  S.Number = D.Calls.size();
  D.Calls.push_back(std::move(Call));
  return S.Result = F.At->Result ? D.newRegister() : 0;
}

Register Inliner::call(Open &F) {
  const ir::Instruction &I = *F.At;
  bool IsIndirect = I.Op == Opcode::CallIndirect;
  const Routine *Callee = IsIndirect ? FunctionsHeld.lookup(F.operand(0))
                          : I.Op == Opcode::Call
                              ? P.function(*F.Function.In, I.Name, Root)
                              : nullptr;
  HasErrors |= F.Function.M->text(I.Name) == ir::Unintelligible;
  if (!Callee || isOpen(*Callee, F.Frame))
    return library(F, describeCall(F));
  llvm::SmallVector<Register> Arguments;
  for (size_t Index = IsIndirect; Index < I.OperandCount; ++Index)
    Arguments.push_back(F.operand(Index));
  Register Returned = I.Result ? D.newRegister(/*Variable=*/true) : 0;
  // A function may end with no return, and the variable must start somewhere.
  if (Returned) {
    Step &S = emit(F, Do::Read);
    S.Result = Returned;
  }
  D.Frames.push_back({Callee, F.Frame, &I});
  expand(D.Frames.size() - 1, Arguments, Returned);
  return Returned;
}

void Inliner::assembly(Open &F) {
  llvm::SmallVector<LibraryCall::Argument> Operands;
  for (const ir::Operand &O : F.operands())
    Operands.push_back({F.Registers[O.Value], O.Extent});
  for (LibraryCall &Call :
       readAssembly(D, F.Function.M->text(F.At->Name), Operands, F.At->Number))
    library(F, std::move(Call));
}

std::optional<Draft> inlineCalls(const engine::Program &P,
                                 const Routine &Kernel) {
  Inliner Made(P, Kernel);
  if (Made.isTooLarge() || Made.HasErrors)
    return std::nullopt;
  return std::move(Made.D);
}

} // namespace cudatidy::kernel
