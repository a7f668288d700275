// What comes before and after a function's body.
#include "lower/FunctionBuilder.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudatidy::lower {

static bool callsFunction(const Stmt *S, StringRef Name) {
  const auto *E = dyn_cast_or_null<Expr>(S);
  const auto *Call = E ? dyn_cast<CallExpr>(E->IgnoreParenCasts()) : nullptr;
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() && Callee->getName() == Name;
}

void Usage::scan(const Stmt *Root) {
  SmallVector<const Stmt *, 32> Open = {Root};
  while (!Open.empty()) {
    const Stmt *S = Open.pop_back_val();
    if (!S)
      continue;
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
        Cast && Cast->getCastKind() == CK_LValueToRValue &&
        isa<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens()))
      continue;
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S)) {
      Addressed.insert(Ref->getDecl());
      if (const auto *Code = dyn_cast<EnumConstantDecl>(Ref->getDecl()))
        ExpectsErrors |= isStatus(Ref->getType()) && Code->getInitVal() != 0;
    } else if (isa<CompoundStmt, IfStmt>(S)) {
      ExpectsErrors |= llvm::any_of(S->children(), [](const Stmt *Child) {
        return callsFunction(Child, "cudaGetLastError");
      });
    }
    llvm::append_range(Open, S->children());
  }
}

SmallVector<Register>
FunctionBuilder::declareParameters(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  SmallVector<Register> Incoming;
  if (isObject(F->getReturnType()))
    Incoming.push_back(parameter("", Context.VoidPtrTy));
  if (Method && Method->isImplicitObjectMemberFunction())
    Incoming.push_back(parameter("this", Context.VoidPtrTy));
  for (const ParmVarDecl *P : F->parameters())
    Incoming.push_back(parameter(P->getName(), P->getType()));
  if (isa<CXXConstructorDecl>(F) && Method->getParent()->getNumVBases())
    Incoming.push_back(parameter("", Context.BoolTy));
  return Incoming;
}

void FunctionBuilder::bindParameters(ArrayRef<Register> Incoming) {
  const FunctionDecl *F = Current;
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (isObject(F->getReturnType()))
    ResultAddress = Incoming.consume_front();
  if (Method && Method->isImplicitObjectMemberFunction())
    This = Incoming.consume_front();
  if (isa<CXXConstructorDecl>(F) && Method->getParent()->getNumVBases())
    IsWholeObject = Incoming.consume_back();

  for (auto [P, Value] : llvm::zip(F->parameters(), Incoming)) {
    QualType Type = P->getType();
    Binding B{Value, !Type->isReferenceType() && !isObject(Type)};
    if (B.IsValue && (HasArchBranches || Uses.Addressed.contains(P))) {
      Where = P->getLocation();
      B = {local(Type, P->getName()), false};
      store({B.Value}, Type, Value);
    }
    Variables[P] = B;
    InScope.push_back(P);
  }

  if (Method && isLambdaCallOperator(Method) && This) {
    FieldDecl *CapturedThis = nullptr;
    Method->getParent()->getCaptureFields(Captures, CapturedThis);
    Closure = std::exchange(This, Unknown);
    if (CapturedThis)
      This = CapturedThis->getType()->isPointerType()
                 ? loadWord(field(Closure, CapturedThis))
                 : field(Closure, CapturedThis);
  }
}

void FunctionBuilder::storeVirtualTables(const CXXRecordDecl *Whole,
                                         const CXXRecordDecl *Part,
                                         int64_t Offset) {
  if (!Part->isDynamicClass())
    return;
  storeWord(offset(This, Offset),
            produce(Opcode::VTable, {}, {Offset, Module.virtualTable(Whole)}));
  for (const CXXBaseSpecifier &Base : Part->bases()) {
    const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
    storeVirtualTables(Whole, Class,
                       Base.isVirtual()
                           ? Module.baseOffset(Whole, Class)
                           : Offset + Module.baseOffset(Part, Class));
  }
}

void FunctionBuilder::constructorPrologue(
    const CXXConstructorDecl *Constructor) {
  const CXXRecordDecl *Record = Constructor->getParent();
  // Only the whole object knows where its virtual bases are.
  auto StoreTables = [&] {
    Where = Constructor->getLocation();
    if (IsWholeObject)
      when(IsWholeObject, [&] { storeVirtualTables(Record, Record, 0); });
    else
      storeVirtualTables(Record, Record, 0);
  };
  if (IsWholeObject)
    StoreTables();
  bool HasTables = Constructor->isDelegatingConstructor();
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    if (Init->isAnyMemberInitializer() && !std::exchange(HasTables, true))
      StoreTables();
    Where = Init->getSourceLocation();
    auto Run = [&](Register Address, QualType Type) {
      fullExpression([&] { initialize(Address, Init->getInit(), Type); });
    };
    if (Init->isDelegatingInitializer()) {
      Run(This, Init->getInit()->getType());
    } else if (Init->isBaseInitializer()) {
      QualType Base(Init->getBaseClass(), 0);
      Register Address =
          offset(This, Module.baseOffset(Record, Base->getAsCXXRecordDecl()));
      if (Init->isBaseVirtual())
        when(IsWholeObject, [&] { Run(Address, Base); });
      else
        Run(Address, Base);
    } else if (const IndirectFieldDecl *Nested = Init->getIndirectMember()) {
      Register Address = This;
      for (const NamedDecl *Step : Nested->chain().drop_back())
        Address = field(Address, cast<FieldDecl>(Step));
      fullExpression([&] {
        initializeMember(Address, Nested->getAnonField(), Init->getInit());
      });
    } else {
      fullExpression(
          [&] { initializeMember(This, Init->getMember(), Init->getInit()); });
    }
  }
  if (!HasTables)
    StoreTables();
}

void FunctionBuilder::destructorEpilogue(const CXXRecordDecl *Record) {
  for (const CXXBaseSpecifier &Base : Record->bases())
    if (!Base.isVirtual() && Base.getType().isDestructedType())
      Cleanups.push_back(
          {offset(This, Module.baseOffset(
                            Record, Base.getType()->getAsCXXRecordDecl())),
           Base.getType()});
  for (const FieldDecl *Member : Record->fields())
    if (!Record->isUnion() && Member->getType().isDestructedType())
      Cleanups.push_back({field(This, Member), Member->getType()});
}

/// The function that a lambda with no captures converts to.
void FunctionBuilder::forwardToLambda(const CXXMethodDecl *Invoker) {
  SmallVector<ir::Operand> Operands;
  for (Register R = 1; R <= Out.Parameters.size(); ++R)
    Operands.push_back({R});
  Operands.insert(Operands.begin() + (ResultAddress != Unknown), {Unknown});
  Register Result =
      produce(Opcode::Call, Operands,
              {ResultAddress != Unknown,
               Module.function(Invoker->getParent()->getLambdaCallOperator())});
  perform(Opcode::Return, {{Result}}, {});
}

static std::string displayName(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (Method && Method->getParent()->isLambda()) {
    const auto *Outer =
        dyn_cast<FunctionDecl>(Method->getParent()->getDeclContext());
    return Outer ? displayName(Outer) : "a lambda";
  }
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(F))
    return plainName(F) + (isa<CXXDestructorDecl>(F) ? "~" : "") +
           Method->getParent()->getName().str();
  return plainName(F) + (F->getIdentifier() ? "" : F->getNameAsString());
}

/// The parse marks them, on the template if the error is in its text.
static bool hadErrors(const FunctionDecl *F) {
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
  return isAnnotated(F, ir::Unintelligible) ||
         (Pattern && isAnnotated(Pattern, ir::Unintelligible));
}

void FunctionBuilder::body(const FunctionDecl *F, ArrayRef<Register> Incoming) {
  Current = F;
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(F);
  bool IsOnlyEpilogue = isa<CXXDestructorDecl>(F) && F->isDefaulted();
  const Stmt *Body = IsOnlyEpilogue ? nullptr : F->getBody();
  Uses.scan(Body);
  if (Constructor)
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Uses.scan(Init->getInit());
  bool MayRunOnDevice =
      Body && !Names &&
      (F->hasAttr<CUDADeviceAttr>() || F->hasAttr<CUDAGlobalAttr>());
  HasArchBranches =
      MayRunOnDevice &&
      !Module.Arch.between(F->getBeginLoc(), F->getEndLoc()).empty();
  bindParameters(Incoming);

  if (MayRunOnDevice && hadErrors(F))
    perform(Opcode::Call, {},
            {0, Module.string(ir::Unintelligible), ir::Discarded});
  if (MayRunOnDevice && Module.Arch.around(Body->getBeginLoc()))
    skipOnDevice({"return"});
  if (Constructor)
    constructorPrologue(Constructor);
  if (isa<CXXDestructorDecl>(F))
    destructorEpilogue(Method->getParent());
  if (Method && Method->isLambdaStaticInvoker())
    forwardToLambda(Method);
  statement(Body);
  Where = F->getEndLoc();
  runCleanups(Cleanups);

  // A goto may name a label in code that was left out.
  for (int64_t Label : UnplacedLabels)
    place(Label);
}

std::optional<ir::Function> FunctionBuilder::function(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  Out.Symbol = Module.symbol(F);
  F = Module.definitionOf(F);
  if (!F || F->isDependentContext() ||
      (Method && Method->getParent()->isInvalidDecl()))
    return std::nullopt;

  Out.Name = Module.string(displayName(F));
  Out.Class = Method && !Method->getParent()->isLambda()
                  ? Module.classSymbol(Method->getParent())
                  : 0;
  Out.Link = Module.linkageOf(F);
  for (const ParmVarDecl *P : F->parameters())
    if (P->hasAttrs())
      Module.annotate(P, displayName(F) + "(" + P->getName() + ")");
  Out.Kind = Types.isModel(F)               ? ir::FunctionKind::Glue
             : F->hasAttr<CUDAGlobalAttr>() ? ir::FunctionKind::Kernel
             : isForDevice(F)               ? ir::FunctionKind::Device
                                            : ir::FunctionKind::Host;
  Out.Where = Module.position(Where = F->getLocation());
  if (const auto *Bounds = F->getAttr<CUDALaunchBoundsAttr>();
      Bounds && !Bounds->getMaxThreads()->isValueDependent())
    if (std::optional<llvm::APSInt> Most =
            Bounds->getMaxThreads()->getIntegerConstantExpr(Context))
      Out.MaxThreads = Most->getLimitedValue(UINT32_MAX);

  SmallVector<Register> Incoming = declareParameters(F);
  if (Types.isModel(F))
    inModel(nullptr, {}, [&] { body(F, Incoming); });
  else
    body(F, Incoming);
  return std::move(Out);
}

/// Returns the address of the global.
Register FunctionBuilder::beginInitializer(const NamedDecl *D,
                                           ir::StringId Symbol) {
  Out.Symbol = Symbol;
  Out.Name = Module.string(D->getNameAsString());
  Out.Link = ir::Linkage::Internal;
  Out.Kind = ir::FunctionKind::Initializer;
  Out.Where = Module.position(Where = D->getLocation());
  return parameter("", Context.VoidPtrTy);
}

ir::Function FunctionBuilder::initializer(const VarDecl *V,
                                          ir::StringId Symbol) {
  Register Address = beginInitializer(V, Symbol);
  fullExpression([&] { initialize(Address, V->getInit(), V->getType()); });
  return std::move(Out);
}

ir::Function FunctionBuilder::initializer(const FunctionDecl *F,
                                          ir::StringId Symbol) {
  beginInitializer(F, Symbol);
  perform(Opcode::Call, {}, {0, Module.function(F), ir::Discarded});
  return std::move(Out);
}

ir::StringId
FunctionBuilder::glue(StringRef Name,
                      llvm::function_ref<void(FunctionBuilder &)> Body) {
  FunctionBuilder Inner(Module);
  Inner.Current = Current;
  Inner.Depth = Depth;
  ir::StringId Symbol = Inner.Out.Symbol = Module.newGlueSymbol();
  Inner.Out.Name = Module.string(Name);
  Inner.Out.Link = ir::Linkage::Internal;
  Inner.Out.Kind = ir::FunctionKind::Glue;
  Inner.Out.Where = Module.position(Inner.Where = Where);
  Inner.fullExpression([&] { Body(Inner); });
  Module.add(std::move(Inner.Out));
  return Symbol;
}

} // namespace cudatidy::lower
