#include "threads/BarrierInsertion.h"

using namespace cudatidy::kernel;

namespace cudatidy {

/// 1 + the index of the statement of the kernel's body that holds S, or 0.
static uint32_t outermostStatement(const Code &Kernel, const Step &S) {
  const ir::Instruction *At = S.Source;
  for (uint32_t Frame = S.Frame; Frame; Frame = Kernel.Frames[Frame].Caller)
    At = Kernel.Frames[Frame].Call;
  llvm::ArrayRef<ir::Statement> Statements = Kernel.kernel().F->Statements;
  uint32_t Statement = At ? At->Statement : 0;
  while (Statement && Statements[Statement - 1].Parent)
    Statement = Statements[Statement - 1].Parent;
  return Statement;
}

std::optional<Edit> insertBarrier(const Verdict &Race) {
  // Two writes, or two blocks, need a decision that only the author can make.
  if (!Race.There || Race.Memory.In != Space::Shared ||
      Race.Here.Does == Race.There->Does)
    return std::nullopt;
  const Code &Kernel = *Race.Kernel;
  auto [First, Second] = std::minmax(Race.Here.At, Race.There->At);
  uint32_t Earlier = outermostStatement(Kernel, Kernel.Steps[First]),
           Later = outermostStatement(Kernel, Kernel.Steps[Second]);
  if (!Earlier || Later <= Earlier)
    return std::nullopt;
  StepId Farthest = 0;
  for (const Step &S : llvm::ArrayRef(Kernel.Steps).take_front(Second)) {
    uint32_t Statement = outermostStatement(Kernel, S);
    if (S.Does == Do::Exit || S.Does == Do::Abandon ||
        (Statement && Statement < Later && Farthest > Second))
      return std::nullopt;
    if (S.jumps())
      Farthest = std::max(Farthest, S.Target);
  }
  const engine::Routine &In = Kernel.kernel();
  const ir::Statement &Place = In.F->Statements[Later - 1];
  if (!Place.Begin.Line)
    return std::nullopt;
  return Edit{In.M->locate(Place.Begin), 0,
              ("__syncthreads();" + In.M->text(Place.Separator)).str()};
}

} // namespace cudatidy
