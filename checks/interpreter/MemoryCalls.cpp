// Allocating, releasing and registering memory.
#include "interpreter/Interpreter.h"
#include "interpreter/Library.h"

namespace cudatidy::engine {

using models::Action;
using models::Family;

std::optional<Value> Library::allocate() {
  Values &V = M.Algebra;
  Region R{.Kind = M.OnDevice ? Space::Local : Row.Memory,
           .Owner = Row.Owner,
           .Allocator = Row.Name,
           .Origin = At};
  if (M.OnDevice)
    R.Owner = Family::Private;
  if (std::optional<size_t> Out = find(Role::Out))
    if (llvm::StringRef Text = At.module().text(Written[*Out].Text);
        Text.consume_front("&"))
      R.Name = Text;

  Value Size = bytes();
  if (std::optional<size_t> PitchOut = find(Role::OutPitch)) {
    Value Pitch = V.fresh({1, Range::NoMax});
    Pitch.CountsBytes = true;
    M.store(Arguments[*PitchOut], 8, Pitch);
    Size = V.multiply(Pitch, argument(Role::Height));
  }
  RegionId Id = M.allocate(
      R, Size, Row.has(models::Zeroes) ? Value::of(0) : Value::undefined());
  Value Address = M.Blocks[Id].Address;
  constexpr int64_t AttachGlobal = 1;
  if (R.Kind == Space::Managed &&
      !argument(Role::Flags, Value::of(AttachGlobal)).is(AttachGlobal))
    M.edit(Id).Attached = Value::of(1);
  if (find(Role::Pointer)) {
    // realloc
    M.forget(Address, {});
    M.handOver(argument(Role::Pointer), {}, Machine::Reach::Shallow);
  }
  // The pitch and sizes that follow the pointer in a cudaPitchedPtr.
  if (!find(Role::Bytes) && find(Role::Out))
    forgetOutputs();
  return give(Address);
}

void Library::release() {
  Value Block = argument(Role::Pointer);
  if (M.OnDevice || Block.is(0))
    return;
  Pointer P = M.describe(Block);
  if (Row.Owner != Family::Private)
    Gpu.Modes.noteUse(P.Id, P.Kind,
                      isDevices(Row.Owner) ? Side::Device : Side::Host, At);
  if (Row.has(models::Async)) {
    Gpu.begin(Work::Free, Row.Name, At, stream());
    Gpu.touch(P, P.Size, true, At);
    Gpu.finish();
  } else if (Row.has(models::Blocks) || Row.Owner == Family::CudaHost ||
             (Row.Owner == Family::CudaDevice &&
              !(P.Block && P.Block->Owner == Family::CudaPool))) {
    M.Now.Queued.hostWaitsForAll();
  } else if (P.Kind == Space::Registered) {
    use(*find(Role::Pointer), P.Size, true);
  }

  for (auto [When, A] : M.targets(Block)) {
    const Region &R = M.Blocks[A.Region];
    bool Succeeds = R.Owner == Row.Owner || R.Kind == Space::Unknown ||
                    (isDevices(R.Owner) && isDevices(Row.Owner));
    if (!A.Region || !A.Offset.is(0) || !Succeeds)
      continue;
    Object &O = M.edit(A.Region);
    O.Freed = M.Algebra.select(When, Value::of(1), O.Freed);
    O.FreedAt = At;
    if (R.Kind == Space::Unknown || R.Owner == Family::CudaPool)
      Gpu.MayComeBack.push_back(A.Region);
  }
}

void Library::registerMemory(bool Registers) {
  if (!Registers)
    M.Now.Queued.hostWaitsForAll();
  for (auto [When, A] : M.targets(argument(Role::Pointer))) {
    const Region &R = M.Blocks[A.Region];
    if (R.Kind == Space::Unknown || R.IsSummary)
      M.doubtRegistrations();
    if (!A.Region)
      continue;
    Object &O = M.edit(A.Region);
    Value Was = M.resolve(O.Registered);
    // Only one registration of a block is tracked.
    bool IsOnly =
        Registers ? Was.is(0) : Was.is(1) && O.RegisteredOffset == A.Offset;
    O.Registered =
        IsOnly ? M.Algebra.select(When, Value::of(Registers), Was) : Value();
    if (Registers) {
      O.RegisteredAt = At;
      O.RegisteredOffset = A.Offset;
      O.RegisteredSize = bytes();
    }
  }
}

void Library::pointerAttributes() {
  enum MemoryType : uint8_t { Unregistered, Host, OnDevice, Managed };
  Space Kind = M.describe(argument(Role::Pointer)).Kind;
  forgetOutputs();
  if (models::isPageable(Kind))
    give(Value::of(Unregistered), 4);
  else if (models::isPageLocked(Kind))
    give(Value::of(Host), 4);
  else if (models::isDeviceMemory(Kind) || Kind == Space::Managed)
    give(Value::of(Kind == Space::Managed ? Managed : OnDevice), 4);
  // The program may go by the other fields, which are not modelled.
  if (Kind == Space::Unknown)
    M.Blocks.forEachTarget(argument(Role::Pointer), [&](RegionId Id) {
      M.Blocks[Id].IsInspected = true;
    });
  Value Out = argument(Role::Out), Self = argument(Role::Pointer),
        Null = Value::of(0);
  if (Kind != Space::Unknown && Kind != Space::Shadow) {
    M.store(Out.plus(8), 8, models::isPageable(Kind) ? Null : Self);
    M.store(Out.plus(16), 8, models::isDeviceMemory(Kind) ? Null : Self);
  }
}

Value Library::onDevice(Value Symbol) {
  auto [Id, Offset] = M.Blocks.split(Symbol);
  const Region &R = M.Blocks[Id];
  if (R.Twin && Offset.is(0))
    return M.Blocks[R.Twin].Address;
  return R.Kind == Space::Managed && R.Variable ? Symbol : M.Algebra.fresh();
}

Value Library::container() {
  Value Data = argument(Role::Pointer);
  Symbol *Lone = M.Algebra.loneSymbol(Data);
  bool IsUnknown = Lone && Lone->Kind == Symbol::Opaque &&
                   M.Blocks[Lone->Region].Kind == Space::Unknown;
  switch (Row.Does) {
  case Action::IsUnknown:
    return Value::of(IsUnknown);
  case Action::IsUnset:
    if (Data.isUndefined() || M.Algebra.hasChoice(Data) || Data.is(0))
      return Data.isUndefined()
                 ? Value::of(1)
                 : M.Algebra.fromCondition(M.Algebra.equal(Data, Value::of(0)));
    return Value::of(0);
  case Action::IsConstant:
    return Value::of(Data.isConstant());
  case Action::TextIdentity: {
    auto [Id, Offset] = M.Blocks.split(Data);
    const ir::Instruction *Made = M.Blocks[Id].Origin.At;
    if (Made && Made->Op == ir::Opcode::Literal && Offset.is(0))
      return Value::of(Made->Number);
    Value Start = M.load(Data, PointerSize);
    return Start.isTracked() ? Start : M.Algebra.fresh();
  }
  case Action::Adopt:
    if (Pointer Like = M.describe(argument(Role::Source));
        IsUnknown && Like.Block &&
        !(models::isPageable(Like.Kind) && Runner.registersMemory())) {
      Region R = *Like.Block;
      R.Escaped = false;
      if (!Lone->Region) {
        M.Blocks.adopt(*Lone, R);
      } else {
        R.Address = M.Blocks[Lone->Region].Address;
        R.Preexists = true;
        M.Blocks[Lone->Region] = R;
      }
    }
    return {};
  default:
    for (auto [When, A] : M.targets(Data))
      if (A.Region)
        M.edit(A.Region).Size = When == Always ? bytes() : Value();
    return {};
  }
}

} // namespace cudatidy::engine
