// One thread's steps, up to the next place where it waits.
#include "kernel/run/Simulator.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {

using ir::Opcode;

/// Words with none of these need only their numbers worked out.
static constexpr uint16_t Intricate = Chosen | Data | Lost | Wrapped | Real;

static bool arePlain(const Word &A, const Word &B) {
  return !((A.Traits | B.Traits) & Intricate) && !(A.Object | B.Object);
}

Word Simulator::gridValue(const Thread &T, int64_t Which) const {
  const Witness::Extent *Values[] = {&T.Index, &Block, &Shape.Block,
                                     &Shape.Grid};
  return Word::of((*Values[Which / 3])[Which % 3],
                  Which < 3 && Shape.Block[Which] > 1 ? Varies : 0);
}

/// A thread's index is below its bound, but not in 32 bits.
static bool failsByWrapping(const Word &Index, const Word &Bound,
                            bool IsUnsigned) {
  auto Exact = [](const Word &W) {
    return double(W.Number) + (W.has(Wrapped) ? W.Excess * 0x1p32 : 0);
  };
  return Index.has(Varies) && !Bound.has(Varies) &&
         !((Index.Traits | Bound.Traits) & (Guessed | Chosen)) &&
         Exact(Index) >= 0 && Exact(Index) < Exact(Bound) &&
         !compute(Opcode::Less, Index, Bound, IsUnsigned).Number;
}

Word Simulator::arithmetic(Thread &T, const Step &S) {
  const Word &A = read(T, S.A);
  Word B = read(T, S.B);
  // In `i + -1u`, the constant is meant as a negative number.
  if (S.Op == Opcode::Add && S.B < FirstOwn && llvm::isUInt<32>(B.Number) &&
      B.Number > int64_t(UINT32_MAX - UINT16_MAX))
    B.Number = int32_t(B.Number);
  // No caller passes an exponent as large as a size.
  if (S.Op == Opcode::Shl && B.has(Chosen) && !B.has(Guessed) &&
      B.Number >= 2 * ir::IndexWidth && !(control(T) & Guessed))
    stop(Outcome::Rejected);
  if (S.Does == Do::Less && (A.has(Wrapped) || B.has(Wrapped)) &&
      failsByWrapping(A, B, S.has(ir::Unsigned)))
    tell(&Detector::onWrappedTest, party(T), T.WrappedAt);
  Word Result =
      S.Does == Do::Cast ? A : compute(S.Op, A, B, S.has(ir::Unsigned));
  if (!S.Number)
    return Result;
  Word Narrow =
      truncate(Result, S.Number, S.Does == Do::Cast && S.has(ir::Unsigned));
  if (Narrow.has(Wrapped) && !Result.has(Wrapped))
    T.WrappedAt = T.At;
  return Narrow;
}

uint16_t Simulator::control(Thread &T) {
  while (!T.Decisions.empty() && T.Decisions.back().Until <= T.At)
    T.Decisions.pop_back();
  return T.Decisions.empty() ? 0 : T.Decisions.back().All;
}

/// The same, less the tests of undefined values, which may come out either way.
uint16_t Simulator::guesses(Thread &T) {
  uint16_t Traits = 0;
  if (control(T) & Guessed)
    for (const Decision &D : T.Decisions)
      if (D.Own & (D.Own & Undefined ? Data | Steered : Guessed))
        Traits |= D.Own;
  return Traits;
}

/// The traits of a value that is set here, and outlives the tests around it.
uint16_t Simulator::steering(Thread &T, StepId LivesUntil) {
  uint16_t Traits = 0;
  if (control(T))
    for (const Decision &D : T.Decisions)
      if (D.Until <= LivesUntil)
        Traits |= D.Own;
  return (Traits & (Varies | Scattered | Lost | Coincidence | Constrained)) |
         (Traits & (Traits & Undefined ? Data | Steered : Guessed) ? Steered
                                                                   : 0);
}

bool Simulator::test(Thread &T, const Step &S) {
  const Word &Condition = read(T, S.A);
  uint16_t Traits =
      Condition.Traits & (Guessed | Varies | Scattered | Coincidence | Signal |
                          Constrained | Undefined);
  reach(T);
  if (!Traits)
    return Condition.Number;
  // An assertion about data is taken to hold.
  if ((Traits & Guessed) && S.TrapsIfTrue != S.TrapsIfFalse)
    return S.TrapsIfFalse;
  if (Traits & Guessed) {
    TestedData = true;
    if (S.GuardsSharedWrite && !Condition.has(Undefined)) {
      T.GuessedSharedWrite = true;
      FirstGuessedWrite = std::min(FirstGuessedWrite, ++Now);
    }
  }
  HasUnevenLoop |= S.Does == Do::While && (Traits & Varies) &&
                   Condition.has(Chosen) && Kernel.Loops[S.Number].Synchronizes;
  if (Traits & Signal)
    T.MayBeLocked = T.IsPolling = Unsure.UsedFence = true;
  // A lane's own undefined value may well decide only what nobody uses.
  if (Condition.has(Undefined))
    if (const std::optional<Word> &From = Origins[Condition.Identity].Address;
        From && !From->has(Varies))
      use(T, Condition);

  uint16_t Around = control(T);
  for (Decision &D : T.Decisions)
    D.Until = std::max(D.Until, S.Until);
  auto *Repeated = llvm::find_if(
      T.Decisions, [&](const Decision &D) { return D.At == T.At; });
  if (Repeated == T.Decisions.end()) {
    T.Decisions.push_back({T.At, S.Until, Traits, uint16_t(Around | Traits)});
  } else {
    Repeated->Own |= Traits;
    for (Decision &D : llvm::make_range(Repeated, T.Decisions.end()))
      D.All |= Traits;
  }
  return Condition.Number;
}

void Simulator::execute(Thread &T) {
  while (true) {
    const Step &S = Kernel.Steps[T.At];
    const Word &A = read(T, S.A), &B = read(T, S.B);
    Word &Result = result(T, S.Result);
    ++Steps;
    ++T.Steps;
    auto Plainly = [&](int64_t Number) {
      if (arePlain(A, B) && llvm::isInt<32>(Number) &&
          llvm::isInt<32>(B.Number))
        Result = Word::of(Number, A.Traits | B.Traits);
      else
        Result = arithmetic(T, S);
    };
    switch (S.Does) {
    case Do::Add:
      Plainly(int64_t(uint64_t(A.Number) + B.Number));
      break;
    case Do::Multiply:
      Plainly(int64_t(uint64_t(A.Number) * B.Number));
      break;
    case Do::Less:
      Plainly(S.has(ir::Unsigned) ? uint64_t(A.Number) < uint64_t(B.Number)
                                  : A.Number < B.Number);
      break;
    case Do::Cast:
      Result = S.Number == ir::IndexWidth && llvm::isUInt<31>(A.Number)
                   ? A
                   : arithmetic(T, S);
      break;
    case Do::Binary:
      Result = arithmetic(T, S);
      break;
    case Do::Real:
      Result = compute(ir::RealOperation(S.Number), A, B, S.has(ir::Single));
      break;
    case Do::Not:
      Result = negate(A);
      break;
    case Do::Select:
      TestedData |= A.has(Guessed);
      Result = select(A, B, read(T, S.C));
      break;
    case Do::Grid:
      Result = gridValue(T, S.Number);
      break;
    case Do::Index:
      Result = advance(A, B, S.Number);
      // An address in shared memory has 32 bits.
      if (!llvm::isInt<32>(Result.Number) &&
          Objects[Result.Object].In == Space::Shared)
        Result.Number = int32_t(Result.Number);
      break;
    case Do::Field:
      Result =
          advance(A, Word::of(1, S.has(ir::Packed) ? Packed : 0), S.Number);
      break;
    case Do::Read:
      Result = A;
      break;
    case Do::Assign:
      Result = A;
      Result.Traits |= steering(T, S.Until);
      break;
    case Do::Declare:
      Objects.declare(T.Number, S.Number);
      break;
    case Do::Load:
      Result = load(T, S);
      break;
    case Do::Store:
      store(T, S);
      break;
    case Do::Copy:
      copy(T, A, B, S.Number, S.Source->Alignment);
      break;
    case Do::Zero:
      fill(T, A, S.Number, Word());
      break;
    case Do::Forget:
      ++Now;
      Objects.forget(T.Number, A, S.Number);
      break;
    case Do::Atomic:
      Result = atomic(T, S);
      break;
    case Do::Library:
      call(T, S);
      if (T.Waits == Waiting::No)
        break;
      // A wait of no known kind has nothing left to do when it ends.
      T.At += T.Waits == Waiting::ForBlock || T.Waits == Waiting::ForWarp;
      return;
    case Do::Jump:
      Reached.set(T.At);
      T.At = S.Target;
      continue;
    case Do::While: {
      const Loop &L = Kernel.Loops[S.Number];
      auto Distance = int64_t(uint64_t(read(T, S.C).Number) - B.Number);
      T.Loops[L.Depth].Slack =
          L.TestIsNegated ? int64_t(1 - uint64_t(Distance)) : Distance;
      [[fallthrough]];
    }
    case Do::Unless:
      T.At = test(T, S) ? T.At + 1 : S.Target;
      continue;
    case Do::Loop: {
      LoopProgress &Progress = T.Loops[Kernel.Loops[S.Number].Depth];
      Progress.Done = 0;
      Progress.StepsAtStart = T.Steps;
      Progress.Start = Now;
      T.IsPolling = false;
      break;
    }
    case Do::Repeat:
      repeat(T, Kernel.Loops[S.Number]);
      if (Steps > LastStep)
        stop(Outcome::Cut);
      if (Stopped || T.Waits != Waiting::No)
        return;
      continue;
    case Do::Exit:
      T.Waits = Waiting::Ended;
      T.RanOffEnd = !S.Number;
      if (Steps > LastStep)
        stop(Outcome::Cut);
      return;
    case Do::Trap:
      return stop(control(T) & Guessed ? Outcome::Cut : Outcome::Rejected);
    case Do::Abandon:
      return stop(Outcome::Cut);
    }
    ++T.At;
  }
}

} // namespace cudatidy::kernel
