// Streams, events, graphs, and the libraries that queue work.
#include "interpreter/Interpreter.h"
#include "interpreter/Library.h"

namespace cudatidy::engine {

using models::Action;

// What the engine keeps in a library's handle.
static constexpr int64_t HandleStream = 0, HandlePointerMode = 8,
                         HandleIsHosts = 16;
static constexpr int64_t LegacyStream = 1;

std::optional<Value> Library::streamCall() {
  Value Event = argument(Role::Event), Handle = argument(Role::Handle);
  // A query whose answer is thrown away waits for nothing.
  bool IsIdle = Row.has(models::Polls) && At.At->has(ir::Discarded);
  switch (Row.Does) {
  case Action::Create: {
    Region R{.Kind = Row.Memory, .Allocator = Row.Name, .Origin = At};
    if (Value Flags = argument(Role::Flags);
        Flags.isConstant() && (Flags.Constant & 1))
      R.Kind = Space::NonBlockingStream;
    std::optional<size_t> Out = find(Role::Out);
    if (llvm::StringRef Text = Out ? At.module().text(Written[*Out].Text) : "";
        Text.consume_front("&"))
      R.Name = Text;
    Value Made = M.Blocks[M.allocate(R, {})].Address;
    if (R.Kind == Space::Handle) {
      M.store(Made.plus(HandleStream), 8, Value::of(LegacyStream));
      M.store(Made.plus(HandlePointerMode), 8, Value::of(0));
      M.store(Made.plus(HandleIsHosts), 8, Value::of(Row.has(models::OnHost)));
    }
    // A cufftHandle is an int.
    return give(Made, Out && Written[*Out].PointeeSize == 4 ? 4 : 8);
  }
  case Action::Destroy:
    if (RegionId Id = M.describe(argument(Role::Stream, Event)).Id) {
      M.edit(Id).Freed = Value::of(1);
      M.edit(Id).FreedAt = At;
    }
    break;
  case Action::Record:
    Gpu.record(Event, stream(), At, Row.Name);
    break;
  case Action::StreamWaitEvent:
    Gpu.streamWaits(stream(), Event);
    break;
  case Action::WaitForStream:
    if (!IsIdle || Gpu.captureOf(stream().Handle))
      Gpu.waitForStream(stream(), At, Row.Name);
    break;
  case Action::WaitForEvent:
    if (!IsIdle)
      Gpu.waitForEvent(Event, At, Row.Name);
    break;
  case Action::WaitForDevice:
    M.Now.Queued.hostWaitsForAll();
    break;
  case Action::Callback:
    M.Now.Queued.enter(stream().Is);
    if (const Routine *Callback =
            Arguments.size() > 2 ? Runner.functionAt(Arguments[1]) : nullptr;
        Callback && Arguments[2].is(0) && !Runner.hasOutsideEffects(*Callback))
      break;
    // The program may learn from the callback that the stream is done.
    M.Now.Queued.hostWaitsForStream(stream().Is);
    for (Value V :
         llvm::drop_begin(Arguments, std::min<size_t>(1, Arguments.size())))
      M.handOver(V, {}, Machine::Reach::Keeps);
    M.forgetExposed(Memory::ForCutCall);
    break;
  case Action::BeginCapture: {
    constexpr int64_t Relaxed = 2;
    Value Mode = argument(Role::Flags);
    Gpu.beginCapture(stream(), !Mode.isConstant() || Mode.is(Relaxed), At,
                     Row.Name);
    break;
  }
  case Action::EndCapture:
    return give(Gpu.endCapture(stream()));
  case Action::CaptureStatus:
    forgetOutputs();
    if (find(Role::Out) && Gpu.captureOf(stream().Handle))
      return give(Value::of(1), 4);
    Gpu.doubtCaptures();
    break;
  case Action::Instantiate: {
    RegionId Graph = M.describe(Handle).Id;
    RegionId Made = M.allocate({.Kind = Space::Handle, .Origin = At}, {});
    if (!M.Blocks[Graph].Escaped) {
      llvm::SmallVector<Touch, 2> Touches = Gpu.Graphs.lookup(Graph);
      Gpu.Graphs[Made] = std::move(Touches);
    }
    return give(M.Blocks[Made].Address);
  }
  case Action::LaunchGraph:
    launchGraph();
    break;
  case Action::LaunchKernel:
    launchKernel();
    break;
  case Action::SetStream: {
    // Libraries are built for the legacy stream, whatever the caller's flags.
    StreamArgument On = Gpu.stream(argument(Role::Stream), false);
    M.store(Handle.plus(HandleStream), 8, On.Handle);
    break;
  }
  case Action::SetPointerMode:
    M.store(Handle.plus(HandlePointerMode), 8, argument(Role::Flags));
    break;
  case Action::Compute:
    compute();
    break;
  default:
    break;
  }
  return std::nullopt;
}

void Library::compute() {
  Value Handle = argument(Role::Handle);
  size_t Count = std::min(Row.Roles.size(), Arguments.size());
  if (Row.has(models::SideByHandle) &&
      !M.load(Handle.plus(HandleIsHosts), 8).is(0))
    return Runner.unseenCall(Arguments, Written, ir::Library);
  bool HasHandle = find(Role::Handle).has_value();
  StreamArgument On =
      HasHandle ? Gpu.stream(M.load(Handle.plus(HandleStream), 8), false)
                : stream();
  Value Mode = HasHandle ? M.load(Handle.plus(HandlePointerMode), 8) : Value();

  auto UseAll = [&](bool Arrays, bool Scalars) {
    for (size_t I = 0; I < Count; ++I) {
      Role R = Row.Roles[I];
      bool Writes = R == Role::Write || R == Role::Update || R == Role::Result;
      if (R == Role::Scalar || R == Role::Result
              ? Scalars
              : Arrays && (Writes || R == Role::Read))
        use(I, {}, Writes);
    }
  };
  Gpu.begin(Work::Library, Row.Name, At, On);
  UseAll(true, Mode.is(1));
  Gpu.finish();
  if (find(Role::Result) && Mode.is(0))
    Gpu.waitForStream(On, At, Row.Name);
  else if (find(Role::Result) && !Mode.is(1))
    M.Now.Queued.hostWaitsForStream(On.Is);
  UseAll(false, Mode.is(0));

  for (size_t I = 0; I < Count; ++I)
    if (Row.Roles[I] == Role::Write || Row.Roles[I] == Role::Update ||
        Row.Roles[I] == Role::Result)
      M.forget(Arguments[I],
               Written[I].Extent ? Value::of(Written[I].Extent) : Value());
}

void Library::launchGraph() {
  RegionId Graph = M.describe(argument(Role::Handle)).Id;
  for (RegionId Id : std::exchange(Gpu.MayComeBack, {}))
    M.edit(Id).Freed = {};
  llvm::SmallVector<Touch, 2> Touches = Gpu.Graphs.lookup(Graph);
  for (const Touch &T : Touches)
    if (T.Writes)
      M.forget(M.Blocks[T.Region].Address, {});
  Work &W = Gpu.begin(Work::Library, Row.Name, At, stream());
  // One that was updated or built by hand may do anything, such as wait for an
  // event.
  if (Touches.empty() || M.Blocks[Graph].Escaped)
    Gpu.communicates();
  W.Touches = std::move(Touches);
  Gpu.finish();
}

void Library::launchKernel() {
  Launch L{At, Runner.functionAt(argument(Role::Kernel))};
  for (int64_t Axis = 0; Axis < 3; ++Axis) {
    L.Grid[Axis] = M.load(argument(Role::Grid).plus(4 * Axis), 4);
    L.Block[Axis] = M.load(argument(Role::Block).plus(4 * Axis), 4);
  }
  L.SharedBytes = argument(Role::SharedBytes, Value::of(0));
  Value List = argument(Role::Arguments);
  llvm::SmallVector<Value, 8> Passed;
  if (!L.Kernel)
    Passed.push_back(List);
  else
    for (auto [Index, Parameter] : llvm::enumerate(L.Kernel->F->Parameters)) {
      Value Address = M.load(List.plus(8 * int64_t(Index)), 8);
      Passed.push_back(Parameter.IsObject ? Address
                                          : M.load(Address, Parameter.Size));
    }
  Runner.launch(L, stream(), Passed, {});
}

} // namespace cudatidy::engine
