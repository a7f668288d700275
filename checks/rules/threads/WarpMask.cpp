#include "threads/Explanation.h"

using namespace cudatidy::kernel;

namespace cudatidy {

static std::optional<KernelFinding> judge(const Verdict &V) {
  const CheckInfo &Info = checks::WarpMask.Info;
  std::string Thread = threadOf(V, V.Here);
  if (V.Kind == FaultKind::LaneOutsideMask)
    return Explanation(Info, V, V.Here,
                       Thread + " runs this with the mask " + maskOf(V) +
                           ", which leaves out its own lane " +
                           llvm::Twine(V.Here.Thread % WarpSize))
        .advise("name every lane that makes the call; to shuffle within groups "
                "of lanes, pass a width");
  if (V.Kind == FaultKind::LaneNeverArrives && V.There)
    return Explanation(Info, V, V.Here,
                       "the mask " + maskOf(V) + " makes " + Thread +
                           " wait here for " + threadOf(V, *V.There) +
                           ", which never comes")
        .note(*V.There, threadOf(V, *V.There) + " waits here")
        .advise("let the whole warp make the call, or work out the mask with "
                "__ballot_sync before the branch");
  if (V.Kind == FaultKind::AbsentLaneRead && V.There)
    return Explanation(Info, V, V.Here,
                       Thread + " takes a value from lane " +
                           llvm::Twine(V.AbsentLane) +
                           ", which does not run this shuffle, so the value is "
                           "undefined")
        .note(*V.There, threadOf(V, *V.There) + " uses the value here")
        .advise("keep all lanes running until the shuffle, with a neutral "
                "value, or ignore what comes from the missing ones");
  return std::nullopt;
}

const CheckDefinition checks::WarpMask = {
    .Info = {"cuda-warp-mask", Level::Bug,
             "The mask of a shuffle, a vote or __syncwarp disagrees with the "
             "lanes that run it."},
    .JudgeFault = judge};

} // namespace cudatidy
