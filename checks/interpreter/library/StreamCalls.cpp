// Streams, events, and the libraries that queue work.
#include "interpreter/library/Actions.h"

namespace cudatidy::engine::actions {

using models::Role;

Value get(Machine &M, Value Handle, Setting S) {
  return M.load(Handle.plus(PointerSize * int64_t(S)), PointerSize);
}

void set(Machine &M, Value Handle, Setting S, Value To) {
  M.memory().store(Handle.plus(PointerSize * int64_t(S)), PointerSize, To);
}

Result create(RowCall &C) {
  Machine &M = C.M;
  Region R{.Kind = C.Row.Memory,
           .Name = C.outName(),
           .Allocator = C.Row.Name,
           .Origin = C.At,
           .Device = M.resolve(M.get<Devices>().current())};
  constexpr int64_t NonBlocking = 1;
  if (Value Flags = C.argument(Role::Flags);
      Flags.isConstant() && (Flags.Constant & NonBlocking))
    R.Kind = Space::NonBlockingStream;
  M.get<History>().noteCreated(R.Kind);
  M.havoc({.MayWait = C.Row.has(models::Blocks)});
  // A texture keeps the array that its description names.
  for (auto [V, Written] : llvm::drop_begin(llvm::zip(C.Arguments, C.Written),
                                            C.find(Role::Out).has_value()))
    M.memory().havocArgument(V, Written, AddressSpace::Callee::WritesTarget);
  RegionId Id = M.allocate(R, {});
  Value Made = M.region(Id).Address;
  if (R.Kind == Space::Handle) {
    set(M, Made, Setting::Stream, Value::of(0));
    set(M, Made, Setting::PointerMode, Value::of(0));
    set(M, Made, Setting::IsHosts, Value::of(C.Row.has(models::OnHost)));
    keepDimensions(C, Made);
  }
  // A cufftHandle is an int.
  std::optional<size_t> Out = C.find(Role::Out);
  bool IsInt = Out && C.Written[*Out].PointeeSize == sizeof(int32_t);
  return C.giveNew(Id, IsInt ? sizeof(int32_t) : PointerSize);
}

Result destroy(RowCall &C) {
  C.M.havoc({.MayWait = C.Row.has(models::Blocks)});
  Value Handle = C.argument(Role::Stream,
                            C.argument(Role::Event, C.argument(Role::Handle)));
  if (RegionId Id = C.M.describe(Handle).Id)
    markFreed(C, Id);
  else
    C.M.regions().escape(Handle, Regions::Lost);
  return {};
}

Result wait(RowCall &C) {
  // A query whose answer is thrown away waits for nothing.
  bool IsIdle = C.Row.has(models::Polls) && C.At.At->has(ir::Discarded);
  if (C.Row.Does == models::Action::WaitForEvent) {
    if (!IsIdle)
      C.Runner.queue().waitForEvent(C.argument(Role::Event), C.At, C.Row.Name);
  } else if (!IsIdle || C.Runner.graphs().captureOf(C.stream().Handle)) {
    C.Runner.queue().waitForStream(C.stream(), C.At, C.Row.Name);
  }
  return {};
}

Result callback(RowCall &C) {
  Machine &M = C.M;
  M.get<Timeline>().enter(C.stream().Is);
  const CallGraph &Effects = C.Runner.linked().Effects;
  if (const Routine *Callback =
          C.Arguments.size() > 2 ? C.Runner.calls().functionAt(C.Arguments[1])
                                 : nullptr;
      Callback && C.Arguments[2].is(0) && !Effects.usesGlobals(*Callback) &&
      !Effects.callsUnseen(*Callback))
    return {};
  // The program may learn from the callback that the stream is done.
  M.get<Timeline>().hostWaitsForStream(C.stream().Is);
  C.Runner.calls().havocArguments(
      {C.Arguments.drop_front(!C.Arguments.empty())},
      AddressSpace::Callee::KeepsPointers);
  M.havoc({Havoc::Everything});
  return {};
}

Result configureHandle(RowCall &C) {
  if (C.Row.Does == models::Action::SetStream)
    set(C.M, C.argument(Role::Handle), Setting::Stream,
        C.argument(Role::Stream));
  else
    set(C.M, C.argument(Role::Handle), Setting::PointerMode,
        C.argument(Role::Flags));
  return {};
}

static bool surelyWrites(Role R) {
  return R == Role::Write || R == Role::Update || R == Role::Result;
}

Result compute(RowCall &C) {
  Machine &M = C.M;
  WorkQueue &Queue = C.Runner.queue();
  Value Handle = C.argument(Role::Handle);
  if (C.Row.has(models::SideByHandle) &&
      !get(M, Handle, Setting::IsHosts).is(0)) {
    C.Runner.calls().unseen({C.Arguments, C.Written}, ir::Library, false);
    return {};
  }
  // A library with handles is prebuilt, so its stream 0 is the legacy stream.
  bool HasHandle = C.find(Role::Handle).has_value();
  StreamArgument On = HasHandle
                          ? Queue.stream(get(M, Handle, Setting::Stream), false)
                          : C.stream();
  Value Mode = HasHandle ? get(M, Handle, Setting::PointerMode) : Value();
  auto UseAll = [&](bool Arrays, bool Scalars) {
    for (auto [Index, R] : llvm::enumerate(C.roles()))
      if (R == Role::Scalar || R == Role::Result
              ? Scalars
              : Arrays &&
                    (surelyWrites(R) || R == Role::Read || R == Role::Consume))
        C.use(Index, {}, surelyWrites(R));
  };

  describeArrays(C);
  Queue.begin(Work::Library, C.Row.Name, C.At, On);
  UseAll(true, Mode.is(1));
  Queue.finish();
  if (C.find(Role::Result) && Mode.is(0))
    Queue.waitForStream(On, C.At, C.Row.Name);
  else if (C.find(Role::Result) && !Mode.is(1))
    M.get<Timeline>().hostWaitsForStream(On.Is);
  UseAll(false, Mode.is(0));
  for (auto [Index, R] : llvm::enumerate(C.roles()))
    if (surelyWrites(R) || R == Role::MayWrite || R == Role::Consume)
      M.memory().forget(C.Arguments[Index],
                        C.Written[Index].Extent
                            ? Value::of(C.Written[Index].Extent)
                            : Value());
  return {};
}

Result launchKernel(RowCall &C) {
  Machine &M = C.M;
  Launch L{C.At, C.Runner.calls().functionAt(C.argument(Role::Kernel))};
  C.Runner.launches().readShape(L, C.argument(Role::Grid),
                                C.argument(Role::Block));
  L.SharedBytes = C.argument(Role::SharedBytes, Value::of(0));
  Value List = C.argument(Role::Arguments);
  llvm::SmallVector<Value, 8> Passed;
  if (!L.Kernel)
    Passed.push_back(List);
  else
    for (auto [Index, Parameter] : llvm::enumerate(L.Kernel->F->Parameters)) {
      Value Address =
          M.load(List.plus(PointerSize * int64_t(Index)), PointerSize);
      Passed.push_back(Parameter.IsObject ? Address
                                          : M.load(Address, Parameter.Size));
    }
  C.Runner.launches().launch(L, C.stream(), {Passed});
  return {};
}

} // namespace cudatidy::engine::actions
