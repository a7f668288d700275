#include "lifetime/InvertedGuard.h"
#include "check/Wording.h"
#include "lower/Lower.h"
#include "lower/ModelFiles.h"
#include "lower/Spelling.h"
#include "models/Table.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

static void forEachStatement(const Stmt *Root,
                             llvm::function_ref<void(const Stmt *)> Visit) {
  for (SmallVector<const Stmt *, 32> Open = {Root}; !Open.empty();)
    if (const Stmt *S = Open.pop_back_val()) {
      Visit(S);
      llvm::append_range(Open, S->children());
    }
}

/// The expression that is null where Test holds.
static const Expr *nullBy(const Expr *Test) {
  auto IsNull = [](const Expr *E) {
    const auto *Number = dyn_cast<IntegerLiteral>(E->IgnoreParenCasts());
    return isa<CXXNullPtrLiteralExpr, GNUNullExpr>(E->IgnoreParenCasts()) ||
           (Number && Number->getValue() == 0);
  };
  Test = Test->IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(Test))
    return Not->getOpcode() == UO_LNot ? Not->getSubExpr() : nullptr;
  const auto *Equal = dyn_cast<BinaryOperator>(Test);
  if (!Equal || Equal->getOpcode() != BO_EQ)
    return nullptr;
  if (IsNull(Equal->getLHS()))
    return Equal->getRHS();
  return IsNull(Equal->getRHS()) ? Equal->getLHS() : nullptr;
}

/// In a template, the callee may be no more than a name.
static const models::Function *releaseIn(const CallExpr &Call) {
  const Expr *Callee = Call.getCallee()->IgnoreParenImpCasts();
  DeclarationName Name;
  if (const auto *Known = dyn_cast<DeclRefExpr>(Callee))
    Name = Known->getDecl()->getDeclName();
  else if (const auto *Open = dyn_cast<UnresolvedLookupExpr>(Callee))
    Name = Open->getName();
  const IdentifierInfo *Word = Name.getAsIdentifierInfo();
  const models::Function *Row =
      Word ? models::Table::builtIn().find(Word->getName()) : nullptr;
  bool Releases = Row && (Row->Does == models::Action::Release ||
                          Row->Does == models::Action::Destroy);
  return Releases && Row->usesCuda() && Call.getNumArgs() ? Row : nullptr;
}

static std::optional<Finding> judge(const IfStmt &If, const FunctionDecl &In) {
  const Expr *Null =
      If.getCond() && !If.getElse() ? nullBy(If.getCond()) : nullptr;
  if (!Null)
    return std::nullopt;
  const CallExpr *Release = nullptr;
  forEachStatement(If.getThen(), [&](const Stmt *S) {
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && releaseIn(*Call) &&
        lower::spell(Call->getArg(0)->IgnoreParenCasts()) ==
            lower::spell(Null->IgnoreParenCasts()))
      Release = Call;
  });
  std::string Name = Release ? lower::spell(Null->IgnoreParenCasts()) : "";
  if (Name.empty())
    return std::nullopt;
  // The arm may give it a value first, or be the way out after a failure.
  const auto *Block = dyn_cast<CompoundStmt>(If.getThen());
  const Stmt *First = Block ? Block->body_front() : If.getThen();
  bool IsFirst = false;
  forEachStatement(First, [&](const Stmt *S) { IsFirst |= S == Release; });
  if (!IsFirst || (Block && isa<ReturnStmt, GotoStmt>(Block->body_back())))
    return std::nullopt;
  const ASTContext &Context = In.getASTContext();
  return Finding{lower::locate(Context, Release->getBeginLoc()),
                 checks::ResourceLeak.Info.Name.str(),
                 Severity::Warning,
                 (releaseIn(*Release)->Name + " is called only where " +
                  quoted(Name, "") + " is null, so what it points to leaks")
                     .str(),
                 lower::plainName(&In),
                 {{lower::locate(Context, If.getCond()->getBeginLoc()),
                   "turn this test around"}}};
}

std::vector<Finding> judgeInvertedGuards(const FunctionDecl &Written) {
  std::vector<Finding> Found;
  forEachStatement(Written.getBody(), [&](const Stmt *S) {
    if (const auto *If = dyn_cast<IfStmt>(S))
      if (std::optional<Finding> F = judge(*If, Written))
        Found.push_back(std::move(*F));
  });
  return Found;
}

} // namespace cudatidy
