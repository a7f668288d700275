#include "interpreter/Loop.h"
#include "interpreter/Interpreter.h"
#include "llvm/ADT/ScopeExit.h"

namespace cudatidy::engine {

static bool movesPointers(const ir::Instruction &I) {
  if (I.Op == ir::Opcode::Store || I.Op == ir::Opcode::Copy)
    return I.Number >= PointerSize && !I.has(ir::Data);
  return ir::isCall(I.Op) && !I.has(ir::Inert);
}

Loop::Loop(Interpreter &Runner, Frame &F, const ir::Instruction &Head,
           Instructions Body)
    : Runner(Runner), M(Runner.machine()), F(F), Head(Head), Body(Body),
      WorkAtStart(Runner.queue().workCount()), FirstRegion(M.regions().size()),
      MovesPointers(llvm::any_of(Body, movesPointers)) {}

bool Loop::maySpinOn(const ir::Instruction &Access) const {
  bool IsMarked = Access.has(ir::Polled) || Access.has(ir::Atomic);
  if (M.isOnDevice())
    return IsMarked && Head.has(ir::Polled);
  // A loop that queues work is not waiting for it.
  return WorkAtStart == Runner.queue().workCount() &&
         (IsMarked || (Head.has(ir::Polled) && InHead));
}

void Loop::test() {
  Values &V = M.values();
  InHead = false;
  Runner.launches().noteLoopTest(F);
  PreviousSlack = std::exchange(
      Slack, F.Compared == F.operands()[0].Value ? F.Slack : Value());
  Condition Stays = IsLeaving ? Never : V.isTrue(F.operand(0));
  std::optional<bool> Known = M.decide(Stays);
  WasDecided = Known.has_value();
  // A bound that some test made zero must stay tied to that test.
  std::optional<Values::Split> Bound = Known ? std::nullopt : V.split(Slack);
  if (Known || (Bound && (V.bounds(Bound->Then).Max <= 0 ||
                          V.bounds(Bound->Else).Max <= 0)))
    return Runner.branch(F, Stays, F.Current->Number);
  if (V.Logic.weight(M.loopTests()) >= limits::LoopTestWeight)
    return;
  // What the loop leaves behind is right only if it was entered.
  if (!Earlier && !M.isOnDevice() && MovesPointers)
    M.get<Assumptions>().add(V, M.path(), Stays);
  M.setLoopTests(V.Logic.both(M.loopTests(), Stays));
}

void Loop::iterate() {
  size_t Outside = F.Locals.size();
  InHead = true;
  WasDecided = false;
  Runner.execute(F, Body);
  if (M.state().isDead())
    return;
  for (RegionId Id : llvm::drop_begin(F.Locals, Outside))
    M.get<Memory>().erase(Id);
  if (Earlier)
    Runner.leaks().atIterationEnd(F, FirstRegion);
}

bool Loop::isOverBudget() const {
  return Runner.steps() - *F.LoopStart > limits::StepsInLoop;
}

void Loop::unroll() {
  int64_t Longest = MovesPointers && !M.isOnDevice()
                        ? limits::UnrolledIterations
                        : limits::UnrolledArithmetic;
  // A second iteration shows what it does to the work and the blocks of the
  // first.
  bool RepeatsWork = !M.isOnDevice() &&
                     (MovesPointers || !M.get<Timeline>().pending().empty());
  for (int64_t Done = 1;; ++Done) {
    Earlier = std::exchange(Previous, M.state());
    iterate();
    if (M.state().isDead())
      return;
    Pace = Remaining = 0;
    bool IsCounted = WasDecided && Slack.isConstant() && Slack.Constant > 0;
    if (IsCounted && PreviousSlack.isConstant() &&
        PreviousSlack.Constant > Slack.Constant) {
      Pace = PreviousSlack.Constant - Slack.Constant;
      Remaining = (Slack.Constant - 1) / Pace;
    }
    bool GoesOn = Pace ? Done + Remaining <= Longest || Remaining == 0
                       : (Done < 2 && (RepeatsWork || IsCounted)) ||
                             (WasDecided && Done < Longest / 2);
    if (!GoesOn || isOverBudget() || Done > limits::UnrolledIterations)
      return;
  }
}

void Loop::run() {
  Values &V = M.values();
  auto Nested = Runner.enter(this);
  Condition Outside = M.loopTests();
  llvm::scope_exit Restore([&] { M.setLoopTests(Outside); });
  llvm::SaveAndRestore Start(
      F.LoopStart, std::optional(F.LoopStart.value_or(Runner.steps())));
  Widening W{M.regions(), V.symbolCount()};
  Runner.charge(Body.size() / 8);
  unroll();
  if (M.state().isDead())
    return;

  W.Counter = V.make({.Kind = Symbol::Counter,
                      .Varies = M.isOnDevice(),
                      .Bounds = {0, Remaining ? Remaining - 1 : Range::NoMax}});
  if (isOverBudget()) {
    W.Last = W.Counter;
    W.SkipsIterations = true;
    if (!M.isOnDevice())
      Runner.leaks().giveUp(Runner.linked().Effects.releasedBy(F.Code, Body));
    M.state().widen(W, *Previous, nullptr);
    M.havoc({.MayWait = MovesPointers && !M.isOnDevice()});
    return Runner.branch(F, Never, Head.Number);
  }

  Value ExpectedSlack = V.subtract(Slack.plus(-Pace), V.scale(W.Counter, Pace));
  M.state().widen(W, *Previous, Earlier ? &*Earlier : nullptr);
  Earlier = std::exchange(Previous, M.state());
  iterate();
  if (M.state().isDead())
    return;
  W.Last = Pace && Slack == ExpectedSlack
               ? Value::of(Remaining)
               : V.fresh({0, Range::NoMax}, M.isOnDevice());
  M.state().widen(W, *Previous, nullptr);

  // The last pass ends at the test, or only by a break where there is none.
  M.setLoopTests(Outside);
  IsLeaving = true;
  iterate();
  M.leave();
}

} // namespace cudatidy::engine
