#include "threads/Explanation.h"

using namespace cudatidy::kernel;

namespace cudatidy {

static std::optional<KernelFinding> judge(const Verdict &V) {
  if (V.Kind != FaultKind::OutOfBounds || !V.Memory.Size || !V.Size)
    return std::nullopt;
  std::string Bound =
      V.Offset < 0 ? ", before its start"
      : V.Memory.IsDynamicShared
          ? ", past the " + std::to_string(*V.Memory.Size) +
                " bytes of dynamic shared memory that the launch gives"
          : ", which has " + std::to_string(*V.Memory.Size / elementSizeOf(V));
  return Explanation(checks::OutOfBounds.Info, V, V.Here,
                     threadOf(V, V.Here) + " " + verbOf(V.Here) + " " +
                         elementOf(V) + Bound)
      .memory()
      .advise("test the index first, or make the memory large enough",
              V.Launch.Kernel + memoryOf(V));
}

const CheckDefinition checks::OutOfBounds = {
    .Info = {"cuda-out-of-bounds", Level::Bug,
             "A kernel reads or writes outside an array, its dynamic shared "
             "memory, or a buffer."},
    .JudgeFault = judge};

} // namespace cudatidy
