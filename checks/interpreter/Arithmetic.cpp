#include "interpreter/Arithmetic.h"
#include "ir/Constant.h"

namespace cudatidy::engine {

using ir::Opcode;

static Value bitwise(Machine &M, Opcode Op, Value A, Value B, bool Unsigned,
                     unsigned Depth = 0) {
  Values &V = M.values();
  // Rounding a pointer, or tagging it, leaves it in its block.
  if (Op == Opcode::And || Op == Opcode::Or)
    if (RegionId Id = M.regions().split(A).Region;
        Id && (Op == Opcode::Or || V.bounds(B).Min < 0))
      return V.add(M.region(Id).Address, V.fresh());
  // Flags that are chosen by a test stay tied to it.
  if (Op == Opcode::And || Op == Opcode::Or || Op == Opcode::Xor)
    for (bool Left : {true, false})
      if (const Symbol *S = V.loneSymbol(Left ? A : B);
          S && S->Kind == Symbol::Choice && (Left ? A : B).Constant == 0 &&
          Depth + 1 < limits::SplitDepth) {
        Value Then = bitwise(M, Op, Left ? S->A : A, Left ? B : S->A, Unsigned,
                             Depth + 1);
        return V.select(S->If, Then,
                        bitwise(M, Op, Left ? S->B : A, Left ? B : S->B,
                                Unsigned, Depth + 1));
      }
  return V.apply(Op, A, B, Unsigned);
}

/// Floating-point constants are worked out, and one test made twice agrees.
static Value real(Values &V, const ir::Instruction &I, Value A, Value B,
                  bool Varies) {
  auto Op = ir::RealOperation(I.Number);
  if (A.isConstant() && B.isConstant())
    if (std::optional<int64_t> N =
            ir::fold(Op, A.Constant, B.Constant, I.has(ir::Single)))
      return Value::of(*N);
  // As elsewhere, a count that is not known is taken to be in range.
  if (Op == ir::RealOperation::QuotientUp)
    return V.apply(Opcode::Div, V.add(A, B).plus(-1), B);
  if (Op == ir::RealOperation::QuotientDown)
    return V.apply(Opcode::Div, A, B);
  if (!ir::isTest(Op) && Op != ir::RealOperation::ToInteger)
    return {};
  if (!A.isTracked() || !B.isTracked())
    return V.unfollowed(Varies);
  // The factors keep the operands and the operation apart in the key.
  Value Result =
      V.derived(V.add(V.scale(A, 1 << 24), V.scale(B, 17)).plus(I.Number));
  V.loneSymbol(Result)->IsUnfollowed = true;
  return Result;
}

static Value truncated(Value X, int64_t Bits, bool Unsigned) {
  if (!X.isConstant())
    return X;
  int64_t Was =
      std::exchange(X.Constant, ir::truncate(X.Constant, Bits, Unsigned));
  X.HasWrapped |= Bits == ir::IndexWidth && Was > 0 && Was != X.Constant;
  return X;
}

/// The result of I, in the width that it has.
static Value inWidth(const ir::Instruction &I, Value Result, Value A, Value B) {
  Result.HasWrapped = Result.isConstant() && (A.HasWrapped || B.HasWrapped);
  return I.Number == ir::IndexWidth ? truncated(Result, I.Number, false)
                                    : Result;
}

/// What is computed from a pointer that is not set is not set either. On the
/// host, an offset from null may be a way to work out a layout.
static bool staysUnset(Machine &M, Value Base) {
  return Base.isUndefined() || (M.isOnDevice() && Base.is(0));
}

Value compute(Machine &M, Frame &F) {
  const ir::Instruction &I = *F.Current;
  Values &V = M.values();
  switch (I.Op) {
  case Opcode::Const:
    return {I.Number, Value::NoTerms, I.has(ir::Bytes)};
  case Opcode::OnDevice:
    return Value::of(M.isOnDevice());
  case Opcode::Cast: {
    // A symbolic value is taken to fit.
    Value X = M.resolve(F.operand(0));
    if (I.Number == ir::IndexWidth && !X.isConstant() && !M.isOnDevice())
      M.tell(
          &Listener::onNarrowing,
          {F.site(), X, I.has(ir::Unsigned) ? UINT32_MAX : int64_t(INT32_MAX)});
    return truncated(X, I.Number, I.has(ir::Unsigned));
  }
  case Opcode::Real:
    return real(V, I, M.resolve(F.operand(0)),
                M.resolve(F.operand(I.OperandCount - 1)), M.isOnDevice());
  case Opcode::Not:
    if (F.Compared && F.Compared == F.operands()[0].Value) {
      F.Compared = I.Result;
      F.Slack = V.scale(F.Slack, -1).plus(1);
    }
    return V.fromCondition(V.equal(F.operand(0), Value::of(0)));
  case Opcode::Select: {
    Condition If = V.isTrue(F.operand(0));
    if (std::optional<bool> Known = M.decide(If))
      return F.operand(*Known ? 1 : 2);
    return V.select(If, F.operand(1), F.operand(2), M.state().Path);
  }
  case Opcode::Field:
    if (F.operand(0).isUndefined())
      return F.operand(0);
    M.regions().follow(F.operand(0));
    return F.operand(0).plus(I.Number);
  case Opcode::Index:
    if (staysUnset(M, F.operand(0)))
      return F.operand(0);
    M.regions().follow(F.operand(0));
    return F.operand(0).isTracked()
               ? V.add(F.operand(0), V.scale(F.operand(1), I.Number))
               : Value();

  case Opcode::Label:
  case Opcode::Loop:
  case Opcode::Repeat:
    return {};
  default:
    break;
  }

  Value A = M.resolve(F.operand(0)), B = M.resolve(F.operand(1));
  // A size that is computed from a number which was never set is not set
  // either.
  if (I.Op == Opcode::Mul && !M.isOnDevice() &&
      (A.isUndefined() || B.isUndefined()))
    return Value::undefined();
  switch (I.Op) {
  case Opcode::Add:
    return inWidth(I, V.add(A, B), A, B);
  case Opcode::Sub:
    return V.subtract(A, B);
  case Opcode::Mul:
    return inWidth(I, V.multiply(A, B), A, B);
  case Opcode::Equal: {
    // For `a != b`, which negates this, the slack is the distance.
    Value Distance = V.subtract(B, A);
    F.Compared = I.Result;
    F.Slack = V.scale(Distance, V.bounds(Distance).Max < 0 ? 1 : -1).plus(1);
    return V.fromCondition(V.equal(A, B));
  }
  case Opcode::Less:
    F.Compared = I.Result;
    F.Slack = V.subtract(B, A);
    if (I.has(ir::Unsigned) && A.isConstant() && B.isConstant())
      return Value::of(uint64_t(A.Constant) < uint64_t(B.Constant));
    // A constant such as SIZE_MAX is not the small number that it looks like.
    if (I.has(ir::Unsigned) && (V.bounds(A).Max < 0 || V.bounds(B).Max < 0))
      return V.fromCondition(V.isTrue(V.apply(Opcode::Less, A, B)));
    return V.fromCondition(V.less(A, B));
  default:
    return bitwise(M, I.Op, A, B, I.has(ir::Unsigned));
  }
}

} // namespace cudatidy::engine
