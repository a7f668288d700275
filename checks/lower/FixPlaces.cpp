#include "lower/FixPlaces.h"
#include "ir/Limits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::lower {

/// Whether a goto, or a switch around S, can land inside it.
static bool holdsJumpTarget(const Stmt *S) {
  SmallVector<std::pair<const Stmt *, bool>, 16> Open = {{S, false}};
  while (!Open.empty()) {
    auto [Next, IsInSwitch] = Open.pop_back_val();
    if (!Next || isa<Expr, DeclStmt>(Next))
      continue;
    if (isa<LabelStmt>(Next) || (isa<SwitchCase>(Next) && !IsInSwitch))
      return true;
    for (const Stmt *Child : Next->children())
      Open.emplace_back(Child, IsInSwitch || isa<SwitchStmt>(Next));
  }
  return false;
}

/// Whether the text after the token at From and before To holds nothing that
/// may belong to the statement at To: a pragma, or a macro that can be one.
static bool isPlainGap(StringRef Text, unsigned From, unsigned To,
                       const LangOptions &Language) {
  // An inserted line would take the comment for itself.
  if (Text.slice(From, To).contains("NOLINTNEXTLINE"))
    return false;
  Lexer Raw({}, Language, Text.begin(), Text.begin() + From, Text.end());
  Token Next;
  Raw.LexFromRawLexer(Next);
  for (bool IsInDirective = false;;) {
    Raw.LexFromRawLexer(Next);
    if (Next.is(tok::eof) || Raw.getBufferLocation() > Text.begin() + To)
      return true;
    if (Next.isAtStartOfLine())
      IsInDirective = Next.is(tok::hash);
    if (IsInDirective ? Next.is(tok::raw_identifier) &&
                            Next.getRawIdentifier() == "pragma"
                      : !Next.isOneOf(tok::semi, tok::colon))
      return false;
  }
}

SourceLocation placeBefore(const Stmt *S, SourceLocation Previous,
                           const ASTContext &Context) {
  while (isa<SwitchCase, LabelStmt>(S)) {
    const auto *Case = dyn_cast<SwitchCase>(S);
    Previous = Case ? Case->getColonLoc() : S->getBeginLoc();
    S = Case ? Case->getSubStmt() : cast<LabelStmt>(S)->getSubStmt();
  }
  const SourceManager &Sources = Context.getSourceManager();
  if (Previous.isInvalid() || S->getBeginLoc().isInvalid() ||
      isa<AttributedStmt>(S))
    return {};
  SourceLocation Begin = Sources.getExpansionLoc(S->getBeginLoc());
  auto [File, To] = Sources.getDecomposedLoc(Begin);
  auto [PreviousFile, From] =
      Sources.getDecomposedLoc(Sources.getExpansionRange(Previous).getEnd());
  bool IsCertain =
      File == PreviousFile && From < To && !holdsJumpTarget(S) &&
      isPlainGap(Sources.getBufferData(File), From, To, Context.getLangOpts());
  return IsCertain ? Begin : SourceLocation();
}

std::optional<StreamPlace> placeForStream(const CallExpr *Shape,
                                          const ASTContext &Context) {
  namespace scan = dependency_directives_scan;
  const SourceManager &Sources = Context.getSourceManager();
  StreamPlace Place{Shape->getRParenLoc()};
  while (Place.End.isMacroID() && Sources.isMacroArgExpansion(Place.End))
    Place.End = Sources.getImmediateSpellingLoc(Place.End);
  if (!isa<CXXDefaultArgExpr>(Shape->getArg(3)) || Place.End.isInvalid() ||
      Place.End.isMacroID())
    return std::nullopt;
  auto [File, Offset] = Sources.getDecomposedLoc(Place.End);
  StringRef Text = Sources.getBufferData(File);
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  if (scanSourceForDependencyDirectives(Text, Tokens, Directives))
    return std::nullopt;

  // For each #if that is open, the best line so far, or 0.
  SmallVector<size_t> Next = {0};
  for (const scan::Directive &D : Directives) {
    if (D.Tokens.empty() || D.Tokens.front().Offset > Offset)
      break;
    if (llvm::is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                           D.Kind)) {
      Next.push_back(size_t(Next.back()));
    } else if (D.Kind == scan::pp_endif && Next.size() > 1) {
      Next.pop_back();
    } else if (llvm::is_contained({scan::pp_else, scan::pp_elif}, D.Kind) &&
               Next.size() > 1) {
      Next.back() = Next[Next.size() - 2];
    } else if (D.Kind == scan::pp_include) {
      StringRef Line = Text.slice(D.Tokens.front().Offset,
                                  Text.find('\n', D.Tokens.back().Offset) + 1);
      Place.Includes += Line;
      // A quoted one may be inside a namespace or a function.
      if (Line.contains('<') || !Next.back())
        Next.back() = Line.end() - Text.begin();
    }
  }
  if (!Next.back())
    return std::nullopt;
  Place.NextInclude = Sources.getComposedLoc(File, Next.back());
  return Place;
}

bool isStream(const Expr *E) {
  QualType Type = E->getType();
  const RecordDecl *Record = !Type.isNull() && Type->isPointerType()
                                 ? Type->getPointeeType()->getAsRecordDecl()
                                 : nullptr;
  return Record && Record->getName() == "CUstream_st";
}

static const ValueDecl *declarationOf(const Stmt *S) {
  if (const auto *Member = dyn_cast<MemberExpr>(S))
    return Member->getMemberDecl();
  const auto *Ref = dyn_cast<DeclRefExpr>(S);
  return Ref ? Ref->getDecl() : nullptr;
}

/// The operand that S only reads, or only takes a field of.
static const Expr *unchangedOperand(const Stmt *S) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
      Cast && (Cast->getCastKind() == CK_LValueToRValue ||
               Cast->getType().isConstQualified()))
    return Cast->getSubExpr();
  const auto *Member = dyn_cast<MemberExpr>(S);
  return Member && isa<FieldDecl>(Member->getMemberDecl()) ? Member->getBase()
                                                           : nullptr;
}

uint32_t StreamNames::offsetOf(SourceLocation Where) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Where.isValid() ? Sources.getFileOffset(Sources.getFileLoc(Where)) : 0;
}

bool StreamNames::mayChangeStreams(const FunctionDecl *Callee, unsigned Depth) {
  if (!Callee)
    return true;
  if (Context.getSourceManager().isInSystemHeader(Callee->getLocation()) ||
      Callee->getBuiltinID())
    return Callee->getIdentifier() &&
           (Callee->getName() == "cudaStreamDestroy" ||
            Callee->getName() == "cudaDeviceReset" ||
            Callee->getName().starts_with("cuStreamDestroy"));
  if (Callee->hasAttr<CUDAGlobalAttr>() || Callee->isDefaulted())
    return false;
  return !Callee->hasBody(Callee) || Depth == limits::CallsSearchedForFix ||
         changesIn(Callee, Depth + 1).AffectCallers;
}

const StreamNames::Changes &StreamNames::changesIn(const FunctionDecl *F,
                                                   unsigned Depth) {
  if (auto [It, IsNew] = Known.try_emplace(F); !IsNew)
    return It->second;
  struct Visit {
    const Stmt *S;
    uint32_t ScopeEnd;
    bool IsUnchanged;
  };
  Changes Found;
  SmallVector<Visit, 32> Open = {{F->getBody(), 0, false}};
  while (!Open.empty()) {
    auto [S, ScopeEnd, IsUnchanged] = Open.pop_back_val();
    if (!S)
      continue;
    const auto *E = dyn_cast<Expr>(S);
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *V = dyn_cast<VarDecl>(D))
          Found.List.push_back({offsetOf(V->getLocation()), ScopeEnd, V, true});
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      if (mayChangeStreams(Call->getDirectCallee(), Depth)) {
        Found.List.push_back({offsetOf(S->getEndLoc()), ScopeEnd, nullptr});
        Found.AffectCallers = true;
      }
    } else if (E && E->isLValue() && !IsUnchanged &&
               isa<DeclRefExpr, MemberExpr, UnaryOperator, ArraySubscriptExpr>(
                   E)) {
      const ValueDecl *Of = declarationOf(E);
      if (isStream(E) && Of && Of->getType()->isReferenceType())
        Of = nullptr;
      if (Of || isStream(E))
        Found.List.push_back({offsetOf(E->getExprLoc()), ScopeEnd, Of});
      const auto *V = dyn_cast_or_null<VarDecl>(Of);
      Found.AffectCallers |= isStream(E) && !(V && V->hasLocalStorage());
    }
    if (isa<CompoundStmt, IfStmt, SwitchStmt, ForStmt, CXXForRangeStmt,
            WhileStmt>(S))
      ScopeEnd = offsetOf(S->getEndLoc());
    for (const Stmt *Child : S->children())
      Open.push_back(
          {Child, ScopeEnd,
           isa<ParenExpr>(S) ? IsUnchanged : Child == unchangedOperand(S)});
  }
  return Known[F] = std::move(Found);
}

uint32_t StreamNames::validUntil(const Expr *Name, const FunctionDecl *F) {
  SmallVector<const ValueDecl *> Path;
  const Expr *Root = Name;
  while (const auto *Member = dyn_cast<MemberExpr>(Root)) {
    Path.push_back(Member->getMemberDecl());
    Root = Member->getBase()->IgnoreParenImpCasts();
  }
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Root);
      Ref && !Ref->hasQualifier())
    Path.push_back(Ref->getDecl());
  else if (!isa<CXXThisExpr>(Root) || Path.empty())
    return 0;

  uint32_t Use = offsetOf(Name->getExprLoc()), Until = offsetOf(F->getEndLoc());
  for (const Change &C : changesIn(F, 0).List) {
    bool IsOnPath = llvm::is_contained(Path, C.Of);
    bool Hides =
        C.IsDeclaration && C.Of->getDeclName() == Path.back()->getDeclName();
    if (C.Offset >= Use && (!C.Of || IsOnPath || Hides))
      Until = std::min(Until, C.Offset);
    // Past the branch that declares or creates it, there may be no stream.
    else if (IsOnPath && C.ScopeEnd > Use)
      Until = std::min(Until, C.ScopeEnd);
  }
  return Until;
}

} // namespace cudatidy::lower
