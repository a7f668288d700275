#include "kernel/run/Memory.h"
#include "ir/Constant.h"
#include "ir/Limits.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {

static constexpr uint32_t SlotSize = 4;
static constexpr uint8_t AllBytes = 0xf;

Memory::Memory(const Code &Kernel, Inputs &Given, const Time &Now)
    : Kernel(Kernel), Given(Given), Now(Now) {
  Objects.reserve(Kernel.Objects.size());
  for (Object O : Kernel.Objects) {
    if (O.IsDynamicShared) {
      O.Size = Given.Shape.SharedBytes;
      O.HasChosenSize = Given.Shape.SharedBytesAreChosen;
    }
    add(std::move(O));
  }
}

Word Memory::add(Object O) {
  Word Address = addressOf(Objects.size(), O.In);
  Objects.push_back({std::move(O), Address.Number});
  return Address;
}

void Memory::beginBlock(uint32_t Threads) {
  Private.resize(size_t(Threads) * Kernel.PrivateWords);
  for (State &O : Objects) {
    O.Slots.clear();
    O.ForgottenAt = 0;
    O.MayBeInitialized = false;
  }
}

void Memory::declare(uint32_t Thread, ObjectId Local) {
  forgetWhole(Thread, Local);
}

llvm::MutableArrayRef<Memory::Slot>
Memory::slotsAt(uint32_t Thread, const Word &Address, uint32_t Size) {
  State &O = Objects[Address.Object];
  int64_t Offset = offsetOf(Address), End = O.In == Space::Private
                                                ? O.Size.value_or(0)
                                                : limits::SharedMemorySize;
  if (Offset < 0 || Offset > End - Size || Address.has(Lost))
    return {};
  size_t First = Offset / SlotSize;
  if (O.In == Space::Private)
    return llvm::MutableArrayRef(Private).slice(
        size_t(Thread) * Kernel.PrivateWords + O.FirstWord + First,
        llvm::divideCeil(End, SlotSize) - First);
  if (O.In != Space::Shared || Address.has(Data))
    return {};
  if (size_t Needed = llvm::divideCeil(Offset + Size, SlotSize);
      O.Slots.size() < Needed)
    O.Slots.resize(Needed);
  // Chosen strides may not agree with each other, and leave gaps.
  O.MayBeInitialized |= Address.Identity != 0;
  return llvm::MutableArrayRef(O.Slots).drop_front(First);
}

static constexpr int64_t Many = 5000;

static int64_t numberFor(Guess Contents, uint64_t Name, ValueType Type) {
  constexpr int64_t Spread = 8;
  int64_t Random = int64_t(mix(Name, 0) >> 32) % Spread;
  switch (Contents) {
  case Guess::Random:
    return Random;
  case Guess::Zeros:
    return 0;
  case Guess::Large:
    return Many;
  case Guess::Negative:
    return Type.Kind == ValueType::Unsigned ? 1 : -1;
  case Guess::Sparse:
    return Random ? 0 : Many;
  default:
    return 1;
  }
}

Word Memory::guess(uint64_t Name, ValueType Type, uint16_t Traits) const {
  int64_t Number = numberFor(Given.Contents, Name, Type);
  if (Type.Kind == ValueType::Real)
    return unknown(Name,
                   ir::bitsOf(Given.Contents == Guess::Random
                                  ? double(Number - 2) / 4
                                  : double(Number)),
                   Traits | Data | Real);
  // A byte may be a bool, and a pointer is taken not to be null.
  if (Type.Size == 1)
    Number = Number == Many ? 1 : Number % 2;
  if (Type.Kind == ValueType::Pointer)
    return {int64_t(1) << 40, Name, 0, 0, uint16_t(Traits | Data)};
  return unknown(Name, Number, Traits | Data);
}

Word Memory::guessAt(const Word &Address, ValueType Type, Time Version) const {
  uint16_t Traits = Address.Traits & (Varies | Scattered | Lost);
  if (const State &O = Objects[Address.Object];
      O.In != Space::Global || O.WrittenAt || Address.has(Guessed))
    Traits |= Constrained;
  return guess(mix(Address.name(), Version), Type,
               Traits | (Address.has(Varies) ? Scattered : 0));
}

/// The slot's value, read as another type or in part.
Word Memory::convert(const Slot &S, const Word &Address, ValueType Type) const {
  Word Value = S.Value;
  bool WantsReal = Type.Kind == ValueType::Real;
  unsigned Shift = 8 * (offsetOf(Address) % SlotSize);
  if (Value.has(Undefined) ||
      (Type.Size == S.Size && Type.Kind == ValueType::Any))
    return Value;
  if (!Value.name())
    return Word::of(0, (Value.Traits & ~Real) | (WantsReal ? Real : 0));
  if (Type.Size > S.Size || WantsReal != Value.has(Real) ||
      (WantsReal && Type.Size != S.Size))
    return guess(mix(Value.name(), Shift + Type.Size), Type,
                 Value.Traits & ~(Real | Wrapped));
  if (WantsReal || Type.Size == PointerSize)
    return Value;
  if (Shift)
    Value = compute(ir::Opcode::Shr, Value, Word::of(Shift));
  Value.Number = ir::truncate(Value.Number, 8 * int64_t(Type.Size),
                              Type.Kind != ValueType::Signed);
  return Value;
}

Word Memory::load(uint32_t Thread, const Word &Address, ValueType Type) {
  Space In = Objects[Address.Object].In;
  if (Address.has(Lost) || Type.Size == 0 || Type.Size > PointerSize)
    return Word::lost();
  if (In == Space::Argument) {
    if (Address.has(Data) ||
        ChangedArguments.contains(Address.Number / SlotSize))
      return Word::lost();
    Word Member = Given.member(Address.Object, offsetOf(Address), Type, *this);
    Member.Traits |= Address.Traits & (Varies | Steered | Scattered);
    return Member;
  }
  llvm::MutableArrayRef<Slot> Slots = slotsAt(Thread, Address, Type.Size);
  const State &O = Objects[Address.Object];
  if (Slots.empty())
    return In == Space::Private
               ? Word::lost()
               : guessAt(Address, Type, O.WrittenAt ? Phase : 0);

  const Slot &S = Slots.front();
  unsigned Bytes = (llvm::maskTrailingOnes<unsigned>(Type.Size)
                    << offsetOf(Address) % SlotSize) &
                   AllBytes;
  bool IsKnown = S.Size && S.Size != Slot::Tail &&
                 (S.WrittenBytes & Bytes) == Bytes &&
                 S.WrittenAt > O.ForgottenAt;
  if (!IsKnown && In == Space::Private)
    return Word::lost();
  if (!IsKnown && !(S.WrittenBytes & Bytes) && !O.MayBeInitialized)
    return Word::of(1, Lost | Undefined);
  if (!IsKnown)
    return guessAt(Address, Type, std::max(S.WrittenAt, O.ForgottenAt));

  Word Value;
  if (S.Value.has(Deferred)) {
    Word Source = S.Value;
    Source.Traits &= ~Deferred;
    Source.Number += offsetOf(Address) % SlotSize;
    Value = load(Thread, Source, Type);
  } else if (Type.Size > S.Size &&
             (Slots[1].Size != SlotSize || Slots[1].Value.name())) {
    Value = In == Space::Private ? Word::lost()
                                 : guessAt(Address, Type, S.WrittenAt);
  } else {
    Value = convert(S, Address, Type);
  }
  // Whoever wrote it, all who read one place in shared memory get one value.
  if (In == Space::Shared)
    Value.Traits &= ~(Varies | Scattered | Signal | Ticket | Coincidence);
  Value.Traits |= (Address.Traits & (Varies | Scattered | Constrained)) |
                  (Address.has(Guessed) ? Steered : 0);
  if (In == Space::Shared && Value.has(Guessed) && Address.has(Varies))
    Value.Traits |= Scattered;
  return Value;
}

void Memory::noteWrite(ObjectId Id) {
  if (!std::exchange(Objects[Id].WrittenAt, Now))
    Written.push_back(Id);
}

/// Puts fewer than four bytes among those that are there.
static Word merge(const Word &Old, const Word &New, unsigned Shift,
                  uint32_t Size) {
  uint64_t Mask = llvm::maskTrailingOnes<uint64_t>(8 * Size) << Shift;
  Word Merged = Word::of(
      int64_t((Old.Number & ~Mask) | (uint64_t(New.Number) << Shift & Mask)),
      (Old.Traits | New.Traits) & ~(Undefined | Wrapped | Real | Deferred));
  if (Old.has(Real | Deferred))
    Merged.Traits |= Lost;
  if (Old.Identity || New.Identity)
    Merged.Identity = mix(Old.name(), New.name());
  return Merged;
}

void Memory::store(uint32_t Thread, const Word &Address, uint32_t Size,
                   Word Value) {
  llvm::MutableArrayRef<Slot> Slots = slotsAt(Thread, Address, Size);
  unsigned Start = offsetOf(Address) % SlotSize;
  if (Slots.empty() || Size == 0 || Size > PointerSize ||
      Start % std::min(Size, SlotSize) || !llvm::isPowerOf2_32(Size))
    return forget(Thread, Address, Size);
  noteWrite(Address.Object);
  Slot &S = Slots.front();
  if (S.Size == Slot::Tail)
    (&S)[-1].Size = 0;
  if (Address.has(Guessed))
    Value.Traits |= Steered;
  if (Value.has(Undefined) && Objects[Address.Object].Size == Size) {
    Size = std::max(Size, SlotSize);
  } else if (Size < SlotSize) {
    bool IsKnown =
        S.Size == SlotSize && S.WrittenAt > Objects[Address.Object].ForgottenAt;
    Word Old = IsKnown ? S.Value : S.WrittenBytes ? Word::lost() : Word();
    S = {merge(Old, Value, 8 * Start, Size), Now, SlotSize,
         uint8_t(S.WrittenBytes | ((1U << Size) - 1) << Start)};
    return;
  }
  S = {Value, Now, uint8_t(Size), AllBytes};
  if (Size == PointerSize)
    Slots[1] = {{}, Now, Slot::Tail, AllBytes};
}

bool Memory::copyWord(uint32_t Thread, const Word &To, const Word &From,
                      uint16_t Traits) {
  Space In = Objects[From.Object].In;
  if (In != Space::Private && In != Space::Shared) {
    Word Source = From;
    Source.Traits |= Deferred;
    store(Thread, To, SlotSize, From.has(Lost) ? Word::lost() : Source);
    return true;
  }
  llvm::MutableArrayRef<Slot> Slots = slotsAt(Thread, From, SlotSize);
  uint8_t Size = Slots.empty() ? 0 : Slots.front().Size;
  // It went with its first half.
  if (Size == Slot::Tail && (&Slots.front())[-1].Size == PointerSize)
    return true;
  if (Size && Slots.front().Value.has(Deferred) && In == Space::Private) {
    store(Thread, To, SlotSize, Slots.front().Value);
    return true;
  }
  bool IsPartial =
      Size && Slots.front().WrittenBytes != AllBytes && In == Space::Private;
  uint32_t Moved = Size == PointerSize ? PointerSize : SlotSize;
  Word Value = IsPartial ? Slots.front().Value
                         : load(Thread, From, {ValueType::Any, Moved});
  if (Value.has(Undefined) && !Value.Identity)
    return false;
  Value.Traits |= Traits;
  store(Thread, To, Moved, Value);
  return true;
}

void Memory::forgetWhole(uint32_t Thread, ObjectId Id) {
  State &O = Objects[Id];
  if (O.In == Space::Private) {
    llvm::fill(slotsAt(Thread, addressOf(Id, O.In), 0), Slot());
  } else {
    O.ForgottenAt = Now;
    O.MayBeInitialized = true;
  }
}

void Memory::forget(uint32_t Thread, const Word &Address, uint32_t Size) {
  if (!Address.Object && Address.has(Lost))
    return forgetShared();
  noteWrite(Address.Object);
  const State &O = Objects[Address.Object];
  if (O.In == Space::Argument)
    for (int64_t At = 0; At < (Size ? Size : O.Size.value_or(0));
         At += SlotSize)
      ChangedArguments.insert(((Size ? Address.Number : O.Base) + At) /
                              SlotSize);
  llvm::MutableArrayRef<Slot> Slots = slotsAt(Thread, Address, Size);
  if (Slots.empty() || Size == 0)
    return forgetWhole(Thread, Address.Object);
  if (Slots.front().Size == Slot::Tail)
    (&Slots.front())[-1].Size = 0;
  llvm::fill(Slots.take_front(llvm::divideCeil(
                 offsetOf(Address) % SlotSize + Size, SlotSize)),
             Slot{{}, Now, 0, AllBytes});
}

void Memory::forgetWrittenSince(uint32_t Thread, Time Start) {
  for (ObjectId Id : Written)
    if (Objects[Id].WrittenAt > Start)
      forgetWhole(Thread, Id);
}

void Memory::scramble(ObjectId Shared) {
  noteWrite(Shared);
  Objects[Shared].ForgottenAt = Now;
}

void Memory::forgetShared() {
  for (auto [Id, O] : llvm::enumerate(Objects))
    if (O.In == Space::Shared)
      forgetWhole(0, Id);
}

} // namespace cudatidy::kernel
