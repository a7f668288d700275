#include "ordering/WaitInsertion.h"

using namespace cudatidy::engine;

namespace cudatidy {

/// The statement of an instruction, then those around it.
static llvm::SmallVector<const ir::Statement *> statementsAround(Site S) {
  llvm::SmallVector<const ir::Statement *> Chain;
  for (uint32_t Index = S.At->Statement; Index; Index = Chain.back()->Parent)
    Chain.push_back(&S.function().Statements[Index - 1]);
  return Chain;
}

/// The outermost statement that holds Access but not Queue. Both are in one
/// call.
static const ir::Statement *statementBetween(Site Queue, Site Access) {
  llvm::SmallVector<const ir::Statement *> Shared = statementsAround(Queue);
  const ir::Statement *Found = nullptr;
  for (const ir::Statement *S : statementsAround(Access))
    if (!llvm::is_contained(Shared, S))
      Found = S;
  return Found;
}

void adviseWait(Report &R, const Work &Queued, Site Access) {
  // The innermost call that both happen in.
  const ir::Statement *Before = nullptr;
  Site In;
  // Then the name may mean another stream by now, or not be declared yet.
  bool IsFromEarlierIteration = false;
  for (Site Later = Access; Later && !In; Later = Later.In->Caller)
    for (Site Earlier = Queued.At; Earlier && !In; Earlier = Earlier.In->Caller)
      if (Earlier.In == Later.In) {
        In = Later;
        IsFromEarlierIteration = Earlier.At > Later.At;
        Before = statementBetween(Earlier, Later);
      }
  // A statement with no position is one that nothing may be put before.
  if (Before && !Before->Begin.Line)
    Before = nullptr;

  std::string Wait = Queued.On.isDefault() ? "cudaDeviceSynchronize()" : "";
  for (auto [Call, As] : Queued.StreamSpellings)
    if (Before && Call == In.In && Before->Begin.Offset < As->ValidUntil &&
        !IsFromEarlierIteration)
      Wait =
          ("cudaStreamSynchronize(" + In.module().text(As->Text) + ")").str();
  if (!Before || Wait.empty()) {
    R.advise(
        "wait for that stream first, with cudaStreamSynchronize or an event");
    return;
  }
  R.advise("call " + Wait + " first", In.module().locate(Before->Begin))
      .insertBefore(In.module(), *Before, Wait + ";");
}

} // namespace cudatidy
