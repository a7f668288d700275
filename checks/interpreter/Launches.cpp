// A kernel runs at its launch, as one thread whose index is not known.
#include "interpreter/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

void Interpreter::spellStream(Work &W, Value Handle) {
  for (const Frame *F = Top; F && !Handle.isConstant(); F = F->Caller)
    for (const ir::Operand &O : F->operands())
      if (O.Text && M.resolve(F->Registers[O.Value]) == Handle)
        W.StreamSpellings.push_back({F->In, &O});
}

void Interpreter::launch(Frame &F) {
  constexpr unsigned FirstArgument = 5;
  Launch L{F.site(), functionAt(F.operand(0))};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    L.Grid[Axis] = M.load(F.operand(1).plus(4 * int64_t(Axis)), 4);
    L.Block[Axis] = M.load(F.operand(2).plus(4 * int64_t(Axis)), 4);
  }
  L.SharedBytes = M.resolve(F.operand(3));
  L.OnStream = M.describe(F.operand(4));
  L.OnStream.Text = F.Code.M->text(F.operands()[4].Text);
  launch(L, Gpu.stream(F.operand(4), F.Current->has(ir::PerThread)),
         F.operandValues(FirstArgument),
         F.operands().drop_front(FirstArgument));
}

/// With nothing known of its memory or its stream, it could show nothing.
bool Interpreter::isWorthRunning(const Launch &L, StreamArgument On,
                                 llvm::ArrayRef<Value> Arguments) {
  if (On.Is.Kind != Stream::Unknown || All.Reaches.usesGlobals(*L.Kernel))
    return true;
  bool IsAnyKnown = false;
  auto Look = [&](RegionId Id) {
    IsAnyKnown |= M.Blocks[Id].Kind != Space::Unknown || M.object(Id).FreedAt;
  };
  for (auto [Parameter, V] : llvm::zip(L.Kernel->F->Parameters, Arguments)) {
    if (!Parameter.IsObject)
      M.Blocks.forEachTarget(V, Look);
    else
      for (const Cell &C : M.object(M.Blocks.split(V).Region).Bytes.cells())
        M.Blocks.forEachTarget(C.Holds, Look);
  }
  return IsAnyKnown;
}

void Interpreter::runKernel(const Launch &L, llvm::ArrayRef<Value> Arguments) {
  Values &V = M.Algebra;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    for (bool IsThread : {true, false}) {
      Value Count = IsThread ? L.Block[Axis] : L.Grid[Axis];
      if (!Count.isTracked() || V.bounds(Count).Max < 1)
        Count = V.fresh({1, IsThread ? 1024 : engine::Range::NoMax});
      int64_t Most = V.bounds(Count).Max;
      Grid[(IsThread ? 6 : 9) + Axis] = Count;
      Grid[(IsThread ? 0 : 3) + Axis] =
          Count.is(1) ? Value::of(0)
                      : V.make({.Kind = Symbol::ThreadIndex,
                                .Varies = true,
                                .A = Value::of(IsThread),
                                .B = Count.plus(-1),
                                .Bounds = {0, Most == engine::Range::NoMax
                                                  ? Most
                                                  : Most - 1}});
    }
  Gpu.ThreadX = Grid[0].isConstant() ? Value::UnknownTerms : Grid[0].Terms;

  llvm::SmallVector<Value, 8> Passed(Arguments);
  llvm::SmallVector<RegionId> Copies;
  for (auto [Parameter, Argument] : llvm::zip(L.Kernel->F->Parameters, Passed))
    if (Parameter.IsObject) {
      Value Size = Value::of(Parameter.Size);
      Copies.push_back(
          M.allocate({.Kind = Space::Local, .Origin = L.At}, Size));
      M.copy(M.Blocks[Copies.back()].Address, Argument, Size);
      Argument = M.Blocks[Copies.back()].Address;
    }

  State Before = M.Now;
  llvm::SaveAndRestore NoHostLoop(Innermost, static_cast<Loop *>(nullptr));
  invoke(*L.Kernel, Passed, L.At);
  // The host goes on, however the threads end.
  if (M.Now.isDead())
    M.Now = std::move(Before);
  else
    M.Now.Path = Before.Path;
  for (RegionId Id : Copies)
    M.Now.Objects.erase(Id);
}

void Interpreter::launch(Launch L, StreamArgument On,
                         llvm::ArrayRef<Value> Arguments,
                         llvm::ArrayRef<ir::Operand> Operands) {
  ++Impurities;
  auto ForgetArguments = [&] {
    for (auto [Index, V] : llvm::enumerate(Arguments))
      M.handOver(V, Index < Operands.size() ? Operands[Index] : ir::Operand(),
                 Machine::Reach::Deep);
  };
  bool IsGlue = L.Kernel && L.Kernel->F->Kind == ir::FunctionKind::Glue;
  if (M.OnDevice) {
    // In device code a library's algorithm runs in the calling thread.
    if (IsGlue && All.Costs.admits(*L.Kernel))
      invoke(*L.Kernel, Arguments, L.At);
    else
      ForgetArguments();
    return;
  }

  if (!M.Now.Past.FirstUse)
    M.Now.Past.FirstUse = L.At;
  for (auto [Index, V] : llvm::enumerate(Arguments)) {
    bool IsObject = L.Kernel && Index < L.Kernel->F->Parameters.size() &&
                    L.Kernel->F->Parameters[Index].IsObject;
    if (Index >= Operands.size() || !Operands[Index].PointeeSize || IsObject)
      continue;
    Pointer &P = L.Arguments.emplace_back(M.describe(V));
    P.Written = &Operands[Index];
    P.Text = L.At.module().text(Operands[Index].Text);
  }
  L.Passed = Arguments;
  M.tell(&Listener::onLaunch, L);

  llvm::StringRef Name = L.Kernel ? L.Kernel->M->text(L.Kernel->F->Name) : "";
  Gpu.begin(IsGlue ? Work::Library : Work::Kernel, Name, L.At, On, &L);
  if (L.Kernel && isWorthRunning(L, On, Arguments) &&
      All.Costs.admits(*L.Kernel)) {
    runKernel(L, Arguments);
  } else {
    ForgetArguments();
    if (L.Kernel && All.Reaches.usesGlobals(*L.Kernel))
      M.forgetExposed(Memory::ForCutCall);
  }
  Gpu.finish();
}

} // namespace cudatidy::engine
