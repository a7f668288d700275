#include "interpreter/Launches.h"
#include "interpreter/Interpreter.h"
#include "models/DeviceProperties.h"

namespace cudatidy::engine {

/// The first of three axes each, as a `grid` instruction numbers them.
enum : uint8_t { ThreadIndex = 0, BlockIndex = 3, BlockSize = 6, GridSize = 9 };

void Launches::readShape(Launch &L, Value Grid, Value Block) {
  constexpr int64_t Size = sizeof(uint32_t);
  for (int64_t Axis = 0; Axis < 3; ++Axis) {
    L.Grid[Axis] = M.load(Grid.plus(Size * Axis), Size);
    L.Block[Axis] = M.load(Block.plus(Size * Axis), Size);
  }
}

void Launches::launch(Frame &F) {
  constexpr unsigned FirstArgument = 5;
  Launch L{F.site(), Runner.calls().functionAt(F.operand(0))};
  readShape(L, F.operand(1), F.operand(2));
  L.SharedBytes = M.resolve(F.operand(3));
  L.OnStream = M.describe(F.operand(4));
  L.OnStream.Text = F.Code.M->text(F.operands()[4].Text);
  launch(
      L, Runner.queue().stream(F.operand(4), F.Current->has(ir::PerThread)),
      {F.operandValues(FirstArgument), F.operands().drop_front(FirstArgument)});
}

void Launches::noteComparison(Frame &F) {
  Launch *L = OneElementEach;
  if (!L || !llvm::is_contained(L->Passed, F.operand(1)))
    return;
  Values &V = M.values();
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (!L->GuardedCount[Axis].isTracked() &&
        !BuiltIns[BlockIndex + Axis].isConstant() &&
        F.operand(0) == V.add(V.multiply(BuiltIns[BlockIndex + Axis],
                                         BuiltIns[BlockSize + Axis]),
                              BuiltIns[ThreadIndex + Axis])) {
      L->GuardedCount[Axis] = F.operand(1);
      Guards.emplace_back(F.In, F.Current->Result);
    }
}

void Launches::noteStride() {
  if (OneElementEach)
    llvm::fill(std::exchange(OneElementEach, nullptr)->GuardedCount, Value());
}

void Launches::noteLoopTest(const Frame &F) {
  if (llvm::is_contained(Guards, std::pair(F.In, F.Compared)))
    noteStride();
}

Value Launches::builtIn(int64_t Number) {
  if (Number >= GridSize)
    noteStride();
  return M.isOnDevice() && BuiltIns[Number].isTracked() ? BuiltIns[Number]
                                                        : M.values().fresh();
}

/// With nothing known of its memory or its stream, it could show nothing.
bool Launches::isWorthRunning(const Launch &L, StreamArgument On,
                              llvm::ArrayRef<Value> Arguments) {
  if (On.Is.Kind != Stream::Unknown ||
      Runner.linked().Effects.usesGlobals(*L.Kernel))
    return true;
  Regions &Blocks = M.regions();
  bool IsAnyKnown = false;
  auto Look = [&](RegionId Id) {
    IsAnyKnown |= Blocks[Id].Kind != Space::Unknown || M.object(Id).FreedAt;
  };
  for (auto [Parameter, V] : llvm::zip(L.Kernel->F->Parameters, Arguments)) {
    if (!Parameter.IsObject)
      Blocks.forEachTarget(V, Look);
    else
      for (const Cell &C : M.object(Blocks.split(V).Region).Bytes.cells())
        Blocks.forEachTarget(C.Holds, Look);
  }
  return IsAnyKnown;
}

void Launches::setBuiltIns(const Launch &L) {
  Values &V = M.values();
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    for (bool IsThread : {true, false}) {
      Value Count = IsThread ? L.Block[Axis] : L.Grid[Axis];
      if (!Count.isTracked() || V.bounds(Count).Max < 1)
        Count = V.fresh({1, IsThread ? models::MostThreads : Range::NoMax});
      int64_t Most = V.bounds(Count).Max;
      BuiltIns[(IsThread ? BlockSize : GridSize) + Axis] = Count;
      BuiltIns[(IsThread ? ThreadIndex : BlockIndex) + Axis] =
          Count.is(1)
              ? Value::of(0)
              : V.make({.Kind = Symbol::ThreadIndex,
                        .Varies = true,
                        .A = Value::of(IsThread),
                        .B = Count.plus(-1),
                        .Bounds = {0, Most == Range::NoMax ? Most : Most - 1}});
    }
  Runner.queue().current().ThreadX =
      BuiltIns[0].isConstant() ? Value::UnknownTerms : BuiltIns[0].Terms;
}

void Launches::runKernel(const Launch &L, llvm::ArrayRef<Value> Arguments) {
  setBuiltIns(L);
  llvm::SmallVector<Value, 8> Passed(Arguments);
  llvm::SmallVector<RegionId> Copies;
  for (auto [Parameter, Argument] : llvm::zip(L.Kernel->F->Parameters, Passed))
    if (Parameter.IsObject) {
      Value Size = Value::of(Parameter.Size);
      Copies.push_back(
          M.allocate({.Kind = Space::Local, .Origin = L.At}, Size));
      M.memory().copy(M.region(Copies.back()).Address, Argument, Size);
      Argument = M.region(Copies.back()).Address;
    }

  State Before = M.state();
  auto NoHostLoop = Runner.enter(nullptr);
  Runner.invoke(*L.Kernel, Passed, L.At);
  // The host goes on, however the threads end.
  if (M.state().isDead())
    M.state() = std::move(Before);
  else
    M.state().Path = Before.Path;
  for (RegionId Id : Copies)
    M.get<Memory>().erase(Id);
}

void Launches::runAlone(const Launch &L, llvm::ArrayRef<Value> Arguments) {
  Runner.queue().begin(Work::Kernel, L.Kernel->M->text(L.Kernel->F->Name), L.At,
                       {});
  runKernel(L, Arguments);
  Runner.queue().finish();
}

void Launches::launch(Launch L, StreamArgument On, Calls::Arguments Given) {
  constexpr auto Unfollowed = AddressSpace::Callee::FollowsPointers;
  Linked &All = Runner.linked();
  Runner.calls().noteImpurity();
  bool IsGlue = L.Kernel && L.Kernel->F->Kind == ir::FunctionKind::Glue;
  if (M.isOnDevice()) {
    // In device code a library's algorithm runs in the calling thread.
    if (IsGlue && All.Costs.admits(*L.Kernel))
      Runner.invoke(*L.Kernel, Given.Values, L.At);
    else
      Runner.calls().havocArguments(Given, Unfollowed);
    return;
  }

  M.get<Devices>().noteUse(L.At);
  for (auto [Index, V, Written] : llvm::enumerate(
           Given.Values.take_front(Given.Written.size()), Given.Written)) {
    bool IsObject = L.Kernel && Index < L.Kernel->F->Parameters.size() &&
                    L.Kernel->F->Parameters[Index].IsObject;
    if (!Written.PointeeSize || IsObject)
      continue;
    Pointer &P = L.Arguments.emplace_back(M.describe(V));
    P.Written = &Written;
    P.Text = L.At.module().text(Written.Text);
  }
  L.Passed = Given.Values;
  for (const Pointer &P : L.Arguments)
    if (P.Kind == Space::Device)
      Runner.modes().note({P.First, P.Kind, Side::Device, /*IsSupposed=*/true});
  M.tell(&Listener::onLaunch, L);

  // A launch that succeeds shows which device is current.
  if (Value Device = M.region(L.OnStream.Id).Device;
      Device.isConstant() && !M.get<Devices>().current().isConstant())
    M.get<Devices>().select(Device);

  WorkQueue &Queue = Runner.queue();
  llvm::StringRef Name = L.Kernel ? L.Kernel->M->text(L.Kernel->F->Name) : "";
  Queue.begin(IsGlue ? Work::Library : Work::Kernel, Name, L.At, On, &L);
  llvm::SmallVector<RegionId> Handles;
  for (Value V : Given.Values)
    if (RegionId Id = M.regions().split(V).Region;
        M.region(Id).MadeBy && models::isHandle(M.region(Id).Kind) &&
        !M.object(Id).IsLost)
      Handles.push_back(Id);
  if (L.Kernel && M.isHeard() && isWorthRunning(L, On, Given.Values) &&
      All.Costs.admits(*L.Kernel, Runner.steps())) {
    llvm::SaveAndRestore Watched(OneElementEach, IsGlue ? nullptr : &L);
    Guards.clear();
    runKernel(L, Given.Values);
  } else {
    Runner.calls().havocArguments(Given, Unfollowed);
    if (L.Kernel && All.Effects.usesGlobals(*L.Kernel))
      M.havoc({Havoc::Everything});
  }
  // Whatever a kernel does with a texture, it cannot destroy it.
  M.noteEscapes();
  for (RegionId Id : Handles)
    M.edit(Id).IsLost = false;
  for (RegionId Id : Queue.current().SharedVariables)
    L.StaticSharedBytes +=
        std::max<int64_t>(M.values().bounds(M.object(Id).Size).Min, 0);
  Queue.finish();
  M.tell(&Listener::afterLaunch, L);
}

} // namespace cudatidy::engine
