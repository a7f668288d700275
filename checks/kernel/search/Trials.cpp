#include "kernel/search/Trials.h"
#include "ir/Limits.h"
#include "kernel/detectors/Detectors.h"
#include "kernel/run/Simulator.h"
#include <numeric>

namespace cudatidy::kernel {

/// The first block, the last, and the second along each axis.
static llvm::SmallVector<Witness::Extent> blocksToRun(const Code &Kernel,
                                                      const Geometry &Shape) {
  llvm::SmallVector<Witness::Extent> Blocks(2);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Shape.Grid[Axis] > 1 &&
        (Kernel.ReadsGrid[3 + Axis] || !Shape.GridIsGuessed[Axis])) {
      Blocks[1][Axis] = Shape.Grid[Axis] - 1;
      Blocks.emplace_back()[Axis] = 1;
    }
  for (size_t At = Blocks.size(); At-- > 1;)
    if (llvm::is_contained(llvm::ArrayRef(Blocks).take_front(At), Blocks[At]))
      Blocks.erase(Blocks.begin() + At);
  return Blocks;
}

static Witness witnessOf(const Code &Kernel, const Geometry &Shape,
                         const Simulator &Threads) {
  const engine::Routine &R = Kernel.kernel();
  Witness W{R.M->text(R.F->Name).str(), Shape.Grid, Shape.Block,
            Shape.SharedBytes};
  for (auto [Index, P] : llvm::enumerate(R.F->Parameters))
    if (!P.IsObject && P.Holds <= ir::Scalar::Boolean && P.Name &&
        !Threads.parameter(Index).has(Lost))
      W.Arguments.push_back(
          {R.M->text(P.Name).str(), Threads.parameter(Index).Number});
  return W;
}

namespace {

/// A launch that is ready to run.
struct Setup {
  Setup(const Code &Kernel, std::unique_ptr<Inputs> Chosen)
      : Kernel(Kernel), Given(std::move(Chosen)), Threads(Kernel, Given) {}

  /// False if it is past the budget.
  bool runBlock(const Witness::Extent &Block) {
    if (Totals.IsRejected ||
        Threads.Steps > (Totals.Blocks > 1 ? limits::StepsForMoreBlocks
                                           : limits::StepsInBlock / 4))
      return false;
    Simulator::Outcome Ended = Threads.runBlock(Block, limits::StepsInBlock);
    Totals.IsRejected = Ended == Simulator::Outcome::Rejected;
    Totals.IsFinished &= Ended == Simulator::Outcome::Finished;
    ++Totals.Blocks;
    return true;
  }

  RunTotals run() {
    for (auto *Make : {detectRaces, detectCollisions, detectBadAddresses,
                       detectDivergence, detectUndefinedValues})
      Threads.listen(Make(Threads.state()));
    std::map<Witness::Extent, uint64_t> WorkOf;
    for (const Witness::Extent &Block : blocksToRun(Kernel, Given.Shape))
      if (runBlock(Block))
        WorkOf[Block] = Threads.Work;
    // With a fixed grid, the data ends where the blocks begin to do less.
    Witness::Extent Busy = {1, 0, 0}, Idle = {Given.Shape.Grid[0] - 1, 0, 0};
    if (!Given.Shape.GridIsGuessed[0] && WorkOf.contains(Busy) &&
        WorkOf.contains(Idle) && WorkOf[Busy] > WorkOf[Idle])
      for (uint64_t Work = WorkOf[Busy]; Idle[0] - Busy[0] > 1;) {
        Witness::Extent Middle = {std::midpoint(Busy[0], Idle[0]), 0, 0};
        if (!runBlock(Middle))
          break;
        (Threads.Work == Work ? Busy : Idle) = Middle;
      }
    Totals.Steps = Threads.Steps;
    Totals.TestedData = Threads.TestedData;
    Totals.HasUnevenLoop = Threads.HasUnevenLoop;
    return Totals;
  }

  /// Whether a run would be given all that this one was.
  bool wouldRepeat(const Replay &R) {
    return llvm::all_of(R.Asked, [&](const NotedInputs::Question &Q) {
      Given.member(Q.Struct, Q.Offset, Q.Type, Threads.memory());
      return Given.Digest == Q.Digest;
    });
  }

  /// For each load that raced in a thread with no use for the value, the
  /// threads that have one.
  llvm::DenseMap<StepId, Simulator::Span> usersOfIdleReads() {
    llvm::DenseMap<StepId, Simulator::Span> Users;
    for (const Fault &F : llvm::make_second_range(Threads.state().Faults))
      for (const Party &P : {F.Here, F.There.value_or(F.Here)})
        if (F.Kind == FaultKind::Race && Kernel.Steps[P.At].Does == Do::Load)
          if (Simulator::Span Span = Threads.usersOf(P.At);
              Span.First <= Span.Last && !Span.contains(P.Thread))
            Users[P.At] = Span;
    return Users;
  }

  const Code &Kernel;
  NotedInputs Given;
  Simulator Threads;
  RunTotals Totals;
};

} // namespace

std::optional<Trial> Trials::recallOrRun(const Choice &C) {
  Steps += limits::StepsPerChoice;
  auto SetUp = [&]() -> std::unique_ptr<Setup> {
    std::unique_ptr<Inputs> Given = Host.choose(C);
    if (!Given || uint64_t(Kernel.PrivateWords + Kernel.RegisterCount -
                           Kernel.Constants.size()) *
                          Given->Shape.threads() >
                      limits::WordsInBlock)
      return nullptr;
    Given->Contents = C.Contents;
    return std::make_unique<Setup>(Kernel, std::move(Given));
  };
  std::unique_ptr<Setup> Launch = SetUp();
  if (!Launch)
    return std::nullopt;
  uint64_t Digest = Launch->Given.Digest;
  auto [Found, End] = Earlier.Known.equal_range(Digest);
  for (; Found != End && !Launch->wouldRepeat(Found->second); ++Found)
    Launch = SetUp();
  if (Found == End) {
    Replay New{.Totals = Launch->run()};
    if (auto Users = Launch->usersOfIdleReads();
        !Users.empty() && New.Totals.IsFinished) {
      Launch = SetUp();
      Launch->Threads.KnownUsers = std::move(Users);
      Launch->run();
    }
    New.Asked = Launch->Given.Asked;
    New.Reached = std::move(Launch->Threads.Reached);
    llvm::append_range(New.Faults,
                       llvm::make_second_range(Launch->Threads.state().Faults));
    Earlier.NewSteps += New.Totals.Steps;
    Found = Earlier.Known.emplace(Digest, std::move(New));
  }

  Replay &R = Found->second;
  R.IsUsed = true;
  Steps += R.Totals.Steps;
  if (R.Totals.IsRejected)
    return std::nullopt;
  const Geometry &Shape = Launch->Given.Shape;
  Trial T{R.Totals,
          C,
          witnessOf(Kernel, Shape, Launch->Threads),
          {},
          R.Reached,
          Shape.GridIsGuessed,
          Launch->Given.HasChoices};
  for (const BareFault &F : R.Faults)
    T.Faults.try_emplace(F.key(), F, Launch->Threads.memory()[F.Id]);
  return T;
}

const Trial *Trials::run(const Choice &C) {
  auto [It, IsNew] = Done.try_emplace(C);
  std::optional<Trial> &Result = It->second;
  if (IsNew)
    Result = recallOrRun(C);
  return Result ? &*Result : nullptr;
}

} // namespace cudatidy::kernel
