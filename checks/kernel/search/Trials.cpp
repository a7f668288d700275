#include "kernel/search/Trials.h"
#include "ir/Limits.h"
#include "kernel/detectors/Detectors.h"
#include "kernel/run/Simulator.h"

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

std::optional<Trial> Trials::simulate(const Choice &C) {
  Steps += limits::StepsPerChoice;
  std::unique_ptr<Inputs> Given = Host.choose(C);
  if (!Given || uint64_t(Kernel.PrivateWords + Kernel.RegisterCount -
                         Kernel.Constants.size()) *
                        Given->Shape.threads() >
                    limits::WordsInBlock)
    return std::nullopt;
  Given->Contents = C.Contents;
  Simulator Threads(Kernel, *Given);
  for (auto *Make : {detectRaces, detectBadAddresses, detectDivergence,
                     detectUndefinedValues})
    Threads.listen(Make(Threads.state()));

  Trial T{C, witnessOf(Kernel, Given->Shape, Threads)};
  for (const Witness::Extent &Block : blocksToRun(Kernel, Given->Shape)) {
    if (Threads.Steps >
        (T.Blocks > 1 ? limits::StepsForMoreBlocks : limits::StepsInBlock / 4))
      break;
    uint64_t Before = Threads.Steps;
    Simulator::Outcome Ended = Threads.runBlock(Block, limits::StepsInBlock);
    Steps += Threads.Steps - Before;
    if (Ended == Simulator::Outcome::Rejected)
      return std::nullopt;
    T.IsFinished &= Ended == Simulator::Outcome::Finished;
    ++T.Blocks;
  }
  T.Faults = std::move(Threads.state().Faults);
  T.Reached = std::move(Threads.Reached);
  T.GridIsGuessed = Given->Shape.GridIsGuessed;
  T.HasChoices = Given->HasChoices;
  T.TestedData = Threads.TestedData;
  return T;
}

const Trial *Trials::run(const Choice &C) {
  auto [It, IsNew] = Done.try_emplace(C);
  std::optional<Trial> &Result = It->second;
  if (IsNew)
    Result = simulate(C);
  return Result ? &*Result : nullptr;
}

} // namespace cudatidy::kernel
