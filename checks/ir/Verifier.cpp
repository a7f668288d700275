#include "ir/Verifier.h"

namespace cudatidy::ir {

static bool hasValidNumber(const Function &F, const Instruction &I) {
  using enum Opcode;
  auto Below = [&](int64_t Limit) { return I.Number >= 0 && I.Number < Limit; };
  switch (I.Op) {
  case Const:
    return true;
  case Label:
  case Jump:
  case Unless:
  case Loop:
  case While:
    return Below(F.LabelCount);
  case Grid:
    return Below(12);
  case Cast:
    return I.Number > 0 && I.Number <= 64;
  case Real:
    return Below(int64_t(RealOperation::Convert) + 1);
  case Assembly:
  case Call:
    return Below(I.OperandCount + 1);
  case CallIndirect:
  case CallVirtual:
    return Below(I.OperandCount);
  case Field:
  case Index:
    return I.Number > -limits::ObjectSize && I.Number < limits::ObjectSize;
  default:
    return Below(limits::ObjectSize);
  }
}

llvm::Error verify(const Module &M, const Function &F) {
  auto Fail = [&](const llvm::Twine &Why) {
    return llvm::createStringError("in '" + M.text(F.Symbol) + "': " + Why);
  };
  for (auto [Index, S] : llvm::enumerate(F.Statements))
    if (S.Parent > Index)
      return Fail("a statement comes before its parent");

  std::vector<bool> Defined(F.RegisterCount);
  std::fill_n(Defined.begin(), F.Parameters.size() + 1, true);
  unsigned Depth = 0;
  for (const Instruction &I : F.Body) {
    if (I.OperandCount < leastOperands(I.Op))
      return Fail("an instruction lacks an operand");
    if (!hasValidNumber(F, I) || I.Statement > F.Statements.size())
      return Fail("a number is out of range");
    for (const Operand &O : F.operands(I))
      if (O.Value >= F.RegisterCount || !Defined[O.Value])
        return Fail("%" + llvm::Twine(O.Value) + " is used before it is set");
    if (I.Result) {
      if (I.Result >= F.RegisterCount || Defined[I.Result])
        return Fail("%" + llvm::Twine(I.Result) + " cannot be set here");
      Defined[I.Result] = true;
    }
    if (I.Op == Opcode::Loop && ++Depth > limits::LoopDepth)
      return Fail("loops are nested too deeply");
    if ((I.Op == Opcode::While || I.Op == Opcode::Repeat) && Depth == 0)
      return Fail("'while' or 'repeat' outside a loop");
    Depth -= I.Op == Opcode::Repeat;
  }
  return Depth ? Fail("a loop has no 'repeat'") : llvm::Error::success();
}

} // namespace cudatidy::ir
