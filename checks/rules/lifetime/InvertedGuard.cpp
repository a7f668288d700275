#include "lifetime/InvertedGuard.h"
#include "check/Wording.h"
#include "lower/Spelling.h"
#include "lower/WrittenCode.h"

using namespace clang;

namespace cudatidy {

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

static std::optional<Finding> judge(const IfStmt &If, const FunctionDecl &In) {
  const Expr *Null =
      If.getCond() && !If.getElse() ? nullBy(If.getCond()) : nullptr;
  // The arm may give it a value first, or be the way out after a failure.
  const auto *Block = dyn_cast<CompoundStmt>(If.getThen());
  if (!Null || (Block && (Block->body_empty() || Block->size() > 2 ||
                          isa<ReturnStmt, GotoStmt>(Block->body_back()))))
    return std::nullopt;
  auto Calls = lower::cudaCallsIn(Block ? Block->body_front() : If.getThen());
  if (Calls.size() != 1 || !Calls[0].Call->getNumArgs() ||
      !llvm::is_contained({models::Action::Release, models::Action::Destroy},
                          Calls[0].Row->Does))
    return std::nullopt;
  std::string Name = lower::spell(Null->IgnoreParenCasts());
  if (Name.empty() ||
      lower::spell(Calls[0].Call->getArg(0)->IgnoreParenCasts()) != Name)
    return std::nullopt;
  Finding F = lower::findingIn(
      In, *Calls[0].Call, checks::ResourceLeak.Info.Name,
      Calls[0].Row->Name + " is called only where " + quoted(Name, "") +
          " is null, so what it points to leaks");
  F.Notes.push_back(
      {lower::locate(In.getASTContext(), If.getCond()->getBeginLoc()),
       "turn this test around"});
  return F;
}

std::vector<Finding> judgeInvertedGuards(const FunctionDecl &Written) {
  std::vector<Finding> Found;
  lower::forEachStatement(Written.getBody(), [&](const Stmt *S) {
    if (const auto *If = dyn_cast<IfStmt>(S))
      if (std::optional<Finding> F = judge(*If, Written))
        Found.push_back(std::move(*F));
  });
  return Found;
}

} // namespace cudatidy
