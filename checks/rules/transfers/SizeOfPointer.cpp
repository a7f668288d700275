#include "transfers/SizeOfPointer.h"
#include "check/Check.h"
#include "check/Wording.h"
#include "lower/RowCall.h"
#include "lower/Spelling.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cudatidy {

std::optional<Finding> judgeSizeOfPointer(const lower::SeenCall &Seen) {
  std::optional<lower::RowCall> C = lower::RowCall::of(Seen);
  const auto *Size = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(
      C ? C->argument(models::Role::Bytes) : nullptr);
  if (!Size || Size->getKind() != UETT_SizeOf || Size->isArgumentType() ||
      C->Row.has(models::Role::Count))
    return std::nullopt;
  const Expr *Measured = Size->getArgumentExpr()->IgnoreParens();
  QualType Pointee = Measured->getType()->getPointeeType();
  // One element of a pointer's own size is copied whole.
  if (!Measured->getType()->isPointerType() || Pointee->isIncompleteType() ||
      Pointee->isFunctionType() ||
      Seen.Context.getTypeSize(Pointee) ==
          Seen.Context.getTypeSize(Measured->getType()))
    return std::nullopt;
  std::string Name = lower::spell(Measured);
  for (models::Role End : {models::Role::Destination, models::Role::Source})
    if (const Expr *Pointer = C->argument(End);
        Pointer && !Name.empty() && lower::spell(Pointer) == Name) {
      Finding F = lower::findingAt(
          Seen, checks::TransferSize.Info.Name,
          C->Row.Name + " is given the size of the pointer " +
              quoted(Name, "") +
              ", and not of what it points to, so it covers 8 bytes");
      F.Notes.push_back(
          {lower::locate(Seen.Context, Size->getBeginLoc()),
           "use the number of elements times sizeof(*" + Name + ")"});
      return F;
    }
  return std::nullopt;
}

} // namespace cudatidy
