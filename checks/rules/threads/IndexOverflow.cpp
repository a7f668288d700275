#include "threads/Explanation.h"

using namespace cudatidy::kernel;

namespace cudatidy {

static std::optional<KernelFinding> judge(const Verdict &V) {
  if (V.Kind != FaultKind::IndexOverflow || !V.There)
    return std::nullopt;
  constexpr llvm::StringRef Advice =
      "do the arithmetic, and keep its result, in a 64-bit type";
  if (!V.Size)
    return Explanation(checks::IndexOverflow.Info, V, *V.There,
                       "this overflows 32 bits, so " + threadOf(V, V.Here) +
                           " fails a test of its index that it should pass")
        .note(V.Here, "the test is here")
        .advise(Advice);
  return Explanation(checks::IndexOverflow.Info, V, *V.There,
                     "this overflows 32 bits in " + threadOf(V, V.Here) +
                         ", and the result is an index into " + memoryOf(V))
      .note(V.Here, "it " + verbOf(V.Here) + " " + elementOf(V) + " here")
      .advise(Advice);
}

const CheckDefinition checks::IndexOverflow = {
    .Info = {"cuda-index-overflow", Level::Bug,
             "An index in a kernel overflows 32 bits at the sizes that the "
             "program uses."},
    .JudgeFault = judge};

} // namespace cudatidy
