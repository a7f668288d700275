// Building and destroying objects.
#include "ir/Limits.h"
#include "lower/FunctionBuilder.h"
#include "lower/Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lower {

Register FunctionBuilder::temporary(QualType Type) {
  Register Address = local(Type);
  if (Type.isDestructedType())
    Temporaries.push_back({Address, Type, Conditions});
  return Address;
}

void FunctionBuilder::initialize(Register Address, const Expr *E,
                                 QualType Type) {
  if (IsReachable && isObject(Type) && !E->containsErrors())
    return initializeObject(Address, E);
  SourceLocation At = Where;
  Register Value = evaluate(E);
  Where = At;
  if (isObject(Type))
    forget(Address, Type);
  else
    store({Address}, Type, Value);
}

void FunctionBuilder::initializeMember(Register Object, const FieldDecl *Member,
                                       const Expr *Value) {
  Register Address = field(Object, Member);
  if (Member->isBitField())
    writeBitField({Address}, Member, evaluate(Value));
  else
    initialize(Address, Value, Member->getType());
}

void FunctionBuilder::initializeList(Register Address, QualType Type,
                                     ArrayRef<Expr *> Parts, const Expr *Filler,
                                     const FieldDecl *UnionField) {
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    QualType Element = Array->getElementType();
    int64_t Step = Types.sizeOf(Element);
    if (Parts.size() > (Element->isPointerType()
                            ? 4 * limits::InitializerElements
                            : limits::InitializerElements) &&
        !Element.isDestructedType())
      return forget(Address, Type);
    if (Filler && isa<ImplicitValueInitExpr>(Filler))
      zero(Address, Type);
    for (auto [Index, Part] : llvm::enumerate(Parts))
      initialize(index(Address, constant(Index), Step), Part, Element);
    if (Filler && !isa<ImplicitValueInitExpr>(Filler) && Step)
      repeat(constant(Parts.size()), constant(Types.sizeOf(Type) / Step),
             [&](Register Index) {
               initialize(index(Address, Index, Step), Filler, Element);
             });
    return;
  }
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || Record->isInvalidDecl())
    return;
  if (Record->isUnion())
    zero(Address, Type);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Parts.empty())
        initialize(
            offset(Address, Module.baseOffset(
                                Class, Base.getType()->getAsCXXRecordDecl())),
            Parts.consume_front(), Base.getType());
  for (const FieldDecl *Member : Record->fields()) {
    if (Parts.empty() || Member->isUnnamedBitField() ||
        (Record->isUnion() && Member != UnionField))
      continue;
    const Expr *Part = Parts.consume_front();
    llvm::SaveAndRestore Own(UnderConstruction,
                             isa_and_nonnull<CXXDefaultInitExpr>(Part)
                                 ? Address
                                 : UnderConstruction);
    if (Part)
      initializeMember(Address, Member, Part);
  }
}

/// A launch's shape is part of the language, so it needs no model.
bool FunctionBuilder::constructDim3(Register Address,
                                    const CXXConstructExpr *E) {
  const CXXRecordDecl *Class = E->getConstructor()->getParent();
  if (E->getNumArgs() != 3 || Class->getName() != "dim3")
    return false;
  for (auto [Axis, Size] : llvm::zip(Class->fields(), E->arguments()))
    initializeMember(Address, Axis, Size);
  return true;
}

void FunctionBuilder::construct(Register Address, const CXXConstructExpr *E) {
  const CXXConstructorDecl *Constructor = E->getConstructor();
  QualType Type = Context.getCanonicalTagType(Constructor->getParent());
  ArrayRef<const Expr *> Arguments(E->getArgs(), E->getNumArgs());
  if (E->isElidable())
    if (const auto *Source = dyn_cast<MaterializeTemporaryExpr>(
            Arguments[0]->IgnoreParenNoopCasts(Context)))
      return initializeObject(Address, Source->getSubExpr());
  if (Constructor->isTrivial()) {
    if (Arguments.empty())
      return;
    ir::Operand From = named(evaluate(Arguments[0]), spellBase(Arguments[0]));
    Where = Arguments[0]->getExprLoc();
    return copy({Address}, From, Type);
  }
  Where = E->getExprLoc();
  if (Types.isLibrary(Constructor) &&
      (constructDim3(Address, E) || constructModel(Address, Type, Arguments)))
    return;

  SmallVector<const Expr *> All(Arguments);
  if (Constructor->getParent()->getNumVBases()) {
    Register IsWhole =
        E->getConstructionKind() == CXXConstructionKind::Delegating
            ? IsWholeObject
            : constant(E->getConstructionKind() ==
                       CXXConstructionKind::Complete);
    All.push_back(standIn(IsWhole, Context.BoolTy, VK_PRValue));
  }
  auto Size = uint32_t(Types.sizeOf(Type));
  emitCall(Constructor,
           {{.Value = Address, .PointeeSize = Size, .Extent = Size}}, All,
           false, false, true);
}

void FunctionBuilder::initializeObject(Register Address, const Expr *E) {
  E = E->IgnoreParens();
  QualType Type = E->getType();
  auto From = [&](const Expr *Inner) { initialize(Address, Inner, Type); };
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    // An empty class may share its byte with a neighbour.
    if (Construct->requiresZeroInitialization() &&
        !Construct->getConstructor()->getParent()->isEmpty())
      zero(Address, Type);
    int64_t Step = Types.sizeOf(Context.getBaseElementType(Type));
    if (!Type->isArrayType())
      construct(Address, Construct);
    else if (Step && !Construct->getConstructor()->isTrivial())
      repeat(constant(0),
             Types.sizeOf(Type) ? constant(Types.sizeOf(Type) / Step)
                                : unknown(),
             [&](Register Index) {
               construct(index(Address, Index, Step), Construct);
             });
  } else if (const auto *Call = dyn_cast<CallExpr>(E); Call && E->isPRValue()) {
    call(Call, Address);
  } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
    if (List->isTransparent() || List->isStringLiteralInit())
      return From(List->getInit(0));
    initializeList(Address, Type, List->inits(), List->getArrayFiller(),
                   List->getInitializedFieldInUnion());
  } else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(E)) {
    initializeList(Address, Type, Parens->getInitExprs(),
                   Parens->getArrayFiller(),
                   Parens->getInitializedFieldInUnion());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    if (!Lambda->isGenericLambda())
      Module.function(Lambda->getCallOperator());
    for (auto [Member, Init] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Init)
        initialize(field(Address, Member), Init, Member->getType());
  } else if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E)) {
    zero(Address, Type);
  } else if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(E)) {
    From(Bind->getSubExpr());
  } else if (const auto *Full = dyn_cast<FullExpr>(E)) {
    From(Full->getSubExpr());
  } else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(E)) {
    From(Argument->getExpr());
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    llvm::SaveAndRestore Own(This,
                             UnderConstruction ? UnderConstruction : This);
    From(Default->getExpr());
  } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E)) {
    From(Literal->getInitializer());
  } else if (const auto *Cast = dyn_cast<CastExpr>(E);
             Cast && E->isPRValue() &&
             isObject(Cast->getSubExpr()->getType())) {
    From(Cast->getSubExpr());
  } else if (const auto *Either = dyn_cast<AbstractConditionalOperator>(E);
             Either && E->isPRValue()) {
    choice(Either, [&](const Expr *Arm) {
      isObject(Arm->getType()) ? From(Arm) : void(evaluate(Arm));
      return Unknown;
    });
  } else if (const auto *Comma = dyn_cast<BinaryOperator>(E);
             Comma && Comma->isCommaOp()) {
    evaluate(Comma->getLHS());
    From(Comma->getRHS());
  } else if (const auto *View = dyn_cast<CXXStdInitializerListExpr>(E)) {
    storeWord(Address, evaluate(View->getSubExpr()));
    const ConstantArrayType *Array =
        Context.getAsConstantArrayType(View->getSubExpr()->getType());
    storeWord(offset(Address, PointerSize),
              Array ? constant(Array->getSExtSize()) : Unknown);
  } else if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(E)) {
    Register Source = evaluate(Loop->getCommonExpr()->getSourceExpr());
    StandIns[Loop->getCommonExpr()] = Source;
    if (Type.isTriviallyCopyableType(Context))
      return copy({Address}, {Source}, Type);
    QualType Element = Loop->getSubExpr()->getType();
    repeat(constant(0), constant(Loop->getArraySize().getSExtValue()),
           [&](Register Index) {
             llvm::SaveAndRestore Inner(ArrayIndex, Index);
             initialize(index(Address, Index, Types.sizeOf(Element)),
                        Loop->getSubExpr(), Element);
           });
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E);
             Inherited && !Types.isLibrary(Inherited->getConstructor())) {
    SmallVector<ir::Operand, 8> Operands = {{Address}};
    for (const ParmVarDecl *P : Current->parameters())
      Operands.push_back({Variables.lookup(P).Value});
    if (IsWholeObject)
      Operands.push_back({constant(0)});
    emitCall(Inherited->getConstructor(), Operands, {}, false, false, true);
  } else if (!isa<StringLiteral>(E) &&
             (E->isGLValue() || isa<BinaryOperator, OpaqueValueExpr>(E))) {
    // C copies a struct with no constructor.
    Register Source = isa<BinaryOperator>(E) ? lowerExpression(E) : evaluate(E);
    Where = E->getExprLoc();
    copy({Address}, named(Source, spellBase(E)), Type);
  } else {
    if (isa<StmtExpr>(E))
      unintelligible(E);
    forget(Address, Type);
  }
}

void FunctionBuilder::destroy(Register Address, QualType Type) {
  if (Type.isNull() || !Types.sizeOf(Type) || !Type.isDestructedType())
    return;
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type))
    return repeat(
        constant(0), constant(Array->getSExtSize()), [&](Register Index) {
          destroy(index(Address, Index, Types.sizeOf(Array->getElementType())),
                  Array->getElementType());
        });
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record)
    return;
  if (Types.isLibrary(Record))
    return destroyLibraryObject(Address, Type);
  const CXXDestructorDecl *Destructor = Module.Make.destructorOf(Record);
  ir::Operand Self{.Value = Address, .PointeeSize = 1};
  if (Destructor && Types.isModel(Record))
    expand(Destructor, Self);
  else if (Destructor)
    perform(Opcode::Call, Self,
            {0, Module.function(Destructor), ir::Discarded});
}

void FunctionBuilder::deleteObject(ir::Operand Pointer, QualType Type,
                                   bool IsArray,
                                   const FunctionDecl *Deallocate) {
  const CXXRecordDecl *Record =
      Types.sizeOf(Type) ? Type->getAsCXXRecordDecl() : nullptr;
  const CXXDestructorDecl *Destructor = Record && Type.isDestructedType()
                                            ? Module.Make.destructorOf(Record)
                                            : nullptr;
  if (Record && !Deallocate)
    Deallocate = Module.Make.ownOperatorDelete(Record);
  bool IsVirtual = Destructor && Destructor->isVirtual() && !IsArray;
  if (Destructor && IsArray)
    callRow("container.may_wait", {});
  else if (IsVirtual)
    when(Pointer.Value, [&] {
      perform(Opcode::CallVirtual, Pointer,
              {0, Module.symbol(Destructor), ir::Discarded});
    });
  else if (Destructor)
    when(Pointer.Value, [&] { destroy(Pointer.Value, Type); });

  if (Deallocate && !Types.isLibrary(Deallocate))
    perform(Opcode::Call, Pointer,
            {0, Module.function(Deallocate), ir::Discarded});
  // Behind a virtual destructor, the dynamic type may have its own operator.
  else if (!IsVirtual)
    perform(Opcode::Call, Pointer,
            {0, Module.string(IsArray ? "_ZdaPv" : "_ZdlPv"), ir::Discarded});
}

Register FunctionBuilder::newExpression(const CXXNewExpr *New) {
  QualType Type = New->getAllocatedType();
  std::optional<const Expr *> Length = New->getArraySize();
  Register Count = Length && *Length ? evaluate(*Length) : constant(1);
  const FunctionDecl *Allocate = New->getOperatorNew();
  Register Address = Unknown;
  if (Allocate && Allocate->isReservedGlobalPlacementOperator()) {
    Address = evaluate(New->getPlacementArg(0));
  } else if (Allocate) {
    SmallVector<const Expr *> Arguments = {
        standIn(bytes(Count, Type), Context.getSizeType(), VK_PRValue)};
    if (New->passAlignment())
      Arguments.push_back(standIn(Unknown, Context.getSizeType(), VK_PRValue));
    llvm::append_range(Arguments, New->placement_arguments());
    Where = New->getExprLoc();
    Address = emitCall(Allocate, {}, Arguments, false, false, false);
  }

  const Expr *Init = New->getInitializer();
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Init);
  Where = New->getExprLoc();
  if (Init && !New->isArray())
    initialize(Address, Init, Type);
  else if (Construct && !Construct->getConstructor()->isTrivial() &&
           !Type->isArrayType())
    repeat(constant(0), Count, [&](Register Index) {
      construct(index(Address, Index, Types.sizeOf(Type)), Construct);
    });
  else if (Init && isa<InitListExpr>(Init) && Types.sizeOf(Init->getType()) &&
           cast<InitListExpr>(Init)->getNumInits())
    initializeObject(Address, Init);
  else if (Init && (!Construct || Construct->requiresZeroInitialization()))
    callRow("container.fill",
            {{Address},
             {Type.isTrivialType(Context) ? constant(0) : Unknown},
             {bytes(Count, Type)}});
  return Address;
}

} // namespace cudatidy::lower
