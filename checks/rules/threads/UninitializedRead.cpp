#include "threads/Explanation.h"

using namespace cudatidy::kernel;

namespace cudatidy {

static std::optional<KernelFinding> judge(const Verdict &V) {
  if (V.Kind != FaultKind::UninitializedRead || !V.There)
    return std::nullopt;
  return Explanation(checks::UninitializedRead.Info, V, V.Here,
                     threadOf(V, V.Here) + " reads " + elementOf(V) +
                         ", which no thread has written")
      .note(*V.There, threadOf(V, *V.There) + " uses the value here")
      .advise("shared memory does not start as zeros: write every element that "
              "is read, or leave this one out",
              V.Launch.Kernel + memoryOf(V));
}

const CheckDefinition checks::UninitializedRead = {
    .Info = {"cuda-uninitialized-read", Level::Bug,
             "A kernel uses a value from shared memory that no thread has "
             "written."},
    .JudgeFault = judge};

} // namespace cudatidy
