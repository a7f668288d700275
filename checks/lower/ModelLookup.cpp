#include "lower/ModelLookup.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy::lower {

template <typename Kind>
static Kind *findIn(const DeclContext *Scope, DeclarationName Name) {
  return Scope && Name ? Scope->lookup(Name).find_first<Kind>() : nullptr;
}

const DeclContext *ModelLookup::mirrorOf(const DeclContext *Real) {
  Real = Real->getRedeclContext();
  if (Real->isTranslationUnit())
    return findIn<NamespaceDecl>(
        findIn<NamespaceDecl>(Real, &Context.Idents.get("cuda_tidy")),
        &Context.Idents.get("models"));
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Real)) {
    QualType Model = modelOf(Context.getCanonicalTagType(Class));
    return Model.isNull() ? nullptr : Model->getAsCXXRecordDecl();
  }
  const auto *Space = dyn_cast<NamespaceDecl>(Real);
  if (!Space)
    return nullptr;
  const DeclContext *Outer = mirrorOf(Space->getParent());
  return Space->isInline() ? Outer
                           : findIn<NamespaceDecl>(Outer, Space->getDeclName());
}

QualType ModelLookup::findModel(const CXXRecordDecl *Record) {
  if (!Types.isLibrary(Record) || !Files.loadFor(Record))
    return {};
  auto *Found = findIn<NamedDecl>(mirrorOf(Record->getDeclContext()),
                                  Record->getDeclName());
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record);
  QualType Model, Real = Context.getCanonicalTagType(Record);
  if (auto *Template = dyn_cast_or_null<TemplateDecl>(Found);
      Template && Instance)
    Model = Make.instantiate(Template, Instance->getTemplateArgs().asArray(),
                             Files.anyPlace());
  else if (const auto *Plain = dyn_cast_or_null<TypeDecl>(Found))
    Model = Context.getCanonicalTypeDeclType(Plain);
  bool Fits = !Model.isNull() && Model->isRecordType() &&
              Make.complete(Model, Files.anyPlace()) &&
              Make.complete(Real, Files.anyPlace()) && Types.sizeOf(Model) &&
              Types.sizeOf(Model) <= Types.sizeOf(Real);
  return Fits ? Model.getCanonicalType() : QualType();
}

QualType ModelLookup::modelOf(QualType Type) {
  const CXXRecordDecl *Record =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  if (!Record || Record->isInvalidDecl())
    return {};
  if (Types.isModel(Record))
    return Make.complete(Type, Files.anyPlace())
               ? Context.getCanonicalTagType(Record)
               : QualType();
  if (auto It = Classes.find(Record->getCanonicalDecl()); It != Classes.end())
    return It->second;
  QualType Model = findModel(Record);
  return Classes[Record->getCanonicalDecl()] = Model;
}

static QualType classOf(const Expr *E) {
  QualType Type = E->getType();
  return Type->isPointerType() ? Type->getPointeeType() : Type;
}

std::pair<const Expr *, QualType> ModelLookup::modelledObject(const Expr *E) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(E->IgnoreParens());
  if (!Cast || !classOf(E)->isRecordType() ||
      !llvm::is_contained(
          {CK_NoOp, CK_DerivedToBase, CK_UncheckedDerivedToBase},
          Cast->getCastKind()))
    return {E, classOf(E)};
  auto WithQualifiers = [&](QualType Class) {
    return Context.getQualifiedType(Class, classOf(E).getQualifiers());
  };
  auto [Inner, Class] = modelledObject(Cast->getSubExpr());
  if (!modelOf(Class).isNull())
    return {Inner, WithQualifiers(Class)};
  // The conversion of a project's class stops at its modelled base.
  for (const CXXBaseSpecifier *Step : Cast->path())
    if (!modelOf(Step->getType()).isNull())
      return {E, WithQualifiers(Step->getType())};
  return {E, classOf(E)};
}

/// Whether it asks, by the name of its first template parameter, for the type
/// of the library's result.
static bool wantsResultType(const NamedDecl *D) {
  const auto *Template = dyn_cast<FunctionTemplateDecl>(D->getUnderlyingDecl());
  return Template &&
         Template->getTemplateParameters()->getParam(0)->getName() == "Result";
}

SmallVector<TemplateArgument>
ModelLookup::templateArguments(const Request &R) const {
  SmallVector<TemplateArgument> Arguments;
  if (!R.Written)
    return Arguments;
  if (llvm::any_of(Make.lookUp(R.In, R.Name), wantsResultType))
    Arguments.emplace_back(R.Written->getCallReturnType(Context));
  const Expr *Callee = R.Written->getCallee()->IgnoreParenImpCasts();
  ArrayRef<TemplateArgumentLoc> Explicit;
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Callee))
    Explicit = Ref->template_arguments();
  else if (const auto *Member = dyn_cast<MemberExpr>(Callee))
    Explicit = Member->template_arguments();
  for (const TemplateArgumentLoc &Each : Explicit)
    Arguments.push_back(Each.getArgument());
  return Arguments;
}

/// An operand keeps its own type, so that it can be stored or passed on to the
/// project's code, unless it has the class whose member is called.
ModelCall ModelLookup::attempt(const Request &R, bool SeesAllAsModels) {
  SourceLocation At = Files.anyPlace();
  ModelCall Made;
  SmallVector<Expr *> Operands;
  auto Add = [&](QualType Type, ExprValueKind Kind) {
    auto *StandIn = new (Context) OpaqueValueExpr(At, Type, Kind);
    Made.Operands.push_back(StandIn);
    Operands.push_back(StandIn);
  };
  if (!R.Object.isNull())
    Add(R.Object, VK_LValue);
  for (const Expr *E : R.Arguments) {
    QualType Type = E->getType();
    if (!Type->isRecordType()) {
      Add(Type, E->getValueKind());
      continue;
    }
    Type = modelledObject(E).second;
    if (QualType Model = modelOf(Type);
        !Model.isNull() &&
        (SeesAllAsModels || Model->getAsCXXRecordDecl() == R.In))
      Type = Context.getQualifiedType(Model, Type.getQualifiers());
    Add(Type, E->isLValue() ? VK_LValue : VK_XValue);
  }
  Synthesis::Arguments Rest = Operands;
  if (!R.Name)
    Made.Call = Make.construct(
        Context.getCanonicalTagType(cast<CXXRecordDecl>(R.In)), Rest, At);
  else if (R.Object.isNull())
    Made.Call = Make.callByName(R.In, R.Name, templateArguments(R), Rest, At);
  else
    Made.Call = Make.callMember(Rest.front(), R.Name, templateArguments(R),
                                Rest.drop_front(), At);
  return Made;
}

const ModelCall *ModelLookup::resolve(const Request &R) {
  auto Word = [](const void *P) { return reinterpret_cast<uintptr_t>(P); };
  SmallVector<uintptr_t, 12> Key = {
      Word(R.In), R.Name.getAsOpaqueInteger(), Word(R.Object.getAsOpaquePtr()),
      Word(R.Written ? R.Written->getDirectCallee() : nullptr)};
  for (const Expr *E : R.Arguments) {
    QualType Type =
        E->getType()->isRecordType() ? modelledObject(E).second : E->getType();
    Key.append({Word(Type.getCanonicalType().getAsOpaquePtr()),
                uintptr_t(E->getValueKind())});
  }
  auto [It, IsNew] = Calls.try_emplace(Key);
  if (IsNew && (!R.Name || !Make.lookUp(R.In, R.Name).empty()))
    for (bool SeesAllAsModels : {false, true})
      if (!It->second.Call)
        It->second = attempt(R, SeesAllAsModels);
  return It->second.Call ? &It->second : nullptr;
}

const ModelCall *ModelLookup::construction(QualType Model, Operands Arguments) {
  return resolve({Model->getAsCXXRecordDecl(), {}, {}, Arguments});
}

const ModelCall *ModelLookup::memberCall(QualType Model, StringRef Name,
                                         Operands Arguments) {
  return resolve({Model->getAsCXXRecordDecl(), &Context.Idents.get(Name), Model,
                  Arguments});
}

const ModelCall *ModelLookup::call(const CallExpr *E, const Expr *Object,
                                   Operands Arguments) {
  const FunctionDecl *Callee = E->getDirectCallee();
  auto OnObject = [&](const Expr *Self, Operands Rest) -> const ModelCall * {
    QualType Class = modelledObject(Self).second, Model = modelOf(Class);
    if (Model.isNull())
      return nullptr;
    return resolve({Model->getAsCXXRecordDecl(), Callee->getDeclName(),
                    Context.getQualifiedType(Model, Class.getQualifiers()),
                    Rest, E});
  };
  if (Object)
    return OnObject(Object, Arguments);
  // Whether an operator is a member differs from one library to the next.
  if (Callee->isOverloadedOperator() && !Arguments.empty() &&
      Arguments[0]->getType()->isRecordType())
    if (const ModelCall *Member =
            OnObject(Arguments[0], Arguments.drop_front()))
      return Member;
  auto [It, IsNew] = Functions.try_emplace(Callee);
  if (IsNew && Files.loadFor(Callee))
    It->second = mirrorOf(Callee->getDeclContext());
  return It->second
             ? resolve({It->second, Callee->getDeclName(), {}, Arguments, E})
             : nullptr;
}

} // namespace cudatidy::lower
