// Names, members, literals and conversions.
#include "ir/Limits.h"
#include "lower/FunctionBuilder.h"
#include "lower/Spelling.h"
#include "models/DeviceProperties.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudatidy::lower {

Expr *FunctionBuilder::standIn(Register R, QualType Type, ExprValueKind Kind) {
  auto *E = new (Context) OpaqueValueExpr(Where, Type, Kind);
  StandIns[E] = R;
  return E;
}

/// Code with an error in it may do anything to the variables that it names.
Register FunctionBuilder::unintelligible(const Expr *E) {
  SmallVector<ir::Operand> Named = {{This}};
  for (SmallVector<const Stmt *> Open = {E}; !Open.empty();)
    if (const Stmt *S = Open.pop_back_val()) {
      if (const auto *Ref = dyn_cast<DeclRefExpr>(S);
          Ref && isa<VarDecl>(Ref->getDecl()))
        Named.push_back({variable(Ref->getDecl())});
      llvm::append_range(Open, S->children());
    }
  return produce(Opcode::Call, Named,
                 {0, Module.string(ir::Unintelligible), ir::Discarded});
}

static bool countsBytes(const Stmt *S, unsigned Depth = 0) {
  constexpr unsigned Deepest = 12;
  if (!S || Depth > Deepest)
    return false;
  if (isa<UnaryExprOrTypeTraitExpr, CallExpr>(S))
    return true;
  if (const auto *Binary = dyn_cast<BinaryOperator>(S)) {
    if (Binary->getOpcode() == BO_Div &&
        countsBytes(Binary->getRHS(), Depth + 1))
      return false;
    for (const Expr *Factor : {Binary->getLHS(), Binary->getRHS()})
      if (const auto *Number =
              dyn_cast<IntegerLiteral>(Factor->IgnoreParenImpCasts());
          Number && Binary->getOpcode() == BO_Mul &&
          (Number->getValue().isOne() ||
           ir::couldBeElementSize(Number->getValue().getLimitedValue())))
        return true;
  }
  if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
    if (const auto *V = dyn_cast<VarDecl>(Ref->getDecl()))
      return countsBytes(V->getAnyInitializer(), Depth + 1);
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return countsBytes(Child, Depth + 1);
  });
}

std::optional<Register> FunctionBuilder::folded(const Expr *E) {
  if (llvm::APFloat Number(0.0); E->getType()->isRealFloatingType() &&
                                 !E->isValueDependent() &&
                                 E->EvaluateAsFloat(Number, Context))
    return realConstant(Number);
  Expr::EvalResult Result;
  if (!E->getType()->isIntegralOrEnumerationType() || E->isValueDependent() ||
      !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return constant(Result.Val.getInt().extOrTrunc(64).getSExtValue(),
                  countsBytes(E) ? ir::Bytes : 0);
}

Register FunctionBuilder::field(Register Base, const FieldDecl *Field) {
  if (Field->isInvalidDecl() || Field->getParent()->isInvalidDecl())
    return Unknown;
  int64_t Offset = Context.getFieldOffset(Field) / Context.getCharWidth();
  ir::StringId Key = Module.memberKey(Field);
  bool IsPacked = Field->hasAttr<PackedAttr>() ||
                  Field->getParent()->hasAttr<PackedAttr>() ||
                  Field->getParent()->hasAttr<MaxFieldAlignmentAttr>();
  return produce(Opcode::Field, {{Base}},
                 {Offset, Key, uint16_t(IsPacked ? ir::Packed : 0)});
}

/// The address of a variable, or its value if that is all it has.
/// For threadIdx and its kin, the number of the Grid instruction that reads x.
static std::optional<int64_t> firstAxisOf(const ValueDecl *D) {
  static constexpr StringRef Names[] = {"threadIdx", "blockIdx", "blockDim",
                                        "gridDim"};
  const auto *V = dyn_cast<VarDecl>(D);
  if (V && V->getIdentifier() && V->isExternC())
    if (const auto *Found = llvm::find(Names, V->getName());
        Found != std::end(Names))
      return 3 * (Found - std::begin(Names));
  return std::nullopt;
}

Register FunctionBuilder::variable(const ValueDecl *D) {
  if (const FieldDecl *Captured = Captures.lookup(D)) {
    Register Address = field(Closure, Captured);
    return Captured->getType()->isReferenceType() ? loadWord(Address) : Address;
  }
  if (auto It = Variables.find(D); It != Variables.end())
    return It->second.Value;
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return produce(Opcode::Function, {}, {0, Module.function(F)});
  if (const auto *Part = dyn_cast<BindingDecl>(D))
    return Part->getBinding() ? evaluate(Part->getBinding()) : Unknown;
  if (std::optional<int64_t> First = firstAxisOf(D)) {
    Register Copy = local(D->getType());
    for (int64_t Axis = 0; Axis < 3; ++Axis)
      store({offset(Copy, 4 * Axis)}, Context.UnsignedIntTy,
            produce(Opcode::Grid, {}, {*First + Axis}));
    return Copy;
  }
  const auto *V = dyn_cast<VarDecl>(D);
  // A library's constant that is passed by reference, such as torch::kCUDA.
  if (V && V->isConstexpr() && Types.isLibrary(V) && V->getInit() &&
      !V->getType()->isReferenceType())
    if (std::optional<Register> Known = folded(V->getInit())) {
      Register Copy = local(V->getType());
      store({Copy}, V->getType(), *Known);
      return Copy;
    }
  if (!V || !livesOutsideFrame(V) || V->isInvalidDecl() || Types.isLibrary(V))
    return Unknown;
  Register Address = produce(Opcode::Global, {}, {0, Module.global(V)});
  return V->getType()->isReferenceType() ? loadWord(Address) : Address;
}

Register FunctionBuilder::read(const Expr *LValue, Register Address) {
  Where = LValue->getExprLoc();
  ir::Operand From = named(Address, spellBase(LValue));
  return LValue->refersToBitField()
             ? readBitField(From, LValue->getSourceBitField())
             : load(From, LValue->getType());
}

void FunctionBuilder::write(const Expr *LValue, Register Address,
                            Register Value) {
  Where = LValue->getExprLoc();
  ir::Operand To = named(Address, spellBase(LValue));
  if (LValue->refersToBitField())
    writeBitField(To, LValue->getSourceBitField(), Value);
  else
    store(To, LValue->getType(), Value);
}

Register FunctionBuilder::alongBases(const CastExpr *Cast, Register Address) {
  bool Downwards = Cast->getCastKind() == CK_BaseToDerived;
  QualType From = (Downwards ? Cast : Cast->getSubExpr())->getType();
  const CXXRecordDecl *Class = From->isPointerType()
                                   ? From->getPointeeCXXRecordDecl()
                                   : From->getAsCXXRecordDecl();
  if (!Class || Class->isInvalidDecl())
    return Address;
  for (const CXXBaseSpecifier *Step : Cast->path()) {
    // A modelled class is one thing, whatever bases the library gives it.
    if (Types.isLibrary(Class) &&
        !Module.Models.modelOf(Context.getCanonicalTagType(Class)).isNull())
      break;
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    const Expr *Object = Cast->getSubExpr()->IgnoreParenImpCasts();
    const auto *Ref = dyn_cast<DeclRefExpr>(Object);
    // The compiler knows the layout of a variable, and looks in no table.
    bool IsWhole =
        Ref && Ref->getDecl()->getType()->getAsCXXRecordDecl() == Class;
    if (Step->isVirtual() && !IsWhole && !Class->isEffectivelyFinal()) {
      Where = Cast->getExprLoc();
      Address = produce(Opcode::VirtualBase, named(Address, spell(Object)),
                        {0, Module.classSymbol(Base)});
    } else {
      Address = offset(Address,
                       (Downwards ? -1 : 1) * Module.baseOffset(Class, Base));
    }
    Class = Base;
  }
  return Address;
}

/// The number in cudaDeviceAttr of the property that E reads, or 0.
static int64_t attributeOf(const Expr *E) {
  uint64_t Index = 0;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    const auto *Number = dyn_cast<IntegerLiteral>(Element->getIdx());
    if (!Number)
      return 0;
    Index = Number->getValue().getLimitedValue();
    E = Element->getBase()->IgnoreParenImpCasts();
  }
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (Field && Field->getParent()->getName() == "cudaDeviceProp")
    for (const models::DeviceProperty &P : models::DeviceProperties)
      if (P.Member == Field->getName() && Index-- == 0)
        return P.Attribute;
  return 0;
}

Register FunctionBuilder::conversion(const CastExpr *Cast) {
  const Expr *From = Cast->getSubExpr();
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue: {
    const Expr *Bare = From->IgnoreParens();
    if (const auto *Ref = dyn_cast<DeclRefExpr>(Bare)) {
      if (auto It = Variables.find(Ref->getDecl());
          It != Variables.end() && It->second.IsValue)
        return It->second.Value;
    }
    if (const auto *Member = dyn_cast<MemberExpr>(Bare))
      if (const auto *Whole = dyn_cast<DeclRefExpr>(Member->getBase()))
        if (std::optional<int64_t> First = firstAxisOf(Whole->getDecl()))
          return produce(
              Opcode::Grid, {},
              {*First + (Member->getMemberDecl()->getName()[0] - 'x')});
    if (isa<DeclRefExpr, MemberExpr>(Bare) &&
        Bare->getType().isConstQualified())
      if (std::optional<Register> Known = folded(Cast))
        return *Known;
    if (int64_t Attribute = attributeOf(Bare))
      return callRow("device.attribute", {{constant(Attribute)}});
    // Reading in each arm keeps the name and the place of what is read.
    if (const auto *Either = dyn_cast<ConditionalOperator>(Bare))
      return choice(Either, [&](const Expr *Arm) {
        std::optional<Register> Known =
            isa<DeclRefExpr>(Arm->IgnoreParens()) ? folded(Arm) : std::nullopt;
        return Known              ? *Known
               : Arm->isGLValue() ? read(Arm, evaluate(Arm))
                                  : evaluate(Arm);
      });
    return read(From, evaluate(From));
  }
  case CK_NullToPointer:
    if (From->HasSideEffects(Context))
      evaluate(From);
    return constant(0);
  case CK_IntegralCast:
    if (isa<IntegerLiteral>(From))
      if (std::optional<Register> Known = folded(Cast))
        return *Known;
    // A wider type holds the same number, but for a negative one made unsigned.
    if (Types.sizeOf(Cast->getType()) > Types.sizeOf(From->getType()) &&
        (Types.sizeOf(Cast->getType()) == 8 ||
         Cast->getType()->isSignedIntegerOrEnumerationType()))
      return evaluate(From);
    {
      Register Wide = evaluate(From);
      llvm::SaveAndRestore Place(
          Where, Out.runsOnDevice() ? Where : Cast->getExprLoc());
      return wrapped(Wide, Cast->getType());
    }
  case CK_FloatingToIntegral:
    if (std::optional<Register> Whole = roundedQuotient(From))
      return wrapped(*Whole, Cast->getType());
    [[fallthrough]];
  case CK_FloatingCast:
  case CK_FloatingToBoolean:
  case CK_IntegralToFloating:
    return realConversion(evaluate(From), From->getType(), Cast->getType());
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return negation(negation(evaluate(From)));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return alongBases(Cast, evaluate(From));
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_IntegralToPointer:
  case CK_PointerToIntegral:
  case CK_UserDefinedConversion:
  case CK_ConstructorConversion:
  case CK_AddressSpaceConversion:
  case CK_ToVoid:
    return evaluate(From);
  default: {
    Register Value = evaluate(From);
    if (Cast->getCastKind() == CK_Dynamic)
      forget(Value);
    return Cast->isPRValue() && isData(Cast->getType()) ? Unknown : unknown();
  }
  }
}

Register FunctionBuilder::evaluate(const Expr *E) {
  if (!IsReachable)
    return Unknown;
  if (E->containsErrors() || E->isInstantiationDependent() ||
      Depth > limits::ExpressionDepth)
    return unintelligible(E);
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (const auto *Bound = dyn_cast<OpaqueValueExpr>(E)) {
    auto It = StandIns.find(Bound);
    return It != StandIns.end()     ? It->second
           : Bound->getSourceExpr() ? evaluate(Bound->getSourceExpr())
                                    : Unknown;
  }
  if (!E->isPRValue() || !isObject(E->getType()))
    return lowerExpression(E);
  Where = E->getExprLoc();
  Register Address = temporary(E->getType());
  initializeObject(Address, E);
  return Address;
}

Register FunctionBuilder::lowerExpression(const Expr *E) {
  if (const Expr *Inner = E->IgnoreParens(); Inner != E)
    return evaluate(Inner);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return conversion(Cast);
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E);
      Ref && !isa<EnumConstantDecl>(Ref->getDecl())) {
    Where = E->getExprLoc();
    return variable(Ref->getDecl());
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && !isa<EnumConstantDecl>(Member->getMemberDecl())) {
    Register Base = evaluate(Member->getBase());
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field)
      return variable(Member->getMemberDecl());
    Where = E->getExprLoc();
    Register Address = field(Base, Field);
    return Field->getType()->isReferenceType()
               ? load(named(Address, spellBase(E)), Field->getType())
               : Address;
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    Register Base = evaluate(Subscript->getBase()),
             Index = evaluate(Subscript->getIdx());
    int64_t Step = Types.sizeOf(E->getType());
    return index(Base, Step ? Index : unknown(), std::max<int64_t>(Step, 1));
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return binaryOperator(Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return unaryOperator(Unary);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(Call, Unknown);
  if (const auto *Either = dyn_cast<AbstractConditionalOperator>(E))
    return choice(Either, [&](const Expr *Arm) { return evaluate(Arm); });
  if (isa<CXXThisExpr>(E))
    return This;
  if (isa<ArrayInitIndexExpr>(E))
    return ArrayIndex;
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, CXXScalarValueInitExpr,
          ImplicitValueInitExpr>(E))
    return constant(0);
  if (isa<StringLiteral, PredefinedExpr>(E)) {
    Where = E->getExprLoc();
    const auto *Text = dyn_cast<StringLiteral>(E);
    return produce(Opcode::Literal, {},
                   {Text && Text->getLength()
                        ? int64_t(llvm::xxh3_64bits(Text->getBytes()) >> 24)
                        : 0});
  }

  if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(E)) {
    Where = E->getExprLoc();
    Register Address = local(E->getType());
    initialize(Address, Made->getSubExpr(), E->getType());
    if (E->getType().isDestructedType())
      (Made->getExtendingDecl() ? Cleanups : Temporaries)
          .push_back({Address, E->getType(), Conditions});
    return Address;
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E);
      Literal && E->isGLValue()) {
    Register Address = local(E->getType());
    initialize(Address, Literal->getInitializer(), E->getType());
    return Address;
  }
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return newExpression(New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    ir::Operand Pointer = argument(Delete->getArgument(), true);
    Where = E->getExprLoc();
    deleteObject(Pointer, Delete->getDestroyedType(), Delete->isArrayForm(),
                 Delete->getOperatorDelete());
    return Unknown;
  }
  if (isa<CXXThrowExpr>(E)) {
    perform(Opcode::Stop, {}, {});
    return Unknown;
  }
  if (const auto *Block = dyn_cast<StmtExpr>(E)) {
    Register Last = Unknown;
    scoped(Block, [&] {
      for (const Stmt *S : Block->getSubStmt()->body())
        if (S == Block->getSubStmt()->body_back() && isa<Expr>(S))
          Last = test(cast<Expr>(S));
        else
          statement(S);
    });
    return Last;
  }

  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getNumInits() <= 1)
    return List->getNumInits() ? evaluate(List->getInit(0)) : constant(0);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return evaluate(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    llvm::SaveAndRestore Own(This,
                             UnderConstruction ? UnderConstruction : This);
    return evaluate(Default->getExpr());
  }
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return evaluate(Rewritten->getSemanticForm());
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(E))
    return Property->getResultExpr() ? evaluate(Property->getResultExpr())
                                     : Unknown;
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return evaluate(Substituted->getReplacement());
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    return evaluate(Full->getSubExpr());
  if (E->isPRValue())
    if (std::optional<Register> Known = folded(E))
      return *Known;
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return evaluate(Full->getSubExpr());
  if (isa<AtomicExpr>(E))
    return unintelligible(E);
  return isData(E->getType()) ? Unknown : unknown();
}

} // namespace cudatidy::lower
