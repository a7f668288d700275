#include "transfers/SizeOfPointer.h"
#include "check/Check.h"
#include "check/Wording.h"
#include "lower/LibraryTypes.h"
#include "lower/RowCall.h"
#include "lower/Spelling.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudatidy {

/// Its elements cannot be inside it, as they are in a std::array.
static bool hasNoArray(const CXXRecordDecl *Class) {
  auto IsBare = [](const CXXRecordDecl *Part) {
    return llvm::all_of(Part->fields(), [](const FieldDecl *F) {
      const CXXRecordDecl *Inner = F->getType()->getAsCXXRecordDecl();
      return Inner ? hasNoArray(Inner) : !F->getType()->isArrayType();
    });
  };
  return IsBare(Class) && Class->forallBases(IsBare);
}

/// Whether E is `name.data()` or `&name[0]`, perhaps inside a conversion.
static bool isElementsOf(const Expr *E, StringRef Name) {
  E = E->IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(E))
    return Address->getOpcode() == UO_AddrOf &&
           isElementsOf(Address->getSubExpr(), Name);
  if (const auto *Index = dyn_cast<CXXOperatorCallExpr>(E))
    return Index->getOperator() == OO_Subscript &&
           lower::spell(Index->getArg(0)) == Name;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(E))
    return Member->getNumArgs() == 0 &&
           lower::spell(Member->getImplicitObjectArgument()) == Name;
  const auto *Call = dyn_cast<CallExpr>(E);
  return Call && Call->getNumArgs() == 1 && isElementsOf(Call->getArg(0), Name);
}

static std::optional<Finding> judgeContainer(const lower::RowCall &C,
                                             const Expr *Measured) {
  const CXXRecordDecl *Class = Measured->getType()->getAsCXXRecordDecl();
  std::string Name = lower::spell(Measured);
  if (Name.empty() || !lower::LibraryTypes(C.Seen.Context).isLibrary(Class) ||
      !hasNoArray(Class))
    return std::nullopt;
  for (models::Role End : {models::Role::Destination, models::Role::Source})
    if (const Expr *Pointer = C.argument(End);
        Pointer && isElementsOf(Pointer, Name)) {
      Finding F = lower::findingAt(
          C.Seen, checks::TransferSize.Info.Name,
          C.Row.Name + " is given the size of the object " + quoted(Name, "") +
              ", and not of its elements, so it covers " +
              Twine(C.Seen.Context.getTypeSizeInChars(Measured->getType())
                        .getQuantity()) +
              " bytes");
      F.Notes.push_back({lower::locate(C.Seen.Context, Measured->getBeginLoc()),
                         "use the number of elements times the size of one"});
      return F;
    }
  return std::nullopt;
}

std::optional<Finding> judgeSizeOfPointer(const lower::SeenCall &Seen) {
  std::optional<lower::RowCall> C = lower::RowCall::of(Seen);
  const auto *Size = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(
      C ? C->argument(models::Role::Bytes) : nullptr);
  if (!Size || Size->getKind() != UETT_SizeOf || Size->isArgumentType() ||
      C->Row.has(models::Role::Count))
    return std::nullopt;
  const Expr *Measured = Size->getArgumentExpr()->IgnoreParens();
  if (Measured->getType()->getAsCXXRecordDecl())
    return judgeContainer(*C, Measured);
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
