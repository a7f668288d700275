#include "threads/Explanation.h"

using namespace cudatidy::kernel;

namespace cudatidy {

static std::optional<KernelFinding> judge(const Verdict &V) {
  if (V.Kind != FaultKind::Misaligned)
    return std::nullopt;
  return Explanation(checks::MisalignedAccess.Info, V, V.Here,
                     threadOf(V, V.Here) + " " + verbOf(V.Here) + " " +
                         llvm::Twine(V.Size) + " bytes at byte " +
                         llvm::Twine(V.Offset.value_or(0)) + " of " +
                         memoryOf(V) + ", and their type needs a multiple of " +
                         llvm::Twine(V.Alignment))
      .advise("pad the rows or the parts to that multiple, or use the narrower "
              "type where the address is not aligned",
              V.Launch.Kernel + memoryOf(V));
}

const CheckDefinition checks::MisalignedAccess = {
    .Info = {"cuda-misaligned-access", Level::Bug,
             "A kernel reads or writes a value at an address that is not "
             "aligned for its type."},
    .JudgeFault = judge};

} // namespace cudatidy
