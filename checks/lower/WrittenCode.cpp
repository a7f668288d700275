#include "lower/WrittenCode.h"
#include "lower/ModelFiles.h"
#include "models/Table.h"

using namespace clang;

namespace cudatidy::lower {

void forEachStatement(const Stmt *Root,
                      llvm::function_ref<void(const Stmt *)> Visit) {
  for (SmallVector<const Stmt *, 32> Open = {Root}; !Open.empty();)
    if (const Stmt *S = Open.pop_back_val()) {
      Visit(S);
      llvm::append_range(Open, S->children());
    }
}

const Expr *WrittenCall::argument(models::Role R) const {
  size_t Index = llvm::find(Row->Roles, R) - Row->Roles.begin();
  return Index < std::min<size_t>(Row->Roles.size(), Call->getNumArgs())
             ? Call->getArg(Index)->IgnoreParenCasts()
             : nullptr;
}

static const models::Function *rowOf(const CallExpr &Call) {
  const Expr *Callee = Call.getCallee()->IgnoreParenImpCasts();
  DeclarationName Name;
  if (const auto *Known = dyn_cast<DeclRefExpr>(Callee))
    Name = Known->getDecl()->getDeclName();
  else if (const auto *Open = dyn_cast<UnresolvedLookupExpr>(Callee))
    Name = Open->getName();
  const IdentifierInfo *Word = Name.getAsIdentifierInfo();
  return Word ? models::Table::builtIn().find(Word->getName()) : nullptr;
}

SmallVector<WrittenCall, 1> cudaCallsIn(const Stmt *Root) {
  SmallVector<WrittenCall, 1> Found;
  forEachStatement(Root, [&](const Stmt *S) {
    const auto *Call = dyn_cast<CallExpr>(S);
    if (const models::Function *Row = Call ? rowOf(*Call) : nullptr;
        Row && Row->usesCuda())
      Found.push_back({Call, Row});
  });
  return Found;
}

Finding findingIn(const FunctionDecl &In, const Stmt &At, StringRef Check,
                  const Twine &Message) {
  return {locate(In.getASTContext(), At.getBeginLoc()), Check.str(),
          Severity::Warning, Message.str(), plainName(&In)};
}

} // namespace cudatidy::lower
