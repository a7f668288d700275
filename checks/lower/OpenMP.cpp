// OpenMP's pragmas are not parsed, so a parallel region runs as one thread.
// That thread still has its own copy of each variable that is declared private.
#include "lower/FunctionBuilder.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::lower {

/// The names in the `private` and `firstprivate` clauses between two tokens.
static SmallVector<StringRef> privateNames(SourceLocation From,
                                           SourceLocation To,
                                           const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Begin] = Sources.getDecomposedExpansionLoc(From);
  auto [OtherFile, End] = Sources.getDecomposedExpansionLoc(To);
  SmallVector<StringRef> Names;
  if (File.isInvalid() || File != OtherFile)
    return Names;
  StringRef Text = Sources.getBufferData(File);
  Lexer Raw({}, Context.getLangOpts(), Text.begin(), Text.begin() + Begin,
            Text.end());
  bool IsInDirective = false, IsInClause = false;
  Token Next;
  while (Raw.getBufferLocation() < Text.begin() + End &&
         !Raw.LexFromRawLexer(Next)) {
    if (Next.isAtStartOfLine())
      IsInDirective = Next.is(tok::hash);
    if (!IsInDirective || Next.is(tok::r_paren))
      IsInClause = false;
    else if (Next.is(tok::raw_identifier) && IsInClause)
      Names.push_back(Next.getRawIdentifier());
    else if (Next.is(tok::raw_identifier))
      IsInClause = llvm::is_contained({"private", "firstprivate"},
                                      Next.getRawIdentifier());
  }
  return Names;
}

void FunctionBuilder::statementWithPrivates(const Stmt *S,
                                            SourceLocation Previous) {
  SmallVector<StringRef> Private =
      privateNames(Previous, S->getBeginLoc(), Context);
  struct Original {
    Register Address, Copy;
    QualType Type;
  };
  SmallVector<Original> Originals;
  SmallVector<const Stmt *> Open = {S};
  while (!Private.empty() && !Open.empty()) {
    const Stmt *Part = Open.pop_back_val();
    if (!Part)
      continue;
    llvm::append_range(Open, Part->children());
    const auto *Ref = dyn_cast<DeclRefExpr>(Part);
    const auto *V = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
    if (!V || !llvm::is_contained(Private, V->getName()) ||
        (Variables.contains(V) ? Variables[V].IsValue : V->hasLocalStorage()))
      continue;
    llvm::erase(Private, V->getName());
    Originals.push_back({variable(V), local(Ref->getType()), Ref->getType()});
    copy({Originals.back().Copy}, {Originals.back().Address}, Ref->getType());
  }
  statement(S);
  for (const Original &Outer : Originals)
    if (Outer.Type.isTriviallyCopyableType(Context))
      copy({Outer.Address}, {Outer.Copy}, Outer.Type);
    else
      forget(Outer.Address, Outer.Type);
}

} // namespace cudatidy::lower
