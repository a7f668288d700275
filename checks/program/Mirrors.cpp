#include "program/Mirrors.h"

namespace cudatidy::engine {

using ir::Opcode;

static bool copiesSymbol(const models::Function *Row) {
  return Row && (Row->has(models::Role::ToSymbol) ||
                 Row->has(models::Role::FromSymbol));
}

void Mirrors::scan(const Program &P, const Routine &R) {
  const Unit &U = *R.In;
  auto IsOfInterest = [&](const ir::Instruction &I) {
    return I.Op == Opcode::Call && (copiesSymbol(U.Names[I.Name]->Row) ||
                                    Helpers.contains(R.M->text(I.Name)));
  };
  if (R.F->Kind != ir::FunctionKind::Host ||
      llvm::none_of(R.F->Body, IsOfInterest))
    return;

  // For each register, the parameter or the `global` instruction that it comes
  // from, and the same for what was last stored in a local.
  std::vector<ir::Register> Root(R.F->RegisterCount),
      Stored(R.F->RegisterCount);
  std::vector<ir::StringId> Named(R.F->RegisterCount);
  for (ir::Register Parameter = 1; Parameter <= R.F->Parameters.size();
       ++Parameter)
    Root[Parameter] = Parameter;
  auto Note = [&](ir::Register From) {
    if (Named[From])
      Symbols.insert(R.M->text(Named[From]));
    else if (From)
      Helpers.insert(R.M->text(R.F->Symbol));
  };
  for (const ir::Instruction &I : R.F->Body) {
    llvm::ArrayRef<ir::Operand> Operands = R.F->operands(I);
    if (I.Op == Opcode::Global && I.Result) {
      Named[Root[I.Result] = I.Result] = I.Name;
    } else if ((I.Op == Opcode::Field || I.Op == Opcode::Index) && I.Result) {
      Root[I.Result] = Root[Operands[0].Value];
    } else if (I.Op == Opcode::Store) {
      Stored[Operands[0].Value] = Root[Operands[1].Value];
    } else if (I.Op == Opcode::Load && I.Result) {
      Root[I.Result] = Stored[Operands[0].Value];
    } else if (IsOfInterest(I) && !P.row(U, I.Name, U)) {
      for (const ir::Operand &O : Operands)
        if (Named[Root[O.Value]])
          Note(Root[O.Value]);
    } else if (IsOfInterest(I) && Operands.size() > 1) {
      ir::Register To = Root[Operands[0].Value], From = Root[Operands[1].Value];
      if (To && From && Named[To] == Named[From] && (Named[To] || To == From))
        Note(To);
    }
  }
}

Mirrors::Mirrors(const Program &P) {
  for (const Routine &R : P.routines())
    scan(P, R);
  if (!Helpers.empty())
    for (const Routine &R : P.routines())
      scan(P, R);
}

} // namespace cudatidy::engine
