#include "dialect/Declarations.h"
#include "dialect/Tokens.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cudatidy {

static constexpr const char *HookName = "cuda_tidy_declared";

template <class Kind> static bool isWritten(const Decl &D) {
  const auto *Found = D.getAttr<Kind>();
  return Found && !Found->isImplicit();
}

template <class... Kinds>
static void inherit(const FunctionDecl &From, FunctionDecl &To) {
  ((isWritten<Kinds>(From) && !To.hasAttr<Kinds>()
        ? To.addAttr(From.getAttr<Kinds>()->clone(To.getASTContext()))
        : void()),
   ...);
}

/// nvcc lets a definition or a specialization leave out the __host__,
/// __device__ or __global__ of its declaration. To Clang it is another
/// function.
static void inheritTarget(Sema &S, FunctionDecl &Function) {
  DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
  if (Function.getLexicalDeclContext()->isRecord() ||
      Scope->isFunctionOrMethod())
    return;
  unsigned Lists = Function.getNumTemplateParameterLists();
  DeclContext::lookup_result Named = Scope->lookup(Function.getDeclName());
  bool IsSpecialization = Lists && Named.isSingleResult() &&
                          Function.getTemplateParameterList(Lists - 1)->empty();
  for (const NamedDecl *Each : Named) {
    const FunctionDecl *Earlier = Each->getAsFunction();
    if (Earlier && !S.SourceMgr.isInSystemHeader(Earlier->getLocation()) &&
        (IsSpecialization ||
         (!Earlier->isDefined() &&
          S.Context.hasSameFunctionTypeIgnoringExceptionSpec(
              Earlier->getType(), Function.getType()))))
      inherit<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>(*Earlier, Function);
  }
}

/// Clang works out a static object's first value element by element, at some
/// 70 bytes each. It does not for a local one, so a large object passes for
/// that until it has its initializer.
static void skipEvaluationIfLarge(Sema &S, VarDecl &V) {
  constexpr int64_t LargeBytes = 1 << 20;
  QualType Type = V.getType();
  StorageClass Written = V.getStorageClass();
  if (V.isConstexpr() || V.isTemplated() || V.hasExternalStorage() ||
      V.getLexicalDeclContext()->isRecord() || Type->isDependentType() ||
      Type->isUndeducedType() ||
      !Type->getBaseElementTypeUnsafe()->isRecordType() ||
      !S.isCompleteType(V.getLocation(), Type) || !Type->isConstantSizeType() ||
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl()->isInvalidDecl() ||
      S.Context.getTypeSizeInChars(Type).getQuantity() < LargeBytes)
    return;
  // Clang remembers the linkage once it has been asked for.
  if (Written == SC_Static)
    std::ignore = V.getLinkageInternal();
  V.setStorageClass(SC_Auto);
  // Clang would also evaluate it to learn whether it can be left out.
  V.addAttr(UsedAttr::CreateImplicit(S.Context));
  watchTokens(S.PP, [Held = &V, Written](const Token &) mutable {
    if (!Held || !(Held->hasInit() || Held->isInvalidDecl()))
      return;
    // Later questions about its value get the answer that it has none.
    if (Held->hasInit())
      Held->ensureEvaluatedStmt()->WasEvaluated = true;
    std::exchange(Held, nullptr)->setStorageClass(Written);
  });
}

/// Whether nvcc's trait of this number holds; see cuda_tidy_nvcc.h.
static bool isExtendedLambda(QualType Type, int64_t Trait) {
  const CXXRecordDecl *Closure = Type->getAsCXXRecordDecl();
  if (!Closure || !Closure->isLambda())
    return false;
  const CXXMethodDecl &Call = *Closure->getLambdaCallOperator();
  const auto *Outer = dyn_cast<FunctionDecl>(Closure->getDeclContext());
  if (!Outer || Outer->hasAttr<CUDAGlobalAttr>() ||
      (Outer->hasAttr<CUDADeviceAttr>() && !Outer->hasAttr<CUDAHostAttr>()) ||
      !isWritten<CUDADeviceAttr>(Call))
    return false;
  bool HasReturnType = !Call.getDeclaredReturnType()->getContainedAutoType();
  return isWritten<CUDAHostAttr>(Call)
             ? Trait == 1
             : Trait == 0 || (Trait == 2 && HasReturnType);
}

/// `pair = {}` could make a __half2 or a __half2_raw, and nvcc takes the first.
/// Among equal overloads, Clang prefers one that has a condition.
static void preferIfPairAssignment(Decl *D) {
  auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (!Method || !Method->isMoveAssignmentOperator() ||
      !Method->isThisDeclarationADefinition() ||
      Method->getCanonicalDecl()->hasAttr<EnableIfAttr>() ||
      !llvm::is_contained({"__half2", "__nv_bfloat162"},
                          Method->getParent()->getName()))
    return;
  ASTContext &Context = D->getASTContext();
  for (Decl *Each : Method->redecls())
    Each->addAttr(EnableIfAttr::CreateImplicit(
        Context, CXXBoolLiteralExpr::Create(Context, true, Context.BoolTy, {}),
        ""));
}

namespace {

/// Clang applies attributes before it looks for an earlier declaration or reads
/// an initializer, so one that is on every declaration is a hook in time.
class DeclarationHook : public ParsedAttrInfo {
public:
  DeclarationHook() {
    static constexpr Spelling Only[] = {{ParsedAttr::AS_GNU, HookName}};
    Spellings = Only;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    if (S.SourceMgr.isInSystemHeader(D->getLocation()))
      return AttributeApplied;
    if (auto *V = dyn_cast<VarDecl>(D))
      skipEvaluationIfLarge(S, *V);
    else if (S.getLangOpts().CUDA)
      inheritTarget(S, *cast<FunctionDecl>(D));
    return AttributeApplied;
  }
};

/// __host__ __device__ on a function, and nothing on anything else.
class BothSides : public ParsedAttrInfo {
public:
  BothSides() {
    static constexpr Spelling Only[] = {
        {ParsedAttr::AS_GNU, "cuda_tidy_both_sides"}};
    Spellings = Only;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Written) const override {
    if (isa<FunctionDecl>(D)) {
      D->addAttr(CUDAHostAttr::Create(S.Context, Written.getRange()));
      D->addAttr(CUDADeviceAttr::Create(S.Context, Written.getRange()));
    }
    return AttributeApplied;
  }
};

class DeclarationRepairer : public SemaConsumer {
  /// Puts the hook on every declaration, as `#pragma clang attribute` would.
  void InitializeSema(Sema &S) override {
    IdentifierInfo *Name = &S.Context.Idents.get(HookName);
    ParsedAttr *Hook =
        Pool.create(Name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
    Hook->setIsPragmaClangAttribute();
    S.ActOnPragmaAttributeEmptyPush({}, Name);
    S.PragmaAttributeStack.back().Entries.push_back(
        {{},
         Hook,
         {attr::SubjectMatchRule_function,
          attr::SubjectMatchRule_variable_is_global},
         /*IsUsed=*/true});
    watchTokens(S.PP, [&S, Name](const Token &Next) {
      if (Next.is(tok::eof) && !S.PP.getCurrentFileLexer())
        llvm::erase_if(S.PragmaAttributeStack, [&](const auto &Group) {
          return Group.Namespace == Name;
        });
    });
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    llvm::for_each(Group, preferIfPairAssignment);
    return true;
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    if (Tag->getIdentifier() && Tag->getName().ends_with("2"))
      llvm::for_each(Tag->decls(), preferIfPairAssignment);
    auto *Trait = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
    if (!Trait || Trait->getName() != "__cuda_tidy_lambda_trait" ||
        !isExtendedLambda(
            Trait->getTemplateArgs()[1].getAsType(),
            Trait->getTemplateArgs()[0].getAsIntegral().getExtValue()))
      return;
    for (Decl *Member : Trait->decls())
      if (auto *Answer = dyn_cast<EnumDecl>(Member))
        Answer->enumerator_begin()->setInitVal(Tag->getASTContext(),
                                               llvm::APSInt(llvm::APInt(1, 1)));
  }

  AttributeFactory Factory;
  AttributePool Pool{Factory};
};

} // namespace

void registerAttributes() {
  static ParsedAttrInfoRegistry::Add<DeclarationHook> Hook(HookName, "");
  static ParsedAttrInfoRegistry::Add<BothSides> Sides("cuda_tidy_both_sides",
                                                      "");
}

std::unique_ptr<SemaConsumer> makeDeclarationRepairer() {
  return std::make_unique<DeclarationRepairer>();
}

} // namespace cudatidy
