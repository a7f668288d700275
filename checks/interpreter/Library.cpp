#include "interpreter/Library.h"
#include "interpreter/Interpreter.h"

namespace cudatidy::engine {

using models::Action;

Library::Library(Interpreter &Runner, Machine &M, Device &Gpu,
                 const models::Function &Row, Site At,
                 llvm::ArrayRef<Value> Operands)
    : Runner(Runner), M(M), Gpu(Gpu), Row(Row), At(At),
      ResultAddress(At.At->Number ? Operands[0] : Value()),
      Arguments(Operands.drop_front(At.At->Number)),
      Written(At.function().operands(*At.At).take_back(Arguments.size())) {}

std::optional<size_t> Library::find(Role R) const {
  size_t Index = llvm::find(Row.Roles, R) - Row.Roles.begin();
  if (Index < std::min(Row.Roles.size(), Arguments.size()))
    return Index;
  return std::nullopt;
}

Value Library::argument(Role R, Value Default) const {
  std::optional<size_t> Index = find(R);
  return Index ? M.resolve(Arguments[*Index]) : Default;
}

Pointer Library::pointer(size_t Index) {
  Pointer P = M.describe(Arguments[Index]);
  P.Written = &Written[Index];
  P.Text = At.module().text(Written[Index].Text);
  return P;
}

Value Library::bytes() {
  Value Bytes = argument(Role::Bytes);
  if (!find(Role::Count) || !Bytes.isTracked())
    return Bytes;
  Bytes = M.Algebra.multiply(Bytes, argument(Role::Count));
  Bytes.CountsBytes = true;
  return Bytes;
}

StreamArgument Library::stream() {
  return Gpu.stream(argument(Role::Stream, Value::of(0)),
                    At.At->has(ir::PerThread));
}

static bool isNumber(models::Role R) {
  using enum models::Role;
  return llvm::is_contained({Ignored, DestinationPitch, SourcePitch, Offset,
                             Bytes, Count, Height, Kind, Flags, Value,
                             SharedBytes},
                            R);
}

void Library::tellChecks() {
  M.forEachSpace(argument(Role::Pointer), M.Now.Path, [&] {
    LibraryCall Call{At, &Row};
    for (size_t I = 0; I < std::min(Row.Roles.size(), Arguments.size()); ++I) {
      Pointer Number{.Raw = M.resolve(Arguments[I]),
                     .Written = &Written[I],
                     .Text = At.module().text(Written[I].Text)};
      Call.Arguments.push_back(
          {isNumber(Row.Roles[I]) ? Number : pointer(I), Row.Roles[I]});
    }
    M.tell(&Listener::onCall, Call);
  });
}

void Library::use(size_t Index, Value Size, bool Writes) {
  Gpu.access({.At = At,
              .Address = Arguments[Index],
              .Size = Size,
              .Written = &Written[Index],
              .Writes = Writes,
              .Via = Row.Name});
}

std::optional<Value> Library::give(Value V, int64_t Size) {
  std::optional<size_t> Out = find(Role::Out);
  if (!Out)
    return V;
  use(*Out, Value::of(Size), true);
  M.store(Arguments[*Out], Size, V);
  return std::nullopt;
}

void Library::forgetOutputs() {
  for (auto [Index, V] : llvm::enumerate(Arguments))
    if (Index >= Row.Roles.size() || Row.Roles[Index] == Role::Ignored ||
        Row.Roles[Index] == Role::Out)
      M.handOver(V, Written[Index], Machine::Reach::Shallow);
}

/// The calls that mean the same in device code.
static bool worksOnBothSides(const models::Function &Row) {
  if (Row.Does == Action::Allocate || Row.Does == Action::Release)
    return Row.has(models::NoStatus);
  return Row.scope() == models::Scope::Caller ||
         Row.scope() == models::Scope::Intrinsic;
}

static bool needsDevice(const models::Function &Row) {
  return !worksOnBothSides(Row) && Row.Does != Action::Neutral &&
         Row.Does != Action::SetDevice && Row.Does != Action::ResetDevice &&
         Row.Does != Action::DeviceAttribute &&
         Row.Does != Action::SetDeviceFlags;
}

Value Library::run() {
  if (M.OnDevice && !worksOnBothSides(Row)) {
    forgetOutputs();
    return M.Algebra.fresh();
  }
  // A call that is allowed to fail is the program's way to ask what it was
  // given.
  bool Probes =
      At.At->has(ir::Probing) &&
      (Row.Does == Action::MapPointer || Row.Does == Action::Register ||
       Row.Does == Action::Unregister || Row.Does == Action::PointerAttributes);
  bool Inspects = Row.Does == Action::Inspect ||
                  (Probes && Row.Does != Action::PointerAttributes);
  if (Inspects) {
    M.Blocks.forEachTarget(argument(Role::Pointer), [&](RegionId Id) {
      M.Blocks[Id].IsInspected |= Row.Does == Action::Inspect ||
                                  !models::isPageLocked(M.Blocks[Id].Kind);
    });
  }
  if (!M.OnDevice && Row.scope() != models::Scope::Intrinsic) {
    if (!M.Now.Past.FirstUse && needsDevice(Row))
      M.Now.Past.FirstUse = At;
    tellChecks();
    if (Row.has(models::BreaksCapture) && !argument(Role::Pointer).is(0))
      Gpu.reportIfCapturing(Row.Does == Action::WaitForDevice
                                ? CaptureBreak::WaitsForCapturedWork
                                : CaptureBreak::UnsafeCall,
                            At, Row.Name);
  }
  if (std::optional<Value> Result = dispatch())
    return *Result;
  // Calls are taken to succeed, which keeps error paths out of every state.
  bool IsKnown =
      !Row.has(models::NoStatus) && !Row.has(models::Polls) && !Inspects;
  return IsKnown ? Value::of(0) : M.Algebra.fresh();
}

std::optional<Value> Library::dispatch() {
  switch (Row.Does) {
  case Action::Neutral:
  case Action::Unmodelled:
  case Action::Inspect:
    forgetOutputs();
    break;
  case Action::Allocate:
    return allocate();
  case Action::Release:
    release();
    break;
  case Action::Copy:
  case Action::Copy3D:
  case Action::Fill:
    transfer();
    break;
  case Action::Register:
  case Action::Unregister:
    registerMemory(Row.Does == Action::Register);
    break;
  case Action::MapPointer: {
    Space Kind = M.describe(argument(Role::Pointer)).Kind;
    return give(models::isPageLocked(Kind) ? argument(Role::Pointer)
                                           : M.Algebra.fresh());
  }
  case Action::SymbolAddress:
    return give(onDevice(argument(Role::Symbol)));
  case Action::SymbolSize: {
    Value Size = M.describe(onDevice(argument(Role::Symbol))).Size;
    Size.CountsBytes = true;
    return give(Size);
  }
  case Action::PointerAttributes:
    pointerAttributes();
    break;
  case Action::Attach:
    M.Blocks.forEachTarget(argument(Role::Pointer),
                           [&](RegionId Id) { M.edit(Id).Attached = {}; });
    break;
  case Action::SetDevice: {
    History &Past = M.Now.Past;
    // Until one is chosen, device 0 is used.
    Value Before = Past.ChosenDevice.isTracked() || !Past.FirstUse
                       ? Past.ChosenDevice
                       : Value::of(0);
    Past.ChosenDevice = argument(Role::Value);
    Past.UsedSeveralDevices |= !Past.ChosenDevice.isTracked() ||
                               (Past.FirstUse && Before != Past.ChosenDevice);
    break;
  }
  case Action::ResetDevice:
    M.Now.Queued.hostWaitsForAll();
    if (History &Past = M.Now.Past;
        Past.isKnownInFull() && !Past.UsedSeveralDevices) {
      Past.ResetAt = At;
      Past.RegionsBeforeReset = M.Blocks.size();
    }
    break;
  case Action::SetDeviceFlags: {
    constexpr int64_t MapHost = 8;
    Value Flags = argument(Role::Flags);
    M.Now.Past.MapHostSet |= !Flags.isConstant() || (Flags.Constant & MapHost);
    M.Now.Past.DeviceFlagsSetAt = At;
    break;
  }
  case Action::DeviceAttribute: {
    Value Kind = argument(Role::Kind);
    return give(Kind.isConstant() && Kind.Constant >= 0 && Kind.Constant < 1024
                    ? M.feature(Kind.Constant)
                    : M.Algebra.fresh(),
                4);
  }
  case Action::SetKernelAttribute:
    M.Now.Past.SharedLimitRaised = true;
    break;
  case Action::Touch:
  case Action::MoveBytes:
  case Action::SetBytes:
    return onCallingSide();
  case Action::MakeStruct:
    for (auto [Index, V] : llvm::enumerate(Arguments))
      M.store(ResultAddress.plus(8 * int64_t(Index)), 8, V);
    break;
  case Action::SystemFence:
    Gpu.communicates();
    break;
  case Action::JoinThread:
    if (!M.OnDevice) {
      forgetOutputs();
      M.Now.Queued.hostWaitsForAll();
      M.forgetExposed(Memory::ForCutCall);
    }
    break;
  case Action::MayWait:
    if (!M.OnDevice)
      M.Now.Queued.hostWaitsForAll();
    break;
  case Action::Resize:
  case Action::IsUnknown:
  case Action::IsUnset:
  case Action::IsConstant:
  case Action::TextIdentity:
  case Action::Adopt:
    return container();
  default:
    return streamCall();
  }
  return std::nullopt;
}

} // namespace cudatidy::engine
