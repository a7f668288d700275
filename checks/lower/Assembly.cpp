// Inline assembly. Its outputs become unknown, and the checks of kernels read
// its text.
#include "lower/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lower {

void FunctionBuilder::assembly(const AsmStmt *S) {
  SmallVector<ir::Operand> Operands;
  for (const Expr *Output : S->outputs())
    Operands.push_back({.Value = evaluate(Output),
                        .Extent = uint32_t(Types.sizeOf(Output->getType()))});
  for (const Expr *Input : S->inputs())
    Operands.push_back({evaluate(Input)});
  for (auto [Output, O] : llvm::zip(S->outputs(), Operands))
    forget(O.Value, Output->getType());
  const auto *Gnu = dyn_cast<GCCAsmStmt>(S);
  Where = S->getAsmLoc();
  if (Gnu && Out.runsOnDevice())
    perform(Opcode::Assembly, Operands,
            {S->getNumOutputs(), Module.string(Gnu->getAsmString())});
}

} // namespace cudatidy::lower
