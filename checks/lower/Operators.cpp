// The built-in operators.
#include "lower/FunctionBuilder.h"
#include "lower/Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lower {

Register FunctionBuilder::wrapped(Register Value, QualType Type) {
  int64_t Size = Types.sizeOf(Type);
  if (Value == Unknown || !Size || Size >= 8 ||
      !Type->isIntegralOrEnumerationType())
    return Value;
  return produce(
      Opcode::Cast, {{Value}},
      {Size * 8, 0,
       uint16_t(Type->isUnsignedIntegerOrEnumerationType() ? ir::Unsigned
                                                           : 0)});
}

Register FunctionBuilder::onlyIf(Register Condition,
                                 llvm::function_ref<Register()> Body) {
  Register Result = Unknown;
  Conditions.push_back(Condition);
  when(Condition, [&] { Result = Body(); });
  Conditions.pop_back();
  return Result;
}

Register
FunctionBuilder::choice(const AbstractConditionalOperator *E,
                        llvm::function_ref<Register(const Expr *)> Arm) {
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(E)) {
    Register Common = evaluate(Short->getCommon());
    StandIns[Short->getOpaqueValue()] = Common;
  }
  Register Test = evaluate(E->getCond());
  if (Test == Unknown)
    Test = unknown();
  Register Fails = negation(Test);
  int64_t Else = newLabel(), End = newLabel();
  unless(Test, Else);
  Conditions.push_back(Test);
  Register IfTrue = Arm(E->getTrueExpr());
  jump(End);
  place(Else);
  Conditions.back() = Fails;
  Register IfFalse = Arm(E->getFalseExpr());
  Conditions.pop_back();
  place(End);
  return IfTrue || IfFalse ? select(Test, IfTrue, IfFalse) : Unknown;
}

Register FunctionBuilder::arithmetic(BinaryOperatorKind Kind, Register A,
                                     QualType TypeA, Register B,
                                     QualType TypeB) {
  if (TypeA->isRealType() && TypeB->isRealType() &&
      (TypeA->isRealFloatingType() || TypeB->isRealFloatingType()))
    return realArithmetic(Kind, A, TypeA, B, TypeB);
  if (isData(TypeA) || isData(TypeB))
    return BinaryOperator::isComparisonOp(Kind) ? unknown() : Unknown;
  if (TypeB->isPointerType() && Kind == BO_Add)
    return arithmetic(Kind, B, TypeB, A, TypeA);
  if (TypeA->isPointerType() && (Kind == BO_Add || Kind == BO_Sub)) {
    int64_t Step = std::max<int64_t>(Types.sizeOf(TypeA->getPointeeType()), 1);
    if (!TypeB->isPointerType())
      return index(A, B, Kind == BO_Add ? Step : -Step);
    Register Distance = binary(Opcode::Div, binary(Opcode::Sub, A, B),
                               constant(Step, ir::Bytes));
    // The distance between two char pointers is a number of bytes.
    return Step == 1 ? binary(Opcode::Mul, Distance, constant(1, ir::Bytes))
                     : Distance;
  }
  uint16_t Sign =
      TypeA->isUnsignedIntegerOrEnumerationType() ? ir::Unsigned : 0;
  // Unsigned arithmetic wraps. Signed arithmetic only says how wide it is.
  int64_t Width =
      Types.sizeOf(TypeA) * 8 == ir::IndexWidth ? ir::IndexWidth : 0;
  auto Wrapping = [&](Opcode Op) {
    return Sign ? wrapped(binary(Op, A, B), TypeA)
                : produce(Op, {{A}, {B}}, {Width});
  };
  switch (Kind) {
  case BO_Add:
    return Wrapping(Opcode::Add);
  case BO_Sub:
    return Wrapping(Opcode::Sub);
  case BO_Mul:
    return Wrapping(Opcode::Mul);
  case BO_Shl:
    return Wrapping(Opcode::Shl);
  case BO_Div:
    return binary(Opcode::Div, A, B, Sign);
  case BO_Rem:
    return binary(Opcode::Rem, A, B, Sign);
  case BO_Shr:
    return binary(Opcode::Shr, A, B, Sign);
  case BO_And:
    return binary(Opcode::And, A, B);
  case BO_Or:
    return binary(Opcode::Or, A, B);
  case BO_Xor:
    return binary(Opcode::Xor, A, B);
  case BO_EQ:
    return binary(Opcode::Equal, A, B);
  case BO_NE:
    return negation(binary(Opcode::Equal, A, B));
  case BO_LT:
    return binary(Opcode::Less, A, B, Sign);
  case BO_GT:
    return binary(Opcode::Less, B, A, Sign);
  case BO_LE:
    return negation(binary(Opcode::Less, B, A, Sign));
  case BO_GE:
    return negation(binary(Opcode::Less, A, B, Sign));
  default:
    return unknown();
  }
}

Register FunctionBuilder::binaryOperator(const BinaryOperator *E) {
  const Expr *Left = E->getLHS(), *Right = E->getRHS();
  if (E->isCommaOp()) {
    evaluate(Left);
    return evaluate(Right);
  }
  if (E->isLogicalOp()) {
    Register First = evaluate(Left);
    Register Fails = negation(First == Unknown ? unknown() : First);
    Register GoesOn = E->getOpcode() == BO_LOr ? Fails : negation(Fails);
    Register Second = onlyIf(GoesOn, [&] { return evaluate(Right); });
    if (!Right->getType()->isBooleanType())
      Second = negation(negation(Second));
    return select(GoesOn, Second, constant(E->getOpcode() == BO_LOr));
  }
  if (E->isPtrMemOp()) {
    // Which member is not known, but it is in the same object.
    Register Object = evaluate(Left);
    evaluate(Right);
    return index(Object, unknown(), 1);
  }
  if (!E->isAssignmentOp()) {
    Register A = evaluate(Left), B = evaluate(Right);
    llvm::SaveAndRestore At(Where, E->getExprLoc());
    return arithmetic(E->getOpcode(), A, Left->getType(), B, Right->getType());
  }

  Register Value = evaluate(Right), Address = evaluate(Left);
  if (isObject(Left->getType())) {
    Where = E->getExprLoc();
    copy(named(Address, spellBase(Left)), {Value}, Left->getType());
    return Address;
  }
  if (E->isCompoundAssignmentOp())
    Value = wrapped(
        arithmetic(BinaryOperator::getOpForCompoundAssignment(E->getOpcode()),
                   read(Left, Address), Left->getType(), Value,
                   Right->getType()),
        Left->getType());
  write(Left, Address, Value);
  return E->isGLValue() ? Address : Value;
}

Register FunctionBuilder::unaryOperator(const UnaryOperator *E) {
  const Expr *Sub = E->getSubExpr();
  Register Operand = evaluate(Sub);
  if (E->isIncrementDecrementOp()) {
    Register Old = read(Sub, Operand);
    Register New = arithmetic(E->isIncrementOp() ? BO_Add : BO_Sub, Old,
                              Sub->getType(), constant(1), Context.IntTy);
    write(Sub, Operand, New);
    return E->isGLValue() ? Operand : E->isPostfix() ? Old : New;
  }
  switch (E->getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return Operand;
  case UO_LNot:
    return negation(Operand);
  case UO_Minus:
  case UO_Not:
    return arithmetic(BO_Sub, constant(E->getOpcode() == UO_Not ? -1 : 0),
                      E->getType(), Operand, E->getType());
  default:
    return Unknown;
  }
}

} // namespace cudatidy::lower
