#include "threads/Explanation.h"

using namespace cudatidy::kernel;

namespace cudatidy {

static std::optional<KernelFinding> judge(const Verdict &V) {
  const CheckInfo &Info = checks::DivergentBarrier.Info;
  if (!V.There)
    return std::nullopt;
  std::string Waits = threadOf(V, V.Here) + " waits at this barrier",
              Other = threadOf(V, *V.There);
  if (V.Kind == FaultKind::SkippedBarrier)
    return Explanation(Info, V, V.Here,
                       Waits + " after " + Other +
                           " has left the loop; this is undefined, though "
                           "today's GPUs go on without that thread")
        .advise("give the loop a test that is the same for the whole block, "
                "and guard the work inside it",
                V.Launch.Kernel);
  if (V.Kind == FaultKind::MissingThread)
    return Explanation(
               Info, V, V.Here,
               "this takes a value from every thread of the block, but " +
                   Other + " has ended, so the result is undefined")
        .advise("keep all threads running, and give those past the data a "
                "neutral value");
  if (V.Kind != FaultKind::DivergentBarrier)
    return std::nullopt;
  return Explanation(
             Info, V, V.Here,
             Waits + (V.BarriersArePaired
                          ? " while " + Other +
                                " waits at one in the other branch; this is "
                                "undefined, though it may work on today's GPUs"
                          : ", which " + Other + " goes past"))
      .note(*V.There, Other + " waits here")
      .advise("move the barrier out of the branch, to where all threads of the "
              "block reach it");
}

const CheckDefinition checks::DivergentBarrier = {
    .Info = {"cuda-divergent-barrier", Level::Bug,
             "Some threads of a block do not reach a barrier, or reach it less "
             "often than others."},
    .JudgeFault = judge};

} // namespace cudatidy
