// Reads and writes: each is told to the detectors, then carried out.
#include "ir/Limits.h"
#include "kernel/run/Simulator.h"

namespace cudatidy::kernel {

static constexpr uint32_t WordSize = 4;

static ValueType typeOf(const Step &S) {
  return {S.has(ir::Data)
              ? (S.Number >= WordSize ? ValueType::Real : ValueType::Any)
          : S.has(ir::Address)  ? ValueType::Pointer
          : S.has(ir::Unsigned) ? ValueType::Unsigned
                                : ValueType::Signed,
          uint32_t(S.Number)};
}

static Word plus(const Word &Address, int64_t Bytes) {
  return advance(Address, Word::of(Bytes), 1);
}

static uint32_t naturalAlignment(int64_t Size) {
  return Size == 2 || Size == 4 || Size == 8 || Size == 16 ? Size : 0;
}

Access Simulator::access(Thread &T, AccessKind Does, const Word &Address,
                         uint32_t Size, uint32_t Alignment) {
  ++Now;
  Steps += limits::StepsPerAccess;
  Work += T.Number == 0 && !(control(T) & Guessed);
  reach(T);
  use(T, Address);
  const Step &S = Kernel.Steps[T.At];
  const Word &Array = read(T, S.C);
  bool IsIndexed =
      (S.Does == Do::Load || S.Does == Do::Store) && !Array.has(Varies | Lost);
  return {.By = party(T, Does),
          .Address = Address,
          .Size = Size,
          .Alignment = Alignment,
          .Control = control(T),
          .MayBeLocked = T.MayBeLocked,
          .Array = IsIndexed ? Array.Number : 0,
          .Epoch = Epoch,
          .WrappedAt = T.WrappedAt};
}

/// Most accesses are such, and no detector has a use for them.
bool Simulator::isPlainlyPrivate(const Word &Address, uint32_t Size) const {
  const Object &O = Objects[Address.Object];
  int64_t Offset = Objects.offsetOf(Address);
  return (O.In == Space::Private || O.In == Space::Argument) && Offset >= 0 &&
         Offset + Size <= O.Size;
}

/// Whether the tests that lead here may keep an undefined value from being
/// used.
static bool mayHide(uint16_t Guesses, const Origin &From) {
  return From.Address ? Guesses || From.Address->has(Guessed)
                      : Guesses && !partsByInput(Guesses);
}

Word Simulator::undefined(Thread &T, const Origin &From) {
  bool MayBeWritten =
      From.Address && (T.GuessedSharedWrite ||
                       Ordering.hasWaitedSince(T.Number, FirstGuessedWrite));
  if (MayBeWritten || mayHide(guesses(T), From))
    return Word::lost();
  Origins.push_back(From);
  Origins.back().NeedsMixedData = guesses(T);
  return {1, Origins.size() - 1, 0, 0, Lost | Undefined};
}

void Simulator::use(Thread &T, const Word &W) {
  if (W.has(Undefined) && W.Identity && !W.has(Steered) &&
      !mayHide(guesses(T), Origins[W.Identity]))
    tell(&Detector::onUndefinedUse, Origins[W.Identity], party(T));
}

Word Simulator::load(Thread &T, const Word &Address, ValueType Type) {
  Word Value = Objects.load(T.Number, Address, Type);
  return Value.has(Undefined) && !Value.Identity
             ? undefined(T, {party(T), Address, Type.Size})
             : Value;
}

Word Simulator::load(Thread &T, const Step &S) {
  const Word &Address = read(T, S.A);
  if (isPlainlyPrivate(Address, S.Number)) {
    reach(T);
    return load(T, Address, typeOf(S));
  }
  Access Read = access(T, AccessKind::Read, Address, S.Number,
                       naturalAlignment(S.Number));
  Read.IsVolatile = S.has(ir::Polled);
  Read.FollowsAtomics = S.FollowsAtomics;
  auto Users = KnownUsers.find(T.At);
  Read.IsInnocent =
      (S.IsOfInput && !Objects[Address.Object].IsAliased) || S.IsUnused ||
      (Users != KnownUsers.end() && !Users->second.contains(T.Number));
  tell(&Detector::onAccess, Read);
  Word Value = load(T, Address, typeOf(S));
  // What a thread has put there from its input is no flag.
  bool IsInput = Objects[Address.Object].In == Space::Shared &&
                 Value.has(Data) && !Value.has(Constrained);
  Value.Traits |= Read.IsVolatile && !IsInput ? Signal : 0;
  return Value;
}

static bool isSameValue(const Word &A, const Word &B) {
  return !A.has(Lost) && !B.has(Lost) && A.name() == B.name();
}

void Simulator::store(Thread &T, const Step &S) {
  const Word &Address = read(T, S.A);
  Word Value = read(T, S.B);
  if (typeOf(S).Kind == ValueType::Real)
    Value.Traits |= Real;
  if (isPlainlyPrivate(Address, S.Number)) {
    ++Now;
    reach(T);
  } else {
    Access Write = access(T, AccessKind::Write, Address, S.Number,
                          naturalAlignment(S.Number));
    Write.Value = Value;
    Write.IsVolatile = S.has(ir::Polled);
    Space In = Objects[Address.Object].In;
    Write.LeavesValue =
        In == Space::Shared &&
        isSameValue(Objects.load(T.Number, Address, typeOf(S)), Value);
    tell(&Detector::onAccess, Write);
    if (In == Space::Global)
      use(T, Value);
  }
  // The thread's own index says nothing of a value that is kept by it.
  Value.Traits |=
      steering(T, UINT32_MAX) & ~(control(T) & Guessed ? 0 : Varies);
  Objects.store(T.Number, Address, S.Number, Value);
}

void Simulator::copy(Thread &T, const Word &To, const Word &From, uint32_t Size,
                     uint32_t Alignment) {
  ++Now;
  reach(T);
  if (!isPlainlyPrivate(From, Size)) {
    Access Read = access(T, AccessKind::Read, From, Size, Alignment);
    Read.IsInnocent = Kernel.Steps[T.At].Does == Do::Copy &&
                      Kernel.Steps[T.At].IsOfInput &&
                      !Objects[From.Object].IsAliased;
    tell(&Detector::onAccess, Read);
  }
  // Only the first word counts as used: the others may be padding.
  uint32_t FirstSize = std::min(Size, WordSize);
  Word First = load(T, From, {ValueType::Any, FirstSize});
  Space In = Objects[To.Object].In;
  if (!isPlainlyPrivate(To, Size)) {
    Access Write = access(T, AccessKind::Write, To, Size, Alignment);
    Write.Value = First;
    Write.LeavesValue = To.name() == From.name();
    tell(&Detector::onAccess, Write);
  }
  if (In == Space::Global)
    use(T, First);
  if (Size < WordSize)
    return Objects.store(T.Number, To, Size, First);
  if ((In != Space::Private && In != Space::Shared) ||
      Size > limits::CopiedBytes || (To.Number | From.Number) % WordSize)
    return Objects.forget(T.Number, To, Size);

  uint16_t Traits = control(T) & Guessed ? steering(T, UINT32_MAX) : 0;
  uint32_t Whole = Size - Size % WordSize;
  Steps += Size / WordSize;
  for (uint32_t At = 0; At < Whole; At += WordSize)
    if (!Objects.copyWord(T.Number, plus(To, At), plus(From, At), Traits))
      Objects.store(T.Number, plus(To, At), WordSize,
                    undefined(T, {party(T), plus(From, At), WordSize}));
  for (uint32_t At = Whole; At < Size; ++At)
    Objects.store(
        T.Number, plus(To, At), 1,
        Objects.load(T.Number, plus(From, At), {ValueType::Unsigned, 1}));
}

void Simulator::fill(Thread &T, const Word &Address, uint32_t Size,
                     const Word &Byte) {
  Access Write = access(T, AccessKind::Write, Address, Size, 0);
  Write.Value = Byte.name() ? Word::lost() : Byte;
  tell(&Detector::onAccess, Write);
  if (Size > limits::CopiedBytes || Byte.name())
    return Objects.forget(T.Number, Address, Size);
  uint32_t Piece = (Size | Address.Number) % WordSize ? 1 : WordSize;
  Steps += Size / Piece;
  for (uint32_t At = 0; At < Size; At += Piece)
    Objects.store(T.Number, plus(Address, At), Piece, Word());
}

Word Simulator::atomic(Thread &T, const Step &S) {
  const Word &Address = read(T, S.A), &Operand = read(T, S.B);
  ValueType Type = typeOf(S);
  Access Update = access(T, AccessKind::Atomic, Address, S.Number,
                         naturalAlignment(S.Number));
  Update.Accumulates = S.Op == ir::Opcode::Add;
  bool Combines = Update.Accumulates || S.Op == ir::Opcode::Or;
  // An exchange is taken to raise a flag.
  if (!Combines)
    Update.Value = Word();
  tell(&Detector::onAccess, Update);
  // Which thread comes first is the scheduler's choice.
  constexpr uint16_t ByChance = Varies | Scattered | Signal | Constrained;
  bool Counts = Update.Accumulates && Type.Kind != ValueType::Real;

  if (Objects[Address.Object].In == Space::Shared && Combines &&
      !Address.has(Lost)) {
    Word Old = load(T, Address, Type);
    if (Address.has(Data)) {
      Objects.scramble(Address.Object);
      return Objects.guess(mix(Address.name(), Now), Type, ByChance);
    }
    if (!Update.Accumulates && !Old.has(Undefined)) {
      Objects.forget(T.Number, Address, S.Number);
      return Objects.guess(mix(Address.name(), Now), Type, ByChance);
    }
    Word New = Counts ? compute(ir::Opcode::Add, Old, Operand)
                      : compute(ir::RealOperation::Add, Old, Operand, false);
    New.Traits |= steering(T, UINT32_MAX);
    Objects.store(T.Number, Address, S.Number, New);
    Old.Traits |= Old.has(Undefined) ? Signal : Steered | ByChance;
    return Old;
  }
  if (Objects[Address.Object].In == Space::Global)
    use(T, Operand);
  Objects.forget(T.Number, Address, S.Number);
  if (Address.has(Lost) || (Counts && Operand.has(Lost)))
    return Word::of(1, Lost | ByChance);
  if (!Counts || S.IsUnused)
    return Objects.guess(mix(Address.name(), Now), Type, ByChance);
  int64_t &Count = Counters[Address.name()];
  return {std::exchange(Count, int64_t(Count + uint64_t(Operand.Number))),
          Address.name(), 0, 0, Data | Ticket | ByChance};
}

} // namespace cudatidy::kernel
