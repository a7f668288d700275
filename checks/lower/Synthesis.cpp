#include "lower/Synthesis.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lower {

Synthesis::Synthesis(Sema &S)
    : S(S), WasSuppressing(S.getDiagnostics().getSuppressAllDiagnostics()),
      FormerFileScope(S.TUScope) {
  S.getDiagnostics().setSuppressAllDiagnostics(true);
  // Instantiating a range-based for loop reads the current scope, and the first
  // use of a builtin is declared in the file's. Both end with the parse.
  if (!S.getCurScope()) {
    ScopeOwner = std::make_unique<Parser>(S.getPreprocessor(), S,
                                          /*SkipFunctionBodies=*/false);
    ScopeOwner->EnterScope(Scope::DeclScope);
    S.getCurScope()->setEntity(context().getTranslationUnitDecl());
  }
  S.TUScope = S.getCurScope();
}

Synthesis::~Synthesis() {
  S.TUScope = FormerFileScope;
  S.getDiagnostics().setSuppressAllDiagnostics(WasSuppressing);
}

ASTContext &Synthesis::context() const { return S.getASTContext(); }

bool Synthesis::isMacroDefined(StringRef Name) const {
  return S.getPreprocessor().isMacroDefined(Name);
}

uint32_t Synthesis::macroValue(StringRef Name) const {
  Preprocessor &PP = S.getPreprocessor();
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  uint32_t Number = 0;
  if (Macro && Macro->getNumTokens() == 1 &&
      Macro->tokens()[0].is(tok::numeric_constant))
    StringRef(PP.getSpelling(Macro->tokens()[0])).getAsInteger(10, Number);
  return Number;
}

const FunctionDecl *Synthesis::definitionOf(const FunctionDecl *F) {
  if (!F->isInvalidDecl() && !F->hasBody()) {
    auto *Mutable = const_cast<FunctionDecl *>(F);
    if (F->isDefaulted())
      S.MarkFunctionReferenced(F->getLocation(), Mutable);
    else if (F->isImplicitlyInstantiable())
      S.InstantiateFunctionDefinition(F->getLocation(), Mutable);
  }
  const FunctionDecl *Definition = nullptr;
  return F->hasBody(Definition) && Definition->getBody() &&
                 !Definition->isInvalidDecl()
             ? Definition
             : nullptr;
}

template <typename Builder>
static Expr *attempt(Sema &S, bool OnDevice, Builder Build) {
  llvm::SaveAndRestore Side(S.CUDA().CurCUDATargetCtx.Target,
                            OnDevice ? CUDAFunctionTarget::Device
                                     : CUDAFunctionTarget::Host);
  DiagnosticErrorTrap Errors(S.getDiagnostics());
  ExprResult Built = Build();
  S.DiscardCleanupsInEvaluationContext();
  bool IsSound = Built.isUsable() && !Built.get()->containsErrors() &&
                 !Errors.hasErrorOccurred();
  return IsSound ? Built.get() : nullptr;
}

Expr *Synthesis::call(Expr *Callee, Arguments With, bool OnDevice,
                      SourceLocation At) {
  return attempt(S, OnDevice, [&] {
    return S.BuildCallExpr(nullptr, Callee, At, With, At);
  });
}

Expr *Synthesis::callMember(Expr *Object, StringRef Name, Arguments With,
                            SourceLocation At) {
  return attempt(S, false, [&]() -> ExprResult {
    CXXScopeSpec NoScope;
    ExprResult Member = S.BuildMemberReferenceExpr(
        Object, Object->getType(), At, false, NoScope, {}, nullptr,
        DeclarationNameInfo(&context().Idents.get(Name), At), nullptr, nullptr);
    return Member.isUsable()
               ? S.BuildCallExpr(nullptr, Member.get(), At, With, At)
               : ExprError();
  });
}

Expr *Synthesis::construct(QualType Type, Arguments With, SourceLocation At) {
  return attempt(S, false, [&] {
    return S.BuildCXXTypeConstructExpr(
        context().getTrivialTypeSourceInfo(Type, At), At, With, At, false);
  });
}

Expr *Synthesis::allocateAndConstruct(QualType Type, Arguments With,
                                      bool UseGlobalNew, SourceLocation At) {
  return attempt(S, false, [&] {
    return S.BuildCXXNew({At, At}, UseGlobalNew, {}, {}, {}, {}, Type,
                         context().getTrivialTypeSourceInfo(Type, At),
                         std::nullopt, {At, At},
                         ParenListExpr::Create(context(), At, With, At));
  });
}

Expr *Synthesis::dereference(Expr *Iterator, SourceLocation At) {
  return attempt(S, false, [&] {
    return S.CreateOverloadedUnaryOp(At, UO_Deref, UnresolvedSet<0>(),
                                     Iterator);
  });
}

const CXXDestructorDecl *Synthesis::destructorOf(const CXXRecordDecl *Record) {
  if (const CXXDestructorDecl *Declared = Record->getDestructor())
    return Declared;
  return S.LookupDestructor(const_cast<CXXRecordDecl *>(Record));
}

const FunctionDecl *Synthesis::ownOperatorDelete(const CXXRecordDecl *Record) {
  LookupResult Found(S,
                     context().DeclarationNames.getCXXOperatorName(OO_Delete),
                     Record->getLocation(), Sema::LookupOrdinaryName);
  S.LookupQualifiedName(Found, const_cast<CXXRecordDecl *>(Record));
  Found.suppressDiagnostics();
  return Found.empty() ? nullptr
                       : Found.begin()->getUnderlyingDecl()->getAsFunction();
}

} // namespace cudatidy::lower
