// Allocating, releasing and registering memory.
#include "interpreter/library/Actions.h"

namespace cudatidy::engine::actions {

using models::Family;
using models::Role;

Result allocate(RowCall &C) {
  Machine &M = C.M;
  Values &V = M.values();
  Region R{.Kind = M.isOnDevice() ? Space::Local : C.Row.Memory,
           .Owner = M.isOnDevice() ? Family::Private : C.Row.Owner,
           .MayBelongToGraph = C.Row.has(models::Async) &&
                               C.Runner.graphs().mayCapture(C.stream()),
           .Name = C.outName(),
           .Allocator = C.Row.Name,
           .Origin = C.At,
           .Device = C.Row.has(models::AnyDevice)
                         ? Value()
                         : M.resolve(M.get<Devices>().current())};
  Value Size = C.bytes();
  if (std::optional<size_t> PitchOut = C.find(Role::OutPitch)) {
    Value Pitch = V.fresh({1, Range::NoMax});
    Pitch.CountsBytes = true;
    M.memory().store(C.Arguments[*PitchOut], sizeof(uint64_t), Pitch);
    Size = V.multiply(Pitch, C.argument(Role::Height));
  }
  RegionId Id = M.allocate(
      R, Size, C.Row.has(models::Zeroes) ? Value::of(0) : Value::undefined());
  Value Address = M.region(Id).Address;

  constexpr int64_t AttachGlobal = 1;
  if (R.Kind == Space::Managed &&
      !C.argument(Role::Flags, Value::of(AttachGlobal)).is(AttachGlobal))
    M.edit(Id).Attached = Value::of(1);
  if (C.find(Role::Pointer)) {
    // realloc
    M.memory().forget(Address, {});
    M.memory().havocArgument(C.argument(Role::Pointer), {},
                             AddressSpace::Callee::WritesTarget);
  }
  // The pitch and sizes that follow the pointer in a cudaPitchedPtr.
  if (!C.find(Role::Bytes) && C.find(Role::Out))
    C.forgetOutputs();
  return C.giveNew(Id);
}

void markFreed(RowCall &C, RegionId Id, Condition When) {
  Object &O = C.M.edit(Id);
  O.Freed = C.M.values().select(When, Value::of(1), O.Freed);
  O.FreedAt = C.At;
  O.FreedBy = &C.Row;
  O.GraphLaunchesBeforeFree = C.M.get<Captures>().graphLaunches();
}

/// What the release of P means for the work that is queued.
static void orderRelease(RowCall &C, const Pointer &P) {
  WorkQueue &Queue = C.Runner.queue();
  bool IsPooled = P.Block && P.Block->Owner == Family::CudaPool;
  if (C.Row.has(models::Async)) {
    if (P.Id && !P.Block->Preexists && !P.Block->MayBelongToGraph)
      C.Runner.graphs().reportIfCaptured(
          C.stream().Handle, CaptureBreak::FreesOutsideBlock, C.At, C.Row.Name);
    Queue.begin(Work::Free, C.Row.Name, C.At, C.stream());
    Queue.touch(P, P.Size, true, C.At);
    Queue.finish();
  } else if (C.Row.Owner == Family::CudaDevice && IsPooled) {
    Queue.begin(Work::Free, C.Row.Name, C.At, {});
    Queue.touch(P, P.Size, true, C.At);
    Queue.finishUnordered();
  } else if (C.Row.has(models::Blocks) || isCudas(C.Row.Owner)) {
    C.M.get<Timeline>().hostWaitsForAll();
  } else if (P.Kind == Space::Registered) {
    C.use(*C.find(Role::Pointer), P.Size, true);
  }
}

/// A release that fails is one mistake. What it was meant for is no leak as
/// well: the block itself or, as in cudaFree(&p), the one whose address is
/// there.
static void excuseLeak(Machine &M, RegionId Id, Value Offset) {
  llvm::SmallVector<RegionId, 2> Meant = {Id};
  for (const Cell &C : M.edit(Id).Bytes.cells())
    if (C.Offset == Offset)
      M.regions().forEachTarget(C.Holds,
                                [&](RegionId Held) { Meant.push_back(Held); });
  for (RegionId Each : Meant)
    M.edit(Each).IsLost = true;
}

Result release(RowCall &C) {
  Machine &M = C.M;
  Value Block = C.argument(Role::Pointer);
  if (M.isOnDevice() || Block.is(0))
    return {};
  C.Runner.leaks().reclaim(Block);
  orderRelease(C, M.describe(Block));
  for (auto [When, A] : M.memory().targets(Block)) {
    const Region &R = M.region(A.Region);
    bool Succeeds = R.Owner == C.Row.Owner || R.Kind == Space::Unknown ||
                    (isDevices(R.Owner) && isDevices(C.Row.Owner));
    if (A.Region && A.Offset.is(0) && Succeeds)
      markFreed(C, A.Region, When);
    else if (A.Region)
      excuseLeak(M, A.Region, A.Offset);
  }
  return {};
}

/// A pointer whose trail was lost may be to any block that has escaped.
static void doubtRegistrations(Machine &M) {
  M.noteEscapes();
  llvm::SmallVector<RegionId> Doubted;
  M.get<Memory>().forEach([&](RegionId Id, const Object &O) {
    if (O.HasEscaped && !O.IsInspected && models::isPageable(M.region(Id).Kind))
      Doubted.push_back(Id);
  });
  for (RegionId Id : Doubted)
    M.edit(Id).IsInspected = true;
}

Result changeRegistration(RowCall &C) {
  Machine &M = C.M;
  bool Registers = C.Row.Does == models::Action::Register;
  if (!Registers)
    M.get<Timeline>().hostWaitsForAll();
  for (auto [When, A] : M.memory().targets(C.argument(Role::Pointer))) {
    const Region &R = M.region(A.Region);
    if (R.Kind == Space::Unknown || R.IsSummary)
      doubtRegistrations(M);
    if (!A.Region)
      continue;
    Object &O = M.edit(A.Region);
    Value Was = M.resolve(O.Registered);
    // Only one registration of a block is tracked.
    bool IsOnly =
        Registers ? Was.is(0) : Was.is(1) && O.RegisteredOffset == A.Offset;
    O.Registered =
        IsOnly ? M.values().select(When, Value::of(Registers), Was) : Value();
    if (Registers) {
      O.RegisteredAt = C.At;
      O.RegisteredOffset = A.Offset;
      O.RegisteredSize = C.bytes();
    }
  }
  return {};
}

Result mapPointer(RowCall &C) {
  Value Host = C.argument(Role::Pointer);
  return C.give(models::isPageLocked(C.M.describe(Host).Kind)
                    ? Host
                    : C.M.values().fresh());
}

Result attach(RowCall &C) {
  C.M.regions().forEachTarget(C.argument(Role::Pointer),
                              [&](RegionId Id) { C.M.edit(Id).Attached = {}; });
  return {};
}

Result pointerAttributes(RowCall &C) {
  enum MemoryType : uint8_t { Unregistered, Host, OnDevice, Managed };
  Machine &M = C.M;
  Value Self = C.argument(Role::Pointer);
  Space Kind = M.describe(Self).Kind;
  C.forgetOutputs();
  if (models::isPageable(Kind))
    C.give(Value::of(Unregistered), 4);
  else if (models::isPageLocked(Kind))
    C.give(Value::of(Host), 4);
  else if (models::isDeviceMemory(Kind) || Kind == Space::Managed)
    C.give(Value::of(Kind == Space::Managed ? Managed : OnDevice), 4);
  // The program may go by the other fields, which are not modelled.
  if (Kind == Space::Unknown)
    M.markInspected(Self);
  return {};
}

Value onDevice(Machine &M, Value Symbol) {
  auto [Id, Offset] = M.regions().split(Symbol);
  const Region &R = M.region(Id);
  if (R.Twin && Offset.is(0))
    return M.region(R.Twin).Address;
  return R.Kind == Space::Managed && R.Variable ? Symbol : M.values().fresh();
}

Result symbolAddress(RowCall &C) {
  return C.give(onDevice(C.M, C.argument(Role::Symbol)));
}

Result symbolSize(RowCall &C) {
  Value Size = C.M.describe(onDevice(C.M, C.argument(Role::Symbol))).Size;
  Size.CountsBytes = true;
  return C.give(Size);
}

} // namespace cudatidy::engine::actions
