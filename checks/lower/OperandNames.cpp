#include "lower/OperandNames.h"

namespace cudatidy::lower {

using ir::Opcode;

void OperandNames::add(const ir::Operand &Argument) {
  if (Argument.Value && Argument.Text)
    Names.try_emplace(Argument.Value, Argument);
}

ir::Operand OperandNames::named(ir::Register R) const {
  ir::Operand Origin = Names.lookup(R);
  return {.Value = R, .Text = Origin.Text, .ValidUntil = Origin.ValidUntil};
}

void OperandNames::update() {
  for (; Done < F.Body.size(); ++Done) {
    ir::Instruction &I = F.Body[Done];
    auto Operands =
        llvm::MutableArrayRef(F.Operands).slice(I.FirstOperand, I.OperandCount);
    for (ir::Operand &O : Operands) {
      ir::Operand Name = named(O.Value);
      O.Text = Name.Text;
      O.ValidUntil = Name.ValidUntil;
    }
    auto Inherit = [&](ir::Register To, ir::Operand From) {
      From.Value = To;
      add(From);
    };
    switch (I.Op) {
    case Opcode::Local:
      I.Name = 0;
      break;
    case Opcode::Field:
    case Opcode::Index:
      Bases[I.Result] = Bases.lookup_or(Operands[0].Value, Operands[0].Value);
      [[fallthrough]];
    case Opcode::Load:
      Inherit(I.Result, Operands[0]);
      break;
    case Opcode::Call:
      if (!Operands.empty() && !I.has(ir::Library))
        Inherit(I.Result, Operands[0]);
      break;
    case Opcode::Store:
    case Opcode::Copy:
      Inherit(Bases.lookup_or(Operands[0].Value, Operands[0].Value),
              Operands[1]);
      break;
    default:
      break;
    }
  }
}

} // namespace cudatidy::lower
