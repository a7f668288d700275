#include "lower/Spelling.h"
#include "ir/Limits.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy::lower {

static constexpr unsigned Deepest = 8;

static const Expr *bare(const Expr *E) {
  while (true) {
    const Expr *Inner = E->IgnoreParenCasts()->IgnoreImplicit();
    if (const auto *Copy = dyn_cast<CXXConstructExpr>(Inner);
        Copy && Copy->getNumArgs() == 1)
      Inner = Copy->getArg(0);
    if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Inner);
        Opaque && Opaque->getSourceExpr())
      Inner = Opaque->getSourceExpr();
    if (Inner == E)
      return E;
    E = Inner;
  }
}

static bool append(const Expr *E, std::string &Out, unsigned Depth) {
  E = bare(E);
  auto Part = [&](const Expr *Sub) {
    return Depth < Deepest && append(Sub, Out, Depth + 1);
  };
  auto Text = [&](StringRef Words) {
    Out += Words;
    return true;
  };
  auto Tight = [&](const Expr *Sub) {
    bool IsLoose = isa<BinaryOperator, UnaryOperator>(bare(Sub));
    return Text(IsLoose ? "(" : "") && Part(Sub) && Text(IsLoose ? ")" : "");
  };
  auto Named = [&](const NamedDecl *D) {
    return D->getIdentifier() && !D->isImplicit() && Text(D->getName());
  };

  if (const auto *Ref = dyn_cast<DeclRefExpr>(E)) {
    // A range-based for loop's own variables stand for what it loops over.
    const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
    if (Var && Var->isImplicit() && Var->getInit() &&
        Var->getName().starts_with("__")) {
      const Expr *Init = bare(Var->getInit());
      if (const auto *Begin = dyn_cast<CXXMemberCallExpr>(Init);
          Begin && Var->getName().starts_with("__begin"))
        return Part(Begin->getImplicitObjectArgument());
      return Part(Init);
    }
    return Ref->getDecl()->getIdentifier() && Text(Ref->getDecl()->getName());
  }
  if (isa<CXXThisExpr>(E))
    return Text("this");
  if (const auto *Number = dyn_cast<IntegerLiteral>(E))
    return Text(llvm::toString(Number->getValue(), 10, false));
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    if (Member->isImplicitAccess())
      return Named(Member->getMemberDecl());
    return Tight(Member->getBase()) && Text(Member->isArrow() ? "->" : ".") &&
           Named(Member->getMemberDecl());
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return Tight(Subscript->getBase()) && Text("[") &&
           Part(Subscript->getIdx()) && Text("]");
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && !Unary->isPostfix())
    return Text(UnaryOperator::getOpcodeStr(Unary->getOpcode())) &&
           Tight(Unary->getSubExpr());
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    auto Side = [&](const Expr *Sub) {
      return Binary->isAdditiveOp() && Sub == Binary->getLHS() ? Part(Sub)
                                                               : Tight(Sub);
    };
    return Side(Binary->getLHS()) && Text(" ") &&
           Text(Binary->getOpcodeStr()) && Text(" ") && Side(Binary->getRHS());
  }
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E)) {
    if (Operator->getOperator() == OO_Subscript && Operator->getNumArgs() == 2)
      return Tight(Operator->getArg(0)) && Text("[") &&
             Part(Operator->getArg(1)) && Text("]");
    return Operator->getOperator() == OO_Arrow && Part(Operator->getArg(0));
  }
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    auto Written = ArrayRef(Call->getArgs(), Call->getNumArgs())
                       .take_until(llvm::IsaPred<CXXDefaultArgExpr>);
    return Written.size() <= 1 && Part(Call->getCallee()) && Text("(") &&
           (Written.empty() || Part(Written[0])) && Text(")");
  }
  return false;
}

std::string spell(const Expr *E) {
  std::string Text;
  return append(E, Text, 0) && Text.size() <= limits::SpellingLength ? Text
                                                                     : "";
}

std::string spellBase(const Expr *LValue) {
  const Expr *E = bare(LValue);
  const Expr *Pointer = nullptr;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    Pointer = Subscript->getBase();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(E);
           Unary && Unary->getOpcode() == UO_Deref)
    Pointer = Unary->getSubExpr();
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
           Operator && Operator->getNumArgs())
    Pointer = Operator->getArg(0);
  else if (const auto *Member = dyn_cast<MemberExpr>(E);
           Member && isa<FieldDecl>(Member->getMemberDecl()))
    return Member->isArrow() ? spell(Member->getBase())
                             : spellBase(Member->getBase());
  if (!Pointer)
    return spell(E);
  // An element of a two-dimensional array is reached through what the row is.
  if (bare(Pointer)->getType()->isArrayType() &&
      isa<ArraySubscriptExpr>(bare(Pointer)))
    return spellBase(Pointer);
  while (const auto *Sum = dyn_cast<BinaryOperator>(bare(Pointer))) {
    if (!Sum->isAdditiveOp())
      break;
    Pointer = Sum->getLHS();
  }
  return spell(Pointer);
}

} // namespace cudatidy::lower
