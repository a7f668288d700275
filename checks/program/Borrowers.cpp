#include "program/Borrowers.h"
#include "ir/Limits.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy::engine {

using ir::Opcode;
using models::Action;

bool Borrowers::lends(const Routine &In, const ir::Instruction &Call,
                      size_t Operand, unsigned Depth) {
  if (const models::Function *Row = P.row(*In.In, Call.Name, *In.In))
    return Row->usesCuda() &&
           !llvm::is_contained({Action::Release, Action::Destroy,
                                Action::Create, Action::Callback,
                                Action::SetStream},
                               Row->Does);
  const Routine *Callee = P.function(*In.In, Call.Name, *In.In);
  return Callee && borrows(*Callee, Operand, Depth + 1);
}

bool Borrowers::borrows(const Routine &R, size_t Parameter, unsigned Depth) {
  if (Parameter >= R.F->Parameters.size() || Depth > limits::SlotDepth)
    return false;
  if (auto [It, IsNew] = Known.try_emplace({R.Index, Parameter}, false); !IsNew)
    return It->second;
  llvm::BitVector IsDerived(R.F->RegisterCount);
  IsDerived.set(Parameter + 1);
  for (const ir::Instruction &I : R.F->Body)
    for (auto [Index, O] : llvm::enumerate(R.F->operands(I))) {
      if (!IsDerived[O.Value] || I.Op == Opcode::Launch ||
          I.Op == Opcode::Equal || I.Op == Opcode::Not ||
          I.Op == Opcode::Unless)
        continue;
      if (I.Op == Opcode::Field || I.Op == Opcode::Index ||
          I.Op == Opcode::Select)
        IsDerived.set(I.Result);
      else if (I.Op == Opcode::Call ? !lends(R, I, Index, Depth)
                                    : Index != 0 || (I.Op != Opcode::Load &&
                                                     I.Op != Opcode::Store))
        return false;
    }
  return Known[{R.Index, Parameter}] = true;
}

} // namespace cudatidy::engine
