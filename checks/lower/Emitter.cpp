#include "lower/Emitter.h"

using namespace clang;

namespace cudatidy::lower {

void Emitter::append(Opcode Op, ArrayRef<ir::Operand> Operands, Details D) {
  ir::Instruction I{Op,
                    D.Flags,
                    0,
                    D.Name,
                    D.Number,
                    uint32_t(Out.Operands.size()),
                    uint32_t(Operands.size())};
  // A conversion to a stated width may be reported as wrapping, and in device
  // code so may arithmetic.
  bool MayWrap =
      D.Number == ir::IndexWidth &&
      (Op == Opcode::Cast ||
       (Out.runsOnDevice() &&
        llvm::is_contained({Opcode::Add, Opcode::Mul, Opcode::Shl}, Op)));
  if (ir::isPlaced(Op) || MayWrap) {
    I.Where = Module.position(Where);
    I.Statement = CurrentStatement;
  }
  llvm::append_range(Out.Operands, Operands);
  Out.Body.push_back(I);
}

void Emitter::perform(Opcode Op, ArrayRef<ir::Operand> Operands, Details D) {
  if (Op == Opcode::Label)
    IsReachable |= JumpedTo.contains(D.Number);
  else if (!IsReachable && Op != Opcode::Loop && Op != Opcode::Repeat)
    return;
  else if (IsReachable && ir::leadsToLabel(Op))
    JumpedTo.insert(D.Number);
  append(Op, Operands, D);
  if (!ir::fallsThrough(Op))
    IsReachable = false;
}

std::optional<ir::Constant> Emitter::constantIn(Register R) const {
  auto It = Constants.find(R);
  return It == Constants.end() ? std::nullopt : std::optional(It->second);
}

std::optional<Register>
Emitter::simplified(Opcode Op, ArrayRef<ir::Operand> Operands, Details D) {
  std::optional<ir::Constant> A =
      Operands.empty() ? std::nullopt : constantIn(Operands[0].Value);
  if (!A)
    return std::nullopt;
  if (Op == Opcode::Select)
    return Operands[A->Number ? 1 : 2].Value;
  if (Op == Opcode::Not)
    return constant(!A->Number);
  if (Op == Opcode::Real) {
    std::optional<ir::Constant> B = constantIn(Operands.back().Value);
    std::optional<int64_t> N =
        B ? ir::fold(ir::RealOperation(D.Number), A->Number, B->Number,
                     D.Flags & ir::Single)
          : std::nullopt;
    return N ? std::optional(constant(*N)) : std::nullopt;
  }
  if (!ir::isPure(Op))
    return std::nullopt;
  bool IsUnsigned = D.Flags & ir::Unsigned;
  if (Op == Opcode::Cast)
    A->Number = ir::truncate(A->Number, D.Number, IsUnsigned);
  else if (std::optional<ir::Constant> B = constantIn(Operands.back().Value))
    A = ir::fold(Op, *A, *B, IsUnsigned);
  else
    return std::nullopt;
  // The engine notes that a result has wrapped, which a constant cannot say.
  if (!A || (Op != Opcode::Cast && D.Number == ir::IndexWidth &&
             !llvm::isInt<ir::IndexWidth>(A->Number)))
    return std::nullopt;
  return constant(A->Number, A->CountsBytes ? ir::Bytes : 0);
}

Register Emitter::produce(Opcode Op, ArrayRef<ir::Operand> Operands,
                          Details D) {
  if (!IsReachable)
    append(Opcode::Unknown, {}, {});
  else if (std::optional<Register> Simpler = simplified(Op, Operands, D))
    return *Simpler;
  else
    append(Op, Operands, D);
  ir::Instruction &Made = Out.Body.back();
  Made.Result = Out.RegisterCount++;
  if (Made.Op == Opcode::Const)
    Constants[Made.Result] = {Made.Number, Made.has(ir::Bytes)};
  return Made.Result;
}

void Emitter::unless(Register Condition, int64_t Label) {
  std::optional<ir::Constant> Known = constantIn(Condition);
  if (!Known)
    perform(Opcode::Unless, {{Condition}}, {Label});
  else if (!Known->Number)
    jump(Label);
}

static ir::Scalar scalarOf(QualType Type) {
  if (Type->isPointerType() || Type->isReferenceType())
    return ir::Scalar::Pointer;
  if (Type->isRealFloatingType())
    return ir::Scalar::Real;
  return Type->isBooleanType() ? ir::Scalar::Boolean : ir::Scalar::Integer;
}

Register Emitter::parameter(StringRef Name, QualType Type) {
  Out.Parameters.push_back({Module.string(Name), uint32_t(Types.sizeOf(Type)),
                            isObject(Type), scalarOf(Type)});
  return Out.RegisterCount++;
}

bool Emitter::isData(QualType Type) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  if (const RecordDecl *Record = Element->getAsRecordDecl()) {
    // float4, complex numbers, and the like.
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    if (!Record->isCompleteDefinition() || Record->field_empty() ||
        (Class && (Class->getNumBases() || Class->isDynamicClass())))
      return false;
    return llvm::all_of(Record->fields(), [](const FieldDecl *F) {
      return F->getType()->getBaseElementTypeUnsafe()->isRealFloatingType();
    });
  }
  return !Element->isIntegralOrEnumerationType() &&
         !Element->isAnyPointerType() && !Element->isReferenceType() &&
         !Element->isNullPtrType();
}

Register Emitter::load(ir::Operand Address, QualType Type) {
  int64_t Size = Types.sizeOf(Type);
  uint16_t Volatile = Type.isVolatileQualified() ? ir::Polled : 0;
  if (Size && !isData(Type)) {
    uint16_t Kind = scalarOf(Type) == ir::Scalar::Pointer        ? ir::Address
                    : Type->isUnsignedIntegerOrEnumerationType() ? ir::Unsigned
                                                                 : 0;
    return produce(Opcode::Load, Address, {Size, 0, uint16_t(Volatile | Kind)});
  }
  if (Type->isRealFloatingType() && Out.runsOnDevice())
    return produce(Opcode::Load, Address,
                   {Size, 0, uint16_t(ir::Data | Volatile)});
  perform(Opcode::Load, Address, {Size, 0, uint16_t(ir::Data | Volatile)});
  return Unknown;
}

void Emitter::store(ir::Operand Address, QualType Type, Register Value) {
  int64_t Size = Types.sizeOf(Type);
  uint16_t Flags = (!Size || isData(Type) ? ir::Data : 0) |
                   (Type.isVolatileQualified() ? ir::Polled : 0);
  // Only the checks of kernels follow floats through memory.
  if ((Flags & ir::Data) && !Out.runsOnDevice())
    Value = Unknown;
  perform(Opcode::Store, {Address, {Value}}, {Size, 0, Flags});
}

void Emitter::copy(ir::Operand To, ir::Operand From, QualType Type) {
  // An empty class has no bytes of its own, and may share them with a
  // neighbour.
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
      Class && Class->hasDefinition() && Class->isEmpty())
    return;
  int64_t Size = Types.sizeOf(Type);
  if (!Size || !IsReachable)
    return;
  perform(Opcode::Copy, {To, From},
          {Size, 0, uint16_t(isData(Type) ? ir::Data : 0)});
  if (Out.runsOnDevice())
    Out.Body.back().Alignment = Context.getTypeAlignInChars(Type).getQuantity();
}

void Emitter::forget(Register Address, QualType Type) {
  perform(Opcode::Forget,
          ir::Operand{.Value = Address,
                      .PointeeSize = 1,
                      .Extent = uint32_t(Types.sizeOf(Type))},
          {});
}

Register Emitter::callRow(StringRef Name, ArrayRef<ir::Operand> Operands) {
  return produce(Opcode::Call, Operands,
                 {0, Module.string(Name),
                  uint16_t(ir::Library | ir::Inert | streamMode())});
}

void Emitter::when(Register Condition, llvm::function_ref<void()> Then) {
  int64_t Skip = newLabel();
  unless(Condition, Skip);
  Then();
  place(Skip);
}

void Emitter::repeat(Register From, Register To,
                     llvm::function_ref<void(Register)> Body) {
  Register Counter = local(Context.getSizeType());
  storeWord(Counter, From);
  int64_t Exit = newLabel();
  perform(Opcode::Loop, {}, {Exit});
  Register Current = loadWord(Counter);
  perform(Opcode::While, {{binary(Opcode::Less, Current, To)}}, {Exit});
  Body(Current);
  storeWord(Counter, binary(Opcode::Add, Current, constant(1)));
  perform(Opcode::Repeat, {}, {});
  place(Exit);
}

} // namespace cudatidy::lower
