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
      FormerFileScope(S.TUScope), ParseBody(S.LateTemplateParser),
      FormerParser(S.OpaqueParser) {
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
  if (ParseBody)
    S.SetLateTemplateParser(parseDelayedBody, this);
}

Synthesis::~Synthesis() {
  S.TUScope = FormerFileScope;
  S.SetLateTemplateParser(ParseBody, FormerParser);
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

/// A parser is its preprocessor's completion handler for as long as it lives.
static Parser &parserOf(Sema &S) {
  return *static_cast<Parser *>(S.getPreprocessor().getCodeCompletionHandler());
}

void Synthesis::parseDelayedBody(void *Self, LateParsedTemplate &Body) {
  auto &Make = *static_cast<Synthesis *>(Self);
  Make.S.CUDA().PushForceHostDevice();
  Make.ParseBody(&parserOf(Make.S), Body);
  Make.S.CUDA().PopForceHostDevice();
}

void Synthesis::parse(ArrayRef<Token> RawTokens, bool ShowsErrors) {
  if (RawTokens.empty())
    return;
  Preprocessor &PP = S.getPreprocessor();
  // The preprocessor keeps the tokens, since it never reads past the last.
  MutableArrayRef Tokens(context().Allocate<Token>(RawTokens.size() + 1),
                         RawTokens.size() + 1);
  llvm::copy(RawTokens, Tokens.begin());
  for (Token &T : Tokens.drop_back())
    if (T.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(T);
  Tokens.back().startToken();
  Tokens.back().setKind(tok::eof);
  Tokens.back().setLocation(RawTokens.back().getLocation());
  PP.EnterTokenStream(Tokens, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/true);

  Parser &P = parserOf(S);
  if (ScopeOwner && !std::exchange(HasParsed, true)) {
    P.ExitScope();
    P.Initialize();
  } else {
    P.ConsumeToken();
  }
  DiagnosticsEngine &Diagnostics = S.getDiagnostics();
  Diagnostics.setSuppressAllDiagnostics(!ShowsErrors || WasSuppressing);
  // A file uses few of a model's templates, so each body waits until it is
  // used.
  auto &Language = const_cast<LangOptions &>(PP.getLangOpts());
  bool WasDelaying = Language.DelayedTemplateParsing;
  Language.DelayedTemplateParsing = ParseBody && !ShowsErrors;
  S.CUDA().PushForceHostDevice();
  while (P.getCurToken().isNot(tok::eof))
    P.ParseTopLevelDecl();
  S.CUDA().PopForceHostDevice();
  Language.DelayedTemplateParsing = WasDelaying;
  Diagnostics.setSuppressAllDiagnostics(true);
}

static void appendArguments(Sema &S, ArrayRef<TemplateArgument> Arguments,
                            size_t Most, TemplateArgumentListInfo &To) {
  for (const TemplateArgument &Each : Arguments)
    if (Each.getKind() == TemplateArgument::Pack)
      appendArguments(S, Each.pack_elements(), Most, To);
    else if (To.size() < Most)
      To.addArgument(
          S.getTrivialTemplateArgumentLoc(Each, {}, To.getLAngleLoc()));
}

QualType Synthesis::instantiate(TemplateDecl *Template,
                                ArrayRef<TemplateArgument> Arguments,
                                SourceLocation At) {
  const TemplateParameterList &Parameters = *Template->getTemplateParameters();
  TemplateArgumentListInfo List(At, At);
  appendArguments(S, Arguments,
                  Parameters.hasParameterPack() ? SIZE_MAX : Parameters.size(),
                  List);
  return S.CheckTemplateIdType(ElaboratedTypeKeyword::None,
                               TemplateName(Template), At, List, nullptr,
                               /*ForNestedNameSpecifier=*/false);
}

bool Synthesis::complete(QualType Type, SourceLocation At) {
  return S.isCompleteType(At, Type);
}

SmallVector<NamedDecl *> Synthesis::lookUp(const DeclContext *In,
                                           DeclarationName Name) {
  LookupResult Found(S, Name, {}, Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  S.LookupQualifiedName(Found, const_cast<DeclContext *>(In));
  return {Found.begin(), Found.end()};
}

template <typename Builder> static Expr *attempt(Sema &S, Builder Build) {
  llvm::SaveAndRestore Side(S.CUDA().CurCUDATargetCtx.Target,
                            CUDAFunctionTarget::Host);
  DiagnosticErrorTrap Errors(S.getDiagnostics());
  ExprResult Built = Build();
  S.DiscardCleanupsInEvaluationContext();
  bool IsSound = Built.isUsable() && !Built.get()->containsErrors() &&
                 !Errors.hasErrorOccurred();
  return IsSound ? Built.get() : nullptr;
}

Expr *Synthesis::call(Expr *Callee, Arguments With, SourceLocation At) {
  return attempt(
      S, [&] { return S.BuildCallExpr(nullptr, Callee, At, With, At); });
}

/// Null unless there are some, and Found has a template to give them to.
static const TemplateArgumentListInfo *
explicitArguments(Sema &S, ArrayRef<NamedDecl *> Found,
                  ArrayRef<TemplateArgument> Arguments,
                  TemplateArgumentListInfo &List) {
  appendArguments(S, Arguments, SIZE_MAX, List);
  auto IsTemplate = [](const NamedDecl *D) {
    return isa<FunctionTemplateDecl>(D->getUnderlyingDecl());
  };
  return List.size() && llvm::any_of(Found, IsTemplate) ? &List : nullptr;
}

Expr *Synthesis::callByName(const DeclContext *In, DeclarationName Name,
                            TemplateArguments Explicit, Arguments With,
                            SourceLocation At) {
  return attempt(S, [&]() -> ExprResult {
    LookupResult Found(S, Name, At, Sema::LookupOrdinaryName);
    S.LookupQualifiedName(Found, const_cast<DeclContext *>(In));
    CXXScopeSpec NoScope;
    TemplateArgumentListInfo List(At, At);
    ExprResult Callee =
        explicitArguments(S, lookUp(In, Name), Explicit, List)
            ? S.BuildTemplateIdExpr(NoScope, {}, Found, false, &List)
            : S.BuildDeclarationNameExpr(NoScope, Found, false);
    return Callee.isUsable()
               ? S.BuildCallExpr(nullptr, Callee.get(), At, With, At)
               : ExprError();
  });
}

Expr *Synthesis::callMember(Expr *Object, DeclarationName Name,
                            TemplateArguments Explicit, Arguments With,
                            SourceLocation At) {
  return attempt(S, [&]() -> ExprResult {
    CXXScopeSpec NoScope;
    TemplateArgumentListInfo List(At, At);
    ExprResult Member = S.BuildMemberReferenceExpr(
        Object, Object->getType(), At, false, NoScope, {}, nullptr,
        DeclarationNameInfo(Name, At),
        explicitArguments(S,
                          lookUp(Object->getType()->getAsCXXRecordDecl(), Name),
                          Explicit, List),
        nullptr);
    return Member.isUsable()
               ? S.BuildCallExpr(nullptr, Member.get(), At, With, At)
               : ExprError();
  });
}

Expr *Synthesis::construct(QualType Type, Arguments With, SourceLocation At) {
  return attempt(S, [&] {
    return S.BuildCXXTypeConstructExpr(
        context().getTrivialTypeSourceInfo(Type, At), At, With, At, false);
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
