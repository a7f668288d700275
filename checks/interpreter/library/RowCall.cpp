#include "interpreter/library/RowCall.h"
#include "interpreter/library/Actions.h"

namespace cudatidy::engine {

using models::Action;
using models::Scope;

RowCall::RowCall(Interpreter &Runner, const models::Function &Row, Site At,
                 llvm::ArrayRef<Value> Operands)
    : Runner(Runner), M(Runner.machine()), Row(Row), At(At),
      ResultAddress(At.At->Number ? Operands[0] : Value()),
      Arguments(Operands.drop_front(At.At->Number)),
      Written(At.function().operands(*At.At).take_back(Arguments.size())) {}

std::optional<size_t> RowCall::find(Role R) const {
  const Role *Found = llvm::find(roles(), R);
  if (Found == roles().end())
    return std::nullopt;
  return Found - roles().begin();
}

Value RowCall::argument(Role R, Value Default) const {
  std::optional<size_t> Index = find(R);
  return Index ? M.resolve(Arguments[*Index]) : Default;
}

llvm::StringRef RowCall::outName() const {
  std::optional<size_t> Out = find(Role::Out);
  llvm::StringRef Text = Out ? textOf(*Out) : "";
  return Text.consume_front("&") ? Text : "";
}

Value RowCall::bytes() const {
  Value Bytes = argument(Role::Bytes, Row.Unit ? Value::of(Row.Unit) : Value());
  if (!find(Role::Count) || !Bytes.isTracked())
    return Bytes;
  Bytes = M.values().multiply(Bytes, argument(Role::Count));
  Bytes.CountsBytes = true;
  return Bytes;
}

StreamArgument RowCall::stream() const {
  return Runner.queue().stream(argument(Role::Stream, Value::of(0)),
                               At.At->has(ir::PerThread) &&
                                   !Row.has(models::Prebuilt));
}

static bool isNumber(models::Role R) {
  using enum models::Role;
  return llvm::is_contained({Ignored, DestinationPitch, SourcePitch,
                             DestinationLeading, SourceLeading, Offset, Bytes,
                             Count, Height, Kind, Flags, Value, SharedBytes, M,
                             N, K, Transposed, Leading, Increment},
                            R);
}

void RowCall::tellChecks() {
  M.forEachSpace(argument(Role::Pointer), M.state().Path, [&] {
    LibraryCall Call{At, &Row};
    for (auto [Index, Is] : llvm::enumerate(roles())) {
      Pointer P = isNumber(Is) ? Pointer{M.resolve(Arguments[Index])}
                               : M.describe(Arguments[Index]);
      P.Written = &Written[Index];
      P.Text = textOf(Index);
      Call.Arguments.push_back({P, Is});
    }
    const Pointer *Released = Call.find(Role::Pointer);
    if (Row.Does == Action::Release && Released &&
        Row.Owner != models::Family::Private)
      if (RegionId Block = Released->First; Runner.modes().note(
              {Block, Released->Kind,
               isDevices(Row.Owner) ? Side::Device : Side::Host}))
        return Runner.modes().hold(
            Block, [&M = M, Call] { M.tell(&Listener::onCall, Call); });
    M.tell(&Listener::onCall, Call);
  });
}

void RowCall::use(size_t Index, Value Size, bool Writes) {
  Runner.accesses().access({.At = At,
                            .Address = Arguments[Index],
                            .Size = Size,
                            .Written = &Written[Index],
                            .Writes = Writes,
                            .Via = Row.Name,
                            .As = Row.Roles[Index]});
}

RowCall::Result RowCall::give(Value V, int64_t Size) {
  std::optional<size_t> Out = find(Role::Out);
  if (!Out)
    return V;
  use(*Out, Value::of(Size), true);
  M.memory().store(Arguments[*Out], Size, V);
  return std::nullopt;
}

RowCall::Result RowCall::giveNew(RegionId Made, int64_t Size) {
  Region &R = M.regions()[Made];
  if (!Row.makesResource() || M.isOnDevice())
    return give(R.Address, Size);
  R.MadeBy = &Row;
  R.MadeOn = M.state().Path;
  Value Out = argument(Role::Out), Old = M.load(Out, Size);
  Runner.leaks().track(Made, M.regions().split(Out).Region);
  Result Given = give(R.Address, Size);
  Runner.noteStore(At, R.Address);
  Runner.leaks().atOverwrite(Runner.innermostCall(), Old);
  return Given;
}

void RowCall::forgetOutputs() {
  for (auto [Index, V] : llvm::enumerate(Arguments))
    if (Index >= Row.Roles.size() || Row.Roles[Index] == Role::Ignored ||
        Row.Roles[Index] == Role::Out)
      M.memory().havocArgument(V, Written[Index],
                               AddressSpace::Callee::WritesTarget);
}

/// The calls that mean the same in device code.
static bool worksOnBothSides(const models::Function &Row) {
  if (Row.Does == Action::Allocate || Row.Does == Action::Release)
    return Row.has(models::NoStatus);
  return Row.scope() == Scope::Caller || Row.scope() == Scope::Intrinsic;
}

Value RowCall::run() {
  if (M.isOnDevice() && !worksOnBothSides(Row)) {
    forgetOutputs();
    return M.values().fresh();
  }
  // A call that is allowed to fail is the program's way to ask what it was
  // given.
  bool Probes = At.At->has(ir::Probing) && (Row.Does == Action::MapPointer ||
                                            Row.Does == Action::Register ||
                                            Row.Does == Action::Unregister);
  bool Inspects = Row.Does == Action::Inspect || Probes;
  if (Inspects)
    M.regions().forEachTarget(argument(Role::Pointer), [&](RegionId Id) {
      if (!Probes || !models::isPageLocked(M.region(Id).Kind))
        M.edit(Id).IsInspected = true;
    });

  if (!M.isOnDevice() && Row.scope() != Scope::Intrinsic) {
    if (Row.scope() == Scope::Device && !worksOnBothSides(Row))
      M.get<Devices>().noteUse(At);
    tellChecks();
    if (Row.has(models::BreaksCapture) && !argument(Role::Pointer).is(0))
      Runner.graphs().reportIfCapturing(Row.Does == Action::WaitForDevice
                                            ? CaptureBreak::WaitsForCapturedWork
                                            : CaptureBreak::UnsafeCall,
                                        At, Row.Name);
    if (Row.has(models::NotCapturable))
      Runner.graphs().reportIfCaptured(
          stream().Handle, CaptureBreak::NotCapturable, At, Row.Name);
  }
  if (Result Given = carryOut())
    return *Given;
  // Calls are taken to succeed, which keeps error paths out of every state.
  bool IsKnown =
      !Row.has(models::NoStatus) && !Row.has(models::Polls) && !Inspects;
  return IsKnown ? Value::of(0) : M.values().fresh();
}

RowCall::Result RowCall::carryOut() {
  using namespace actions;
  WorkQueue &Queue = Runner.queue();
  switch (Row.Does) {
  case Action::Neutral:
  case Action::Unmodelled:
  case Action::Inspect:
    forgetOutputs();
    break;

  case Action::Allocate:
    return allocate(*this);
  case Action::Release:
    return release(*this);
  case Action::Copy:

  case Action::Fill:
    return transfer(*this);
  case Action::Register:
  case Action::Unregister:
    return changeRegistration(*this);
  case Action::MapPointer:
    return mapPointer(*this);
  case Action::SymbolAddress:
    return symbolAddress(*this);
  case Action::SymbolSize:
    return symbolSize(*this);
  case Action::PointerAttributes:
    return pointerAttributes(*this);
  case Action::Attach:
    return attach(*this);

  case Action::SetDevice:
    return setDevice(*this);
  case Action::GetDevice:
    return give(M.get<Devices>().current(), sizeof(int32_t));
  case Action::SetDeviceFlags:
    M.get<Devices>().setFlags(argument(Role::Flags), At);
    break;
  case Action::DeviceAttribute:
    return deviceAttribute(*this);
  case Action::SetKernelAttribute:
    return setKernelAttribute(*this);
  case Action::EnablePeerAccess:
    M.get<Devices>().enablePeerAccess();
    break;
  case Action::ResetDevice:
    return resetDevice(*this);

  case Action::Create:
    return create(*this);
  case Action::Destroy:
    return destroy(*this);
  case Action::Record:
    Queue.record(argument(Role::Event), stream(), At, Row.Name);
    break;
  case Action::StreamWaitEvent:
    Queue.streamWaits(stream(), argument(Role::Event));
    break;
  case Action::WaitForStream:
  case Action::WaitForEvent:
    return wait(*this);
  case Action::MayWait:
    if (M.isMuted())
      Runner.threads().noteWait();
    M.havoc({.MayWait = !M.isOnDevice()});
    break;
  case Action::WaitForDevice:
    return waitForDevice(*this);
  case Action::Callback:
    return callback(*this);
  case Action::BeginGroup:
    M.get<Timeline>().beginGroup();
    break;
  case Action::EndGroup:
    Queue.endGroup();
    break;

  case Action::BeginCapture:
    Runner.graphs().begin(
        stream(), Captures::mayBeRelaxed(argument(Role::Flags)), At, Row.Name);
    break;
  case Action::EndCapture:
    if (RegionId Graph = Runner.graphs().end(stream()))
      return giveNew(Graph);
    return give(M.values().fresh());
  case Action::CaptureStatus:
    return captureStatus(*this);
  case Action::ExchangeCaptureMode:
    return exchangeCaptureMode(*this);
  case Action::Instantiate:
    return instantiate(*this);
  case Action::LaunchGraph:
    return launchGraph(*this);
  case Action::CreateGraph:
    return giveNew(Runner.graphs().create(At));
  case Action::BeginNode:
    return Runner.graphs().beginNode(At);
  case Action::EndNode:
    return endNode(*this);
  case Action::AddEdges:
    return addEdges(*this);

  case Action::LaunchKernel:
    return launchKernel(*this);
  case Action::Compute:
    return compute(*this);
  case Action::SetStream:
  case Action::SetPointerMode:
    return configureHandle(*this);

  case Action::Touch:
  case Action::MoveBytes:
  case Action::SetBytes:
    return onCallingSide(*this);
  case Action::SystemFence:
    Queue.current().Communicates = true;
    break;
  case Action::JoinThread:
    if (!M.isOnDevice()) {
      forgetOutputs();
      M.havoc({.Writes = Havoc::Everything, .MayWait = true});
      Runner.threads().noteWait();
    }
    break;
  case Action::StartThread:
    if (!M.isOnDevice() && Arguments.size() == 2)
      Runner.threads().start(Arguments[0], Arguments[1], At);
    break;

  case Action::Resize:
  case Action::IsUnknown:
  case Action::IsUnset:
  case Action::IsConstant:
  case Action::TextIdentity:
  case Action::Adopt:
    return intrinsic(*this);

  case Action::IdentityAt:
  case Action::ArgumentNumber:
  case Action::Property:
  case Action::PropertyOr:
  case Action::SetProperty:
  case Action::LibraryState:
    return property(*this);
  case Action::TellChecks:
    break;
  }
  return std::nullopt;
}

} // namespace cudatidy::engine
