// A loop runs its first iterations as they are, so that a race from one to the
// next shows. Then one iteration stands for all the later ones.
#include "interpreter/Interpreter.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Opcode;

/// A loop with a constant bound runs to its end if that is this near.
static constexpr int64_t LongestUnrolled = 16;
static constexpr int64_t LongestUnrolledArithmetic = 3;

static bool movesPointers(const ir::Instruction &I) {
  if (I.Op == Opcode::Store || I.Op == Opcode::Copy)
    return I.Number >= 8 && !I.has(ir::Data);
  return ir::isCall(I.Op) && !I.has(ir::Inert);
}

void Interpreter::testLoop(Frame &F) {
  Values &V = M.Algebra;
  Loop &L = *Innermost;
  L.InHead = false;
  L.PreviousSlack = std::exchange(
      L.Slack, F.Compared == F.operands()[0].Value ? F.Slack : Value());
  Condition Stays = L.IsLeaving ? Never : V.isTrue(F.operand(0));
  std::optional<bool> Known = M.decide(Stays);
  L.WasDecided = Known.has_value();
  // A bound that some test made zero must stay tied to that test.
  std::optional<Values::Split> Bound = Known ? std::nullopt : V.split(L.Slack);
  if (Known || (Bound && (V.bounds(Bound->Then).Max <= 0 ||
                          V.bounds(Bound->Else).Max <= 0)))
    branch(F, Stays, F.Current->Number);
  else if (constexpr uint32_t MaxWeight = 256;
           V.Logic.weight(M.Assumed) < MaxWeight)
    M.Assumed = V.Logic.both(M.Assumed, Stays);
}

void Interpreter::iterate(Frame &F, Range Body, Loop &L) {
  size_t Outside = F.Locals.size();
  L.InHead = true;
  L.WasDecided = false;
  execute(F, Body);
  if (!M.Now.isDead())
    for (auto [Declaration, Id] : llvm::drop_begin(F.Locals, Outside))
      M.Now.Objects.erase(Id);
}

void Interpreter::runLoop(Frame &F, Range Body, const ir::Instruction &Head) {
  Values &V = M.Algebra;
  Loop L{.MaySpin = Head.has(ir::Polled), .WorkAtStart = Gpu.workCount()};
  llvm::SaveAndRestore Nested(Innermost, &L);
  llvm::SaveAndRestore Unassumed(M.Assumed);
  llvm::SaveAndRestore Start(F.LoopStart,
                             std::optional(F.LoopStart.value_or(steps())));
  auto IsInHurry = [&] { return steps() - *F.LoopStart > Budget::StepsInLoop; };
  bool Matters = llvm::any_of(Body, movesPointers);
  int64_t Longest =
      Matters && !M.OnDevice ? LongestUnrolled : LongestUnrolledArithmetic;
  SymbolId FirstInLoop = V.symbolCount();
  Steps += Body.size() / 8;

  std::optional<State> Earlier, Previous;
  // How much slack each iteration takes, if that is known, and how many are
  // left.
  int64_t Pace = 0, Remaining = 0;
  for (int64_t Done = 1;; ++Done) {
    Earlier = std::exchange(Previous, M.Now);
    iterate(F, Body, L);
    if (M.Now.isDead())
      return;
    Pace = Remaining = 0;
    bool IsCounted =
        L.WasDecided && L.Slack.isConstant() && L.Slack.Constant > 0;
    if (IsCounted && L.PreviousSlack.isConstant() &&
        L.PreviousSlack.Constant > L.Slack.Constant) {
      Pace = L.PreviousSlack.Constant - L.Slack.Constant;
      Remaining = (L.Slack.Constant - 1) / Pace;
    }
    bool GoesOn = Pace ? Done + Remaining <= Longest || Remaining == 0
                       : (Done < 2 && (!M.OnDevice || IsCounted)) ||
                             (L.WasDecided && Done < Longest / 2);
    if (!GoesOn || IsInHurry() || Done > LongestUnrolled)
      break;
  }

  bool Hurries = IsInHurry();
  Value Counter =
      V.make({.Kind = Symbol::Counter,
              .Varies = M.OnDevice,
              .Bounds = {0, Remaining ? Remaining - 1 : engine::Range::NoMax}});
  Value ExpectedSlack = V.subtract(L.Slack.plus(-Pace), V.scale(Counter, Pace));
  if (Hurries) {
    M.settle(*Previous, {}, Counter, Counter);
    if (Matters && !M.OnDevice)
      M.Now.Queued.hostWaitsForAll();
    return branch(F, Never, Head.Number);
  }
  llvm::SmallVector<Machine::Induction> Inductions =
      M.widen(*Previous, Earlier ? &*Earlier : nullptr, FirstInLoop, Counter);
  State General = M.Now;
  iterate(F, Body, L);
  if (M.Now.isDead())
    return;

  bool IsExact = Pace && L.Slack == ExpectedSlack;
  M.settle(General, Inductions, Counter,
           IsExact ? Value::of(Remaining)
                   : V.fresh({0, engine::Range::NoMax}, M.OnDevice));
  // The last pass ends at the test, or only by a break where there is none.
  M.Assumed = Unassumed.get();
  L.IsLeaving = true;
  iterate(F, Body, L);
  M.Now = State{Never};
}

} // namespace cudatidy::engine
