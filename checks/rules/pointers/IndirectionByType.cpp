#include "pointers/IndirectionByType.h"
#include "check/Check.h"
#include "check/Wording.h"
#include "lower/RowCall.h"
#include "lower/Spelling.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

using lower::RowCall;
using models::Action;
using models::Role;

static const Expr *operandOfAddressOf(const Expr *E) {
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(E);
  return Unary && Unary->getOpcode() == UO_AddrOf
             ? Unary->getSubExpr()->IgnoreParens()
             : nullptr;
}

/// The plain host variable that E is, or is a direct part of.
static const VarDecl *variableHolding(const Expr *E) {
  while (const auto *Member = dyn_cast<MemberExpr>(E)) {
    if (Member->isArrow() ||
        Member->getMemberDecl()->getType()->isReferenceType())
      return nullptr;
    E = Member->getBase()->IgnoreParenImpCasts();
  }
  const auto *Ref = dyn_cast<DeclRefExpr>(E);
  const auto *V = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  bool IsPlain = V && !V->getType()->isReferenceType() &&
                 !V->hasAttr<CUDADeviceAttr>() &&
                 !V->hasAttr<CUDAConstantAttr>() && !V->hasAttr<AnnotateAttr>();
  return IsPlain ? V : nullptr;
}

/// Whether a pointer to this could only point at data, never at a pointer.
static bool isPlainData(QualType Type) {
  Type = QualType(Type->getBaseElementTypeUnsafe(), 0);
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    return Record->isCompleteDefinition() && !Record->field_empty() &&
           !Record->isUnion() && isPlainData(Record->field_begin()->getType());
  // Bytes and pointer-sized integers may well hold an address.
  return Type->isRealFloatingType() ||
         Type->isSpecificBuiltinType(BuiltinType::Int) ||
         Type->isSpecificBuiltinType(BuiltinType::UInt) ||
         Type->isSpecificBuiltinType(BuiltinType::Short) ||
         Type->isSpecificBuiltinType(BuiltinType::UShort) ||
         Type->isBooleanType();
}

static void forEachCall(const Stmt *S, const lower::SeenCall &Beside,
                        llvm::function_ref<void(const RowCall &)> Visit) {
  if (!S)
    return;
  if (const auto *Call = dyn_cast<CallExpr>(S))
    if (lower::SeenCall Other{*Call, Beside.Caller, false, Beside.Context,
                              Beside.Found};
        std::optional<RowCall> Row = RowCall::of(Other))
      Visit(*Row);
  for (const Stmt *Child : S->children())
    forEachCall(Child, Beside, Visit);
}

static bool isRegistered(const VarDecl *V, const lower::SeenCall &Seen) {
  if (Seen.Caller && Seen.Found.try_emplace(&checks::PointerIndirection).second)
    forEachCall(Seen.Caller->getBody(), Seen, [&](const RowCall &Other) {
      const Expr *Part = operandOfAddressOf(Other.argument(Role::Pointer));
      if (Other.Row.Does == Action::Register && Part)
        Seen.Found[variableHolding(Part)] = &Other.Seen.Call;
    });
  // A global struct may be registered anywhere.
  return Seen.Found.contains(V) ||
         (!V->isLocalVarDeclOrParm() && !V->getType()->isPointerType());
}

/// A fix is offered only where the call is written once, for one type.
static void offerEdit(Finding &F, const RowCall &C, SourceLocation At,
                      unsigned Length, StringRef Text) {
  const SourceManager &Sources = C.Seen.Context.getSourceManager();
  SourceLocation Begin = C.Seen.Call.getBeginLoc();
  auto IsWrittenInPlace = [&](SourceLocation L) {
    return Sources.getSpellingLoc(L) == Sources.getFileLoc(L);
  };
  if (IsWrittenInPlace(At) && IsWrittenInPlace(Begin) &&
      !(C.Seen.Caller && C.Seen.Caller->isTemplateInstantiation()))
    F.Fix.push_back({lower::locate(C.Seen.Context, At), Length, Text.str()});
}

static Finding oneTooMany(const RowCall &C, const Expr *Argument,
                          StringRef Effect) {
  std::string Name =
      quoted(lower::spell(operandOfAddressOf(Argument)), "the pointer");
  Finding F =
      lower::findingAt(C.Seen, checks::PointerIndirection.Info.Name,
                       C.Row.Name + " is given the address of " + Name +
                           ", and not the memory that it points to; " + Effect);
  F.Notes.push_back({lower::locate(C.Seen.Context, Argument->getBeginLoc()),
                     "remove the '&'"});
  offerEdit(F, C, Argument->getBeginLoc(), 1, "");
  return F;
}

static std::optional<Finding> judgeResult(const RowCall &C) {
  const Expr *Out = C.argument(Role::Out);
  if (!Out || !Out->getType()->isPointerType() || !Out->isLValue() ||
      !isPlainData(Out->getType()->getPointeeType()))
    return std::nullopt;
  std::string Name = quoted(lower::spell(Out), "the pointer");
  Finding F =
      lower::findingAt(C.Seen, checks::PointerIndirection.Info.Name,
                       C.Row.Name + " is given the value of " + Name +
                           ", and not its address, so it never sets it");
  F.Notes.push_back(
      {lower::locate(C.Seen.Context, Out->getBeginLoc()), "add a '&'"});
  offerEdit(F, C, Out->getBeginLoc(), 0, "&");
  return F;
}

static std::optional<Finding> judgeBlock(const RowCall &C) {
  const Expr *Argument = C.argument(Role::Pointer),
             *Pointer = operandOfAddressOf(Argument);
  if (!Pointer || !Pointer->getType()->isPointerType())
    return std::nullopt;
  const VarDecl *Holder = variableHolding(Pointer);
  // Nobody frees an object by way of its member, but one may be in registered
  // memory.
  bool IsWrong = C.Row.Does == Action::Release
                     ? Holder || isa<MemberExpr>(Pointer)
                     : Holder && !isRegistered(Holder, C.Seen);
  return IsWrong ? std::optional(oneTooMany(C, Argument, "the call fails"))
                 : std::nullopt;
}

static std::optional<Finding> judgeRegistration(const RowCall &C) {
  const Expr *Argument = C.argument(Role::Pointer),
             *Pointer = operandOfAddressOf(Argument);
  const Expr *Bytes = C.argument(Role::Bytes);
  if (!Pointer || !Bytes || !Pointer->getType()->isPointerType() ||
      !isa<DeclRefExpr>(Pointer) || !variableHolding(Pointer))
    return std::nullopt;
  std::optional<llvm::APSInt> Size =
      Bytes->getIntegerConstantExpr(C.Seen.Context);
  if (Size ? *Size <= 8 : !isa<BinaryOperator>(Bytes))
    return std::nullopt;
  return oneTooMany(C, Argument, "that memory stays pageable");
}

static std::optional<Finding> judgeCopy(const RowCall &C) {
  const ASTContext &Context = C.Seen.Context;
  auto ValueOf = [&](Role R) -> std::optional<int64_t> {
    const Expr *E = C.argument(R);
    Expr::EvalResult Result;
    if (!E || E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
      return std::nullopt;
    return Result.Val.getInt().tryExtValue();
  };
  std::optional<int64_t> Kind = ValueOf(Role::Kind),
                         Bytes = ValueOf(Role::Bytes);
  for (bool IsDestination : {true, false}) {
    const Expr *Argument =
        C.argument(IsDestination ? Role::Destination : Role::Source);
    const Expr *Other =
        C.argument(IsDestination ? Role::Source : Role::Destination);
    const Expr *Pointer = operandOfAddressOf(Argument);
    const VarDecl *Holder = Pointer && Pointer->getType()->isPointerType()
                                ? variableHolding(Pointer)
                                : nullptr;
    if (!Holder || isRegistered(Holder, C.Seen))
      continue;
    if (C.Row.has(IsDestination ? models::ToDevice : models::FromDevice) ||
        (Kind && *Kind < 4 && (*Kind & (IsDestination ? 1 : 2))))
      return oneTooMany(C, Argument,
                        "the call fails with cudaErrorInvalidValue");
    // To copy the pointer itself, the size is a pointer's, and so is what the
    // other end holds.
    const clang::Type *Far =
        Other ? Other->getType()->getPointeeOrArrayElementType() : nullptr;
    QualType Near = Pointer->getType()->getPointeeType();
    bool CopiesPointees =
        Far && Context.hasSameUnqualifiedType(QualType(Far, 0), Near) &&
        isPlainData(Near);
    if (isa<DeclRefExpr>(Pointer) &&
        (Bytes
             ? *Bytes > 8 || (*Bytes != 8 && CopiesPointees)
             : CopiesPointees && isa<BinaryOperator>(C.argument(Role::Bytes))))
      return oneTooMany(
          C, Argument,
          IsDestination
              ? "the copy overwrites the pointer and what lies after it"
              : "the copy reads the pointer and what lies after it");
  }
  return std::nullopt;
}

/// Whether V has a use that is neither in the list nor a test for null.
static bool isUsedElsewhere(const Stmt *S, const VarDecl *V,
                            ArrayRef<const Expr *> Harmless) {
  if (!S || llvm::is_contained(Harmless, S))
    return false;
  if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
    return Ref->getDecl() == V;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
      Cast && Cast->getCastKind() == CK_PointerToBoolean)
    return false;
  if (const auto *Test = dyn_cast<BinaryOperator>(S);
      Test && Test->isEqualityOp() &&
      Test->getLHS()->getType()->isPointerType())
    return false;
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return isUsedElsewhere(Child, V, Harmless);
  });
}

/// An allocation into a by-value parameter that is at most filled, and then
/// lost.
static std::optional<Finding> judgeParameter(const RowCall &C) {
  const Expr *Target = operandOfAddressOf(C.argument(Role::Out));
  const auto *Parameter =
      dyn_cast_or_null<ParmVarDecl>(Target ? variableHolding(Target) : nullptr);
  if (!Parameter || !C.Seen.Caller ||
      Parameter->getDeclContext() != C.Seen.Caller ||
      isa<CXXConstructorDecl>(C.Seen.Caller))
    return std::nullopt;
  SmallVector<const Expr *> Harmless;
  forEachCall(C.Seen.Caller->getBody(), C.Seen, [&](const RowCall &Other) {
    Harmless.append({Other.argument(Role::Out),
                     Other.argument(Role::Destination),
                     Other.argument(Role::Bytes)});
  });
  if (isUsedElsewhere(C.Seen.Caller->getBody(), Parameter, Harmless))
    return std::nullopt;
  std::string Name = quoted(Parameter->getName(), "");
  Finding F = lower::findingAt(
      C.Seen, checks::PointerIndirection.Info.Name,
      C.Row.Name + " stores into " + Name +
          ", which is passed by value, so the caller's pointer is never set");
  F.Notes.push_back(
      {lower::locate(C.Seen.Context, Parameter->getLocation()),
       "take " + Name + " by reference, or return the new pointer"});
  return F;
}

std::optional<Finding> judgeIndirection(const lower::SeenCall &Seen) {
  std::optional<RowCall> C = RowCall::of(Seen);
  if (!C)
    return std::nullopt;
  std::optional<Finding> Found;
  switch (C->Row.Does) {
  case Action::Allocate:
    Found = judgeResult(*C);
    return Found ? Found : judgeParameter(*C);
  case Action::MapPointer:
    Found = judgeResult(*C);
    return Found ? Found : judgeBlock(*C);
  case Action::SymbolAddress:
    return judgeResult(*C);
  case Action::Release:
    return judgeBlock(*C);
  case Action::Register:
    return judgeRegistration(*C);
  case Action::Copy:
  case Action::Fill:
    return C->argument(Role::Bytes) && !C->Row.has(Role::Count) ? judgeCopy(*C)
                                                                : std::nullopt;
  default:
    return std::nullopt;
  }
}

} // namespace cudatidy
