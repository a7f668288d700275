#include "lower/RowCall.h"
#include "lower/LibraryTypes.h"
#include "lower/ModelFiles.h"
#include "lower/WrittenCode.h"
#include "models/Table.h"

using namespace clang;

namespace cudatidy::lower {

std::optional<RowCall> RowCall::of(const SeenCall &Seen) {
  const FunctionDecl *Callee = Seen.Call.getDirectCallee();
  if (!Callee || !Callee->getIdentifier() ||
      !isStatus(Callee->getReturnType()) ||
      !Callee->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      !LibraryTypes(Seen.Context).isLibrary(Callee))
    return std::nullopt;
  const models::Function *Row =
      models::Table::builtIn().find(Callee->getName());
  return Row ? std::optional(RowCall{Seen, *Row}) : std::nullopt;
}

const Expr *RowCall::argument(models::Role R) const {
  return WrittenCall{&Seen.Call, &Row}.argument(R);
}

Finding findingAt(const SeenCall &Seen, StringRef Check, const Twine &Message) {
  return {locate(Seen.Context, Seen.Call.getBeginLoc()), Check.str(),
          Severity::Warning, Message.str(),
          Seen.Caller ? plainName(Seen.Caller) : ""};
}

} // namespace cudatidy::lower
