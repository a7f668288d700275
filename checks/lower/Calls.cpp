// Calls and launches.
#include "lower/FunctionBuilder.h"
#include "lower/Spelling.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cudatidy::lower {

ir::Operand FunctionBuilder::argument(const Expr *E, bool WithText) {
  ir::Operand O{evaluate(E)};
  QualType Type = E->getType();
  const Expr *Bare = E->IgnoreParenCasts();
  auto SizeOf = [&](QualType T) {
    return uint32_t(std::min<int64_t>(Types.sizeOf(T), UINT32_MAX));
  };
  if (E->isGLValue() || isObject(Type)) {
    O.Extent = SizeOf(Type);
    O.PointeeSize = std::max(O.Extent, 1U);
    O.ReadOnly = Type.isConstQualified() || E->isPRValue();
  } else if (Type->isPointerType() &&
             !isa<CXXNullPtrLiteralExpr, GNUNullExpr, IntegerLiteral>(Bare)) {
    QualType Under =
        Bare->getType()->isPointerType() || Bare->getType()->isArrayType()
            ? Bare->getType()
            : Type;
    O.PointeeSize = std::max(
        SizeOf(QualType(Under->getPointeeOrArrayElementType(), 0)), 1U);
    O.ReadOnly = Type->getPointeeType().isConstQualified();
    // The address of a variable or a member gives no right to what lies beyond
    // it.
    const auto *AddressOf = dyn_cast<UnaryOperator>(Bare);
    if (Bare->getType()->isArrayType())
      O.Extent = SizeOf(Bare->getType());
    else if (AddressOf && AddressOf->getOpcode() == UO_AddrOf &&
             isa<DeclRefExpr, MemberExpr>(
                 AddressOf->getSubExpr()->IgnoreParens()))
      O.Extent = SizeOf(AddressOf->getSubExpr()->getType());
  }

  bool IsStream = isStream(Bare);
  if (WithText || IsStream)
    O.Text = Module.string(spell(E));
  if (IsStream && Current && !Names)
    O.ValidUntil = Module.Streams.validUntil(Bare, Current);
  return O;
}

Register FunctionBuilder::launch(const CUDAKernelCallExpr *E) {
  const CallExpr *Shape = E->getConfig();
  if (!Shape || Shape->getNumArgs() < 4)
    return unintelligible(E);
  SmallVector<ir::Operand> Operands = {{evaluate(E->getCallee())}};
  for (unsigned I = 0; I < 4; ++I)
    Operands.push_back(argument(Shape->getArg(I), false));
  for (const Expr *Each : E->arguments())
    Operands.push_back(argument(Each, true));
  Where = E->getBeginLoc();
  if (std::optional<StreamPlace> Open = placeForStream(Shape, Context))
    Out.OpenLaunches.push_back(
        {Module.position(Where), Module.position(Open->End),
         !isa<CXXDefaultArgExpr>(Shape->getArg(2)),
         Module.string(Open->Includes), Module.position(Open->NextInclude)});
  perform(Opcode::Launch, Operands, {0, 0, streamMode()});
  return Unknown;
}

/// What a forwarding reference is bound to, as it reaches a parameter. Null
/// where that may change its value.
static const Expr *forwarded(ASTContext &Context, const Expr *E, QualType To) {
  bool Decays = E->getType()->isArrayType();
  QualType From = Decays ? Context.getArrayDecayedType(E->getType())
                         : E->getType().getUnqualifiedType();
  bool Keeps =
      Context.hasSimilarType(From, To) ||
      (From->isPointerType() && To->isVoidPointerType()) ||
      From->isNullPtrType() ||
      (From->isArithmeticType() && To->isArithmeticType() &&
       From->isIntegerType() == To->isIntegerType() && !To->isBooleanType());
  if (!Keeps || Emitter::isObject(To))
    return Keeps && From->isRecordType() ? E : nullptr;
  if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(E))
    return Made->getSubExpr();
  return ImplicitCastExpr::Create(
      Context, From, Decays ? CK_ArrayToPointerDecay : CK_LValueToRValue,
      const_cast<Expr *>(E), nullptr, VK_PRValue, {});
}

/// cudaLaunchKernelEx(&config, kernel, arguments...).
std::optional<Register> FunctionBuilder::launchWithConfig(const CallExpr *E) {
  const RecordDecl *Config = E->getArg(0)->getType()->getPointeeCXXRecordDecl();
  QualType Kernel = E->getArg(1)->getType()->getPointeeType();
  const auto *Signature =
      Kernel.isNull() ? nullptr : Kernel->getAs<FunctionProtoType>();
  if (!Config || !Signature || Signature->getNumParams() + 2 != E->getNumArgs())
    return std::nullopt;
  SmallVector<const Expr *> Arguments;
  for (auto [Index, Type] : llvm::enumerate(Signature->param_types()))
    if (!Arguments.emplace_back(forwarded(Context, E->getArg(Index + 2), Type)))
      return std::nullopt;

  Register Address = evaluate(E->getArg(0));
  auto Member = [&](StringRef Name) {
    for (const FieldDecl *Field : Config->fields())
      if (Field->getName() == Name)
        return isObject(Field->getType())
                   ? field(Address, Field)
                   : load({field(Address, Field)}, Field->getType());
    return Unknown;
  };
  SmallVector<ir::Operand> Operands = {{evaluate(E->getArg(1))}};
  for (StringRef Name : {"gridDim", "blockDim", "dynamicSmemBytes", "stream"})
    Operands.push_back({Member(Name)});
  for (const Expr *Each : Arguments)
    Operands.push_back(argument(Each, true));
  Where = E->getBeginLoc();
  perform(Opcode::Launch, Operands, {0, 0, streamMode()});
  // An attribute may record an event, by which other work is ordered.
  when(Member("numAttrs"), [&] { callRow("container.may_wait", {}); });
  return constant(0);
}

std::optional<Register> FunctionBuilder::builtin(const CallExpr *E,
                                                 const FunctionDecl *Callee) {
  if (!Callee->getIdentifier())
    return std::nullopt;
  StringRef Name = Callee->getName();
  if (!Callee->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      E->getNumArgs() == 0)
    return std::nullopt;
  if (Name == "cudaLaunchKernelEx" && E->getNumArgs() >= 2 &&
      !Uses.ExpectsErrors)
    return launchWithConfig(E);
  const Expr *First = E->getArg(0);
  if (Name.starts_with("__builtin_expect") ||
      Name == "__builtin_assume_aligned" || Name == "__builtin_addressof")
    return evaluate(First);
  if (Name == "__builtin_assume" || Name == "__builtin_constant_p")
    return Unknown;
  if (E->getNumArgs() == 2 && E->getType()->isIntegerType() && E->isPRValue() &&
      First->isPRValue() &&
      llvm::is_contained({"min", "max", "umin", "umax", "__mul24", "__umul24"},
                         Name)) {
    Register A = evaluate(First), B = evaluate(E->getArg(1));
    if (Name.ends_with("24"))
      return binary(Opcode::Mul, A, B);
    return minOrMax(Name.ends_with("min"), A, B, E->getType());
  }

  bool IsAtomic = Name.starts_with("atomic") || Name.starts_with("__sync_");
  if ((!IsAtomic && !Name.starts_with("__ld")) ||
      !First->getType()->isPointerType())
    return std::nullopt;
  ir::Operand Address = argument(First, true);
  QualType Element = First->getType()->getPointeeType();
  SmallVector<ir::Operand> Operands = {Address,
                                       {constant(Types.sizeOf(Element))}};
  for (const Expr *Rest : llvm::drop_begin(E->arguments()))
    Operands.push_back({evaluate(Rest)});
  Where = E->getExprLoc();
  if (!IsAtomic && !isObject(Element))
    return load(Address, Element);
  return produce(
      Opcode::Access, Operands,
      {0, Module.string(Name),
       uint16_t((IsAtomic ? ir::Atomic | ir::Writes : 0) |
                (Element->isUnsignedIntegerType() ? ir::Unsigned : 0) |
                (Element->isRealFloatingType() ? ir::Data : 0))});
}

/// What a library function with no row and no model can reach.
Exposure FunctionBuilder::exposureOf(const FunctionDecl *Callee,
                                     ArrayRef<const Expr *> Arguments) {
  Exposure Most = Types.exposureIn(Callee);
  for (const Expr *E : Arguments) {
    QualType Type = E->getType();
    if (!Type->isRecordType())
      continue;
    // A copy of it may count references.
    QualType Model =
        Module.Models.modelOf(Module.Models.modelledObject(E).second);
    Most = std::max({Most, Types.exposureOf(Type),
                     !Model.isNull() && Model.isDestructedType()
                         ? Exposure::Pointees
                         : Exposure::Bytes});
  }
  return Most;
}

/// A class of the toolkit that stands for one number, or for two.
static bool isSmallFloat(QualType Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  StringRef Name = Record ? Record->getName() : "";
  return Name.starts_with("__half") || Name.starts_with("__nv_bfloat") ||
         Name.starts_with("__nv_fp");
}

static bool printsStrings(const Expr *Format) {
  const auto *Text = dyn_cast<StringLiteral>(Format->IgnoreParenImpCasts());
  return Text && Text->isOrdinary() && Text->getString().contains("%s") &&
         !Text->getString().contains("%p");
}

Register FunctionBuilder::emitCall(const FunctionDecl *Callee,
                                   SmallVector<ir::Operand, 8> Operands,
                                   ArrayRef<const Expr *> Arguments,
                                   bool HasResult, bool IsVirtual,
                                   bool IsDiscarded) {
  SourceLocation At = Where;
  if (Types.isModel(Callee) && !IsVirtual) {
    if (!HasResult && isObject(Callee->getReturnType()))
      Operands.insert(Operands.begin(), ir::Operand());
    for (const Expr *E : Arguments)
      Operands.push_back(argument(E, false));
    return expand(Callee, Operands);
  }
  ir::StringId Symbol =
      IsVirtual ? Module.symbol(Callee) : Module.function(Callee);
  bool IsLibrary = Types.isLibrary(Callee) && !IsVirtual;
  bool HasRow = IsLibrary && Module.hasRow(Symbol);
  Exposure Exposed = IsLibrary && !HasRow && !Callee->isExternC()
                         ? exposureOf(Callee, Arguments)
                         : Exposure::Bytes;
  bool RunsProjectCode = Exposed == Exposure::Code;
  bool IsInert =
      IsLibrary && Types.isInert(Callee) && Exposed == Exposure::Bytes;
  const auto *Format = Callee->getAttr<FormatAttr>();
  bool OnlyPrints = IsInert && Callee->getNumParams() && Format &&
                    Format->getType()->getName().contains("printf");

  for (auto [Index, E] : llvm::enumerate(Arguments)) {
    // The user's own rows are for functions that are declared and no more.
    ir::Operand O = argument(E, HasRow || (!IsInert && !Callee->isDefined()));
    bool IsPrinted = OnlyPrints && Index >= Callee->getNumParams();
    O.ReadOnly |= IsPrinted;
    if (IsPrinted && E->getType()->isPointerType() &&
        E->getType()->getPointeeType()->isCharType() &&
        printsStrings(Arguments[Callee->getNumParams() - 1])) {
      Where = At;
      perform(Opcode::Access, {named(O.Value, spell(E)), {constant(1)}},
              {0, Module.string(Callee->getName())});
    }
    if (IsLibrary && !HasRow && E->isGLValue() &&
        (E->getType()->isScalarType() || isSmallFloat(E->getType())) &&
        E->getType().isConstQualified())
      read(E, O.Value);
    if (IsLibrary && !HasRow && E->getType()->isRecordType() &&
        !isa<CXXConstructorDecl>(Callee))
      runHook("lent_to_unmodelled_code", E, O.Value);
    Operands.push_back(O);
  }
  Where = At;

  QualType Returned = Callee->getReturnType();
  bool IsWanted = !IsDiscarded && !Returned->isVoidType() && !HasResult &&
                  (!isData(Returned) || Returned->isRealFloatingType());
  bool TakesPointers = llvm::any_of(
      Operands, [](const ir::Operand &O) { return O.PointeeSize; });
  Register Result = Unknown;
  // On the device, such a call may be a barrier.
  if (IsInert && !HasRow && !TakesPointers && !Out.runsOnDevice()) {
    Result = IsWanted ? unknown() : Unknown;
  } else {
    uint16_t Flags = streamMode() | (IsDiscarded ? ir::Discarded : 0) |
                     (Uses.ExpectsErrors && HasRow ? ir::Probing : 0);
    if (Returned->isRealFloatingType())
      Flags |= ir::Data;
    if (IsLibrary && !RunsProjectCode)
      Flags |= ir::Library | (IsInert ? ir::Inert : 0);
    Opcode Op = IsVirtual ? Opcode::CallVirtual : Opcode::Call;
    if (IsWanted)
      Result = produce(Op, Operands, {HasResult, Symbol, Flags});
    else
      perform(Op, Operands, {HasResult, Symbol, Flags});
    if (RunsProjectCode)
      callRow("thread.join", {});
  }
  if (Callee->isNoReturn())
    perform(Opcode::Stop, {}, {});
  // As with the calls that have rows, a library's call is taken to succeed.
  return IsWanted && IsLibrary && !HasRow && isStatus(Returned) &&
                 !Uses.ExpectsErrors
             ? constant(0)
             : Result;
}

/// `typeid(T) == typeid(float)` picks a branch as a template is instantiated.
static std::optional<bool> comparesTypes(const CallExpr *E,
                                         ASTContext &Context) {
  const auto *Test = dyn_cast<CXXOperatorCallExpr>(E);
  if (!Test || (Test->getOperator() != OO_EqualEqual &&
                Test->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  QualType Sides[2];
  for (unsigned I : {0, 1}) {
    const auto *Id =
        dyn_cast<CXXTypeidExpr>(E->getArg(I)->IgnoreParenImpCasts());
    if (!Id || Id->isPotentiallyEvaluated())
      return std::nullopt;
    Sides[I] = Id->isTypeOperand() ? Id->getTypeOperand(Context)
                                   : Id->getExprOperand()->getType();
  }
  return Context.hasSameUnqualifiedType(Sides[0], Sides[1]) ==
         (Test->getOperator() == OO_EqualEqual);
}

Register FunctionBuilder::call(const CallExpr *E, Register Result) {
  bool IsDiscarded = Discarded == E;
  if (const auto *Cast = dyn_cast_or_null<CastExpr>(Discarded))
    IsDiscarded = Cast->getType()->isVoidType() &&
                  Cast->getSubExpr()->IgnoreParens() == E;
  if (!Names)
    Module.Checks.OnCall({*E, Current, Discarded == E, Context, FoundByChecks});
  if (std::optional<bool> Same = comparesTypes(E, Context))
    return constant(*Same);
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
    return launch(Launch);
  if (isa<CXXPseudoDestructorExpr>(E->getCallee()->IgnoreParens()))
    return Unknown;

  SmallVector<ir::Operand, 8> Operands;
  if (Result) {
    auto Size = uint32_t(Types.sizeOf(E->getType()));
    Operands.push_back({.Value = Result, .PointeeSize = Size, .Extent = Size});
  }
  ArrayRef<const Expr *> Arguments(E->getArgs(), E->getNumArgs());
  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee) {
    if (isa<CXXMemberCallExpr>(E))
      return unintelligible(E);
    Operands.insert(Operands.begin(), argument(E->getCallee(), true));
    for (const Expr *Each : Arguments)
      Operands.push_back(argument(Each, true));
    Where = E->getExprLoc();
    return produce(Opcode::CallIndirect, Operands,
                   {Result != Unknown, 0, streamMode()});
  }

  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(E);
  const Expr *Object =
      MemberCall ? MemberCall->getImplicitObjectArgument() : nullptr;
  if (Method && isa<CXXOperatorCallExpr>(E) &&
      !Method->isExplicitObjectMemberFunction())
    Object = Arguments.consume_front();
  if (Callee->isConstexpr() && E->isPRValue() &&
      (Arguments.empty() || Types.isLibrary(Callee)))
    if (std::optional<Register> Known = folded(E))
      return *Known;
  if (Object && Method->isTrivial() && Arguments.size() == 1) {
    ir::Operand From = named(evaluate(Arguments[0]), spellBase(Arguments[0]));
    ir::Operand To = named(evaluate(Object), spellBase(Object));
    Where = E->getExprLoc();
    copy(To, From, Context.getCanonicalTagType(Method->getParent()));
    return To.Value;
  }
  Where = isa<CXXOperatorCallExpr, CXXMemberCallExpr>(E) ? E->getExprLoc()
                                                         : E->getBeginLoc();
  if (Types.isLibrary(Callee)) {
    if (std::optional<Register> Done = builtin(E, Callee))
      return *Done;
    if (std::optional<Register> Done = callModel(E, Object, Arguments, Result))
      return *Done;
  } else if (Types.isModel(Callee)) {
    if (std::optional<Register> Done = builtin(E, Callee))
      return *Done;
    if (std::optional<Register> Done = modelIntrinsic(E, Result))
      return *Done;
  }

  SourceLocation At = Where;
  bool IsVirtual = false;
  if (Object && Method->isInstance()) {
    ir::Operand Self = argument(Object, false);
    Self.Text = Module.string(spell(Object));
    Self.ReadOnly = Method->isConst();
    Self.Extent =
        Types.isLibrary(Method)
            ? Types.sizeOf(Context.getCanonicalTagType(Method->getParent()))
            : 0;
    Operands.push_back(Self);
    if (Object->isGLValue() && isSmallFloat(Object->getType())) {
      if (Method->isConst())
        read(Object, Self.Value);
      else
        write(Object, Self.Value, Unknown);
    }
    const auto *Member = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
    IsVirtual = Method->isVirtual() && !(Member && Member->hasQualifier());
    // Where the compiler knows the type, it looks in no table.
    if (const CXXMethodDecl *Known =
            IsVirtual ? Method->getDevirtualizedMethod(Object, false) : nullptr)
      if (Module.baseOffset(Known->getParent(), Method->getParent()) == 0) {
        Callee = Known;
        IsVirtual = false;
      }
    if (isa<CXXDestructorDecl>(Method) && !IsVirtual) {
      destroy(Self.Value, Context.getCanonicalTagType(Method->getParent()));
      return Unknown;
    }
  }
  Where = At;
  return emitCall(Callee, Operands, Arguments, Result != Unknown, IsVirtual,
                  IsDiscarded);
}

} // namespace cudatidy::lower
