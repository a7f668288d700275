// Floating-point values. Constants are followed, since they decide branches and
// launch shapes, and so is what each value is made from.
#include "lower/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lower {

using ir::RealOperation;

Register FunctionBuilder::real(RealOperation Op, ArrayRef<ir::Operand> Operands,
                               QualType Type) {
  bool IsSingle = Types.sizeOf(Type) <= int64_t(sizeof(float));
  return produce(Opcode::Real, Operands,
                 {int64_t(Op), 0, uint16_t(IsSingle ? ir::Single : 0)});
}

Register FunctionBuilder::realConstant(llvm::APFloat Number) {
  bool IsRounded = false;
  Number.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &IsRounded);
  return constant(ir::bitsOf(Number.convertToDouble()));
}

Register FunctionBuilder::realConversion(Register Value, QualType From,
                                         QualType To) {
  if (!To->isRealFloatingType() && To->isBooleanType())
    return negation(real(RealOperation::Equal, {{Value}, {constant(0)}}, From));
  if (!To->isRealFloatingType())
    return wrapped(real(RealOperation::ToInteger, {{Value}}, From), To);
  if (!From->isRealFloatingType())
    return real(RealOperation::FromInteger, {{Value}}, To);
  return Types.sizeOf(To) < Types.sizeOf(From)
             ? real(RealOperation::Convert, {{Value}}, To)
             : Value;
}

static const Expr *withoutRealCasts(const Expr *E) {
  const auto *Cast = dyn_cast<CastExpr>(E = E->IgnoreParens());
  return Cast && llvm::is_contained(
                     {CK_NoOp, CK_FloatingCast, CK_IntegralToFloating},
                     Cast->getCastKind())
             ? withoutRealCasts(Cast->getSubExpr())
             : E;
}

/// `ceil(n / 256.0)` is how many programs count their blocks.
std::optional<Register> FunctionBuilder::roundedQuotient(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(withoutRealCasts(E));
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || Out.runsOnDevice() || !Callee->getIdentifier() ||
      Call->getNumArgs() != 1 || !Types.isLibrary(Callee))
    return std::nullopt;
  bool IsUp = llvm::is_contained({"ceil", "ceilf"}, Callee->getName());
  if (!IsUp && !llvm::is_contained({"floor", "floorf"}, Callee->getName()))
    return std::nullopt;
  const Expr *Inner = withoutRealCasts(Call->getArg(0));
  if (Inner->getType()->isIntegerType())
    return evaluate(Inner);

  const auto *Quotient = dyn_cast<BinaryOperator>(Inner);
  if (!Quotient || Quotient->getOpcode() != BO_Div)
    return std::nullopt;
  const Expr *Count = withoutRealCasts(Quotient->getLHS()),
             *Divisor = withoutRealCasts(Quotient->getRHS());
  const auto *Literal = dyn_cast<FloatingLiteral>(Divisor);
  llvm::APSInt Whole(/*BitWidth=*/32);
  bool IsExact = false;
  if (Literal)
    Literal->getValue().convertToInteger(Whole, llvm::APFloat::rmTowardZero,
                                         &IsExact);
  if (!Count->getType()->isIntegerType() ||
      (!IsExact && !Divisor->getType()->isIntegerType()))
    return std::nullopt;
  Register A = evaluate(Count),
           B = IsExact ? constant(Whole.getExtValue()) : evaluate(Divisor);
  return real(IsUp ? RealOperation::QuotientUp : RealOperation::QuotientDown,
              {{A}, {B}}, E->getType());
}

Register FunctionBuilder::realArithmetic(BinaryOperatorKind Kind, Register A,
                                         QualType TypeA, Register B,
                                         QualType TypeB) {
  // Only in a compound assignment or an increment do the types differ.
  QualType Common = TypeB->isRealFloatingType() ? TypeB : TypeA;
  A = realConversion(A, TypeA, Common);
  B = realConversion(B, TypeB, Common);
  auto Compute = [&](RealOperation Op) {
    return realConversion(real(Op, {{A}, {B}}, Common), Common, TypeA);
  };
  auto Test = [&](RealOperation Op, Register Left, Register Right) {
    return real(Op, {{Left}, {Right}}, Common);
  };
  switch (Kind) {
  case BO_Add:
    return Compute(RealOperation::Add);
  case BO_Sub:
    return Compute(RealOperation::Sub);
  case BO_Mul:
    return Compute(RealOperation::Mul);
  case BO_Div:
    return Compute(RealOperation::Div);
  case BO_EQ:
    return Test(RealOperation::Equal, A, B);
  case BO_NE:
    return negation(Test(RealOperation::Equal, A, B));
  case BO_LT:
    return Test(RealOperation::Less, A, B);
  case BO_GT:
    return Test(RealOperation::Less, B, A);
  case BO_LE:
    return negation(Test(RealOperation::Less, B, A));
  case BO_GE:
    return negation(Test(RealOperation::Less, A, B));
  default:
    return unknown();
  }
}

} // namespace cudatidy::lower
