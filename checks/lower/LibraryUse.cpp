// Chooses the model for a use, and has the small free functions.
#include "lower/LibraryUse.h"
#include "lower/Spelling.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy::lower {

using models::Helper;
using models::Shape;

const Expr *mostDerived(const Expr *E) {
  while (const auto *Cast = dyn_cast<ImplicitCastExpr>(E->IgnoreParens())) {
    bool KeepsObject = llvm::is_contained(
        {CK_NoOp, CK_DerivedToBase, CK_UncheckedDerivedToBase},
        Cast->getCastKind());
    const CXXRecordDecl *Class =
        Cast->getSubExpr()->getType()->getAsCXXRecordDecl();
    if (!Class)
      Class = Cast->getSubExpr()->getType()->getPointeeCXXRecordDecl();
    // A project's class that derives from a library's is not that class.
    if (!KeepsObject || !Class ||
        !Class->getASTContext().getSourceManager().isInSystemHeader(
            Class->getLocation()))
      break;
    E = Cast->getSubExpr();
  }
  return E;
}

const LibraryType &LibraryUse::typeOf(const Expr *E) {
  return Types.of(mostDerived(E)->getType());
}

Register LibraryUse::evaluate(const Expr *E) {
  Register Value = B.evaluate(mostDerived(E));
  B.Where = At;
  return Value;
}

LibraryUse::Held LibraryUse::hold(const Expr *E) {
  QualType Type = mostDerived(E)->getType();
  return {evaluate(E),
          Types.of(Type->isPointerType() ? Type->getPointeeType() : Type),
          B.Module.string(spell(E))};
}

Register LibraryUse::scalar(const Expr *E) {
  Register Value = evaluate(E);
  bool IsPassedByAddress = E->isGLValue() && !E->getType()->isArrayType() &&
                           !E->getType()->isFunctionType();
  return IsPassedByAddress ? B.load(B.named(Value, spellBase(E)), E->getType())
                           : Value;
}

Register LibraryUse::pointerIn(Register Address, const LibraryType &T) {
  if (T.Shape == Shape::TransformIterator)
    return pointerIn(Address, Types.of(T.Inner));
  return T.Shape == Shape::Generator ? B.load({Address}, T.Element)
                                     : B.loadWord(Address);
}

void LibraryUse::setPointer(Register Address, const LibraryType &T,
                            Register Pointer) {
  if (T.Shape == Shape::TransformIterator)
    setPointer(Address, Types.of(T.Inner), Pointer);
  else if (T.Shape == Shape::Generator)
    B.store({Address}, T.Element, Pointer);
  else
    B.storeWord(Address, Pointer);
}

ir::Operand LibraryUse::pointerOf(const Expr *E) {
  const LibraryType &T = typeOf(E);
  ir::Operand O{Unknown, B.Module.string(spell(E)),
                uint32_t(Types.sizeOf(T.Element))};
  if (!E->getType()->isRecordType())
    O.Value = scalar(E);
  else if (Register Address = evaluate(E); T.leadsWithPointer())
    O.Value = pointerIn(Address, T);
  return O;
}

Register LibraryUse::giveValue(Register Value) {
  const LibraryType &T = Types.of(Call->getType());
  Register Address = Result;
  if (!Address && !Call->isGLValue())
    return Value;
  if (!Address)
    Address = B.local(Call->getType());
  if (T.leadsWithPointer())
    setPointer(Address, T, Value);
  else if (Call->getType()->isRecordType())
    B.forget(Address, Call->getType());
  else
    B.store({Address}, Call->getType(), Value);
  return Address;
}

Register LibraryUse::giveElement(Register Address) {
  if (Call->isGLValue())
    return Address;
  return Types.of(Call->getType()).Shape == Shape::DeviceReference
             ? giveValue(Address)
             : giveValue(Unknown);
}

Expr *LibraryUse::standInFor(const Expr *E) {
  Register Value = B.evaluate(E);
  B.Where = At;
  bool IsTemporary = E->isPRValue() && Emitter::isObject(E->getType());
  return B.standIn(Value, E->getType(),
                   IsTemporary ? VK_XValue : E->getValueKind());
}

void LibraryUse::constructAt(Register Address, QualType Type,
                             SmallVector<Expr *, 4> With) {
  const Expr *Made =
      Type->isReferenceType()
          ? nullptr
          : B.Module.Make.construct(Type.getUnqualifiedType(),
                                    {With.begin(), With.end()}, At);
  if (Made)
    B.initialize(Address, Made, Type);
  else
    B.forget(Address, Type);
  B.Where = At;
}

static int64_t offsetOfSecond(ASTContext &Context, LibraryTypes &Types,
                              const LibraryType &Pair) {
  return llvm::alignTo(Types.sizeOf(Pair.Element),
                       Context.getTypeAlignInChars(Pair.Second).getQuantity());
}

bool LibraryUse::construct(Register Address, const LibraryType &T,
                           Arguments With) {
  switch (T.Shape) {
  case Shape::Dim3:
    if (With.size() != 3)
      return false;
    for (auto [Axis, E] : llvm::enumerate(With))
      B.store({B.offset(Address, 4 * Axis)}, Context.UnsignedIntTy, scalar(E));
    return true;
  case Shape::Vector:
    constructVector({Address, T}, With);
    return true;
  case Shape::Pair:
    if (With.size() != 2 || !Types.sizeOf(T.Second))
      return false;
    constructAt(Address, T.Element, {standInFor(With[0])});
    constructAt(B.offset(Address, offsetOfSecond(Context, Types, T)), T.Second,
                {standInFor(With[1])});
    return true;
  case Shape::Function:
    return constructFunction(Address, T, With);
  case Shape::Allocator:
    return true;
  default:
    return T.leadsWithPointer() && constructPointer(Address, T, With);
  }
}

void LibraryUse::destroy(Register Address, const LibraryType &T) {
  if (T.Shape == Shape::UniquePointer)
    return resetOwner({Address, T}, Unknown);
  if (T.Shape == Shape::Vector)
    release({Address, T});
  // Elements are not destroyed one by one, and their destructors may wait.
  auto RunsCode = [&](QualType Part) {
    return Types.sizeOf(Part) && Part.isDestructedType() &&
           Types.of(Part).Name != "std::basic_string" &&
           Types.of(Part).Shape != Shape::Allocator;
  };
  if (T.Shape == Shape::SharedPointer || T.Shape == Shape::ThreadSignal ||
      RunsCode(T.Element) || (T.Shape != Shape::Vector && RunsCode(T.Second)))
    B.callRow("container.may_wait", {});
}

void LibraryUse::swap(Register A, Register Other, QualType Type) {
  Register Spare = B.local(Type);
  B.copy({Spare}, {A}, Type);
  B.copy({A}, {Other}, Type);
  B.copy({Other}, {Spare}, Type);
}

LibraryUse::Outcome LibraryUse::helper(Helper Kind, StringRef Name,
                                       Arguments With) {
  if (With.empty() && Kind != Helper::MakeOwner)
    return std::nullopt;
  const FunctionDecl *Callee = Call->getDirectCallee();
  const LibraryType &First = With.empty() ? Types.of({}) : typeOf(With[0]);
  bool IsPointer = !With.empty() &&
                   (First.leadsWithPointer() || First.Type->isPointerType() ||
                    First.Type->isArrayType());
  switch (Kind) {
  case Helper::Forward:
    return With.size() == 1 ? Outcome(B.evaluate(With[0])) : std::nullopt;
  case Helper::AddressOf:
    return giveValue(B.evaluate(With[0]));
  case Helper::PointerCast:
    return IsPointer ? Outcome(giveValue(pointerOf(With[0]).Value))
                     : std::nullopt;
  case Helper::Swap:
    if (With.size() != 2 || !With[0]->isGLValue() ||
        First.Shape == Shape::DeviceReference)
      return std::nullopt;
    {
      Register A = evaluate(With[0]);
      swap(A, evaluate(With[1]), First.Type);
    }
    return Unknown;
  case Helper::Exchange: {
    if (With.size() != 2 || !First.Type->isScalarType() ||
        !With[1]->getType()->isScalarType())
      return std::nullopt;
    Register Address = evaluate(With[0]), New = scalar(With[1]),
             Old = B.load({Address}, First.Type);
    B.store({Address}, First.Type, New);
    return Old;
  }
  case Helper::Min:
  case Helper::Max: {
    if (With.size() != 2 || !First.Type->isIntegerType() ||
        !With[1]->getType()->isIntegerType())
      return std::nullopt;
    Register A = scalar(With[0]), Other = scalar(With[1]);
    return giveValue(B.minOrMax(Kind == Helper::Min, A, Other, First.Type));
  }
  case Helper::Next:
  case Helper::Previous:
    return IsPointer && With.size() == 2
               ? pointerOperator(Kind == Helper::Next ? OO_Plus : OO_Minus,
                                 With)
               : std::nullopt;
  case Helper::Distance:
    return IsPointer && With.size() == 2
               ? pointerOperator(OO_Minus, {With[1], With[0]})
               : std::nullopt;
  case Helper::CallsMember:
    if (const ConstantArrayType *Array =
            Context.getAsConstantArrayType(First.Type);
        Array && Call->getType()->isPointerType())
      return B.offset(evaluate(With[0]),
                      Name.ends_with("end") ? Types.sizeOf(First.Type) : 0);
    return sequenceMember(models::memberOf(Name), With[0], {});
  case Helper::Get: {
    const TemplateArgumentList *Which = Callee->getTemplateSpecializationArgs();
    if (!Which || Which->get(0).getKind() != TemplateArgument::Integral ||
        !Call->isGLValue())
      return std::nullopt;
    int64_t Index = Which->get(0).getAsIntegral().getExtValue();
    if (First.Shape == Shape::Array)
      return B.offset(evaluate(With[0]), Index * Types.sizeOf(First.Element));
    if (First.Shape != Shape::Pair || First.Element->isReferenceType() ||
        First.Second->isReferenceType())
      return std::nullopt;
    return B.offset(evaluate(With[0]),
                    Index * offsetOfSecond(Context, Types, First));
  }
  case Helper::MakePair:
  case Helper::MakeTransformIterator:
    return Result && construct(Result, Types.of(Call->getType()), With)
               ? Outcome(Result)
               : std::nullopt;
  case Helper::MakeOwner:
    return makeOwner(With);
  case Helper::DeviceMalloc: {
    Register Count = scalar(With[0]);
    QualType Element = Types.of(Call->getType()).Element;
    return giveValue(
        B.callRow("thrust::device_malloc",
                  {{Types.sizeOf(Element) ? B.bytes(Count, Element) : Count}}));
  }
  case Helper::DeviceFree:
    return B.callRow("thrust::device_free", pointerOf(With[0]));
  case Helper::None:
    break;
  }
  return std::nullopt;
}

LibraryUse::Outcome LibraryUse::call(const Expr *Object, Arguments With) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  StringRef Name = Callee->getIdentifier() ? Callee->getName() : "";
  OverloadedOperatorKind Op = Callee->getOverloadedOperator();
  if (!Object) {
    if (Op != OO_None)
      return pointerOperator(Op, With);
    std::string Qualified = LibraryTypes::plainName(Callee);
    if (StringRef(Qualified).starts_with("cub::Device"))
      return cub(Qualified, With);
    StringRef Space = StringRef(Qualified).drop_back(Name.size());
    if (Space != "std::" && Space != "thrust::" && Space != "cuda::std::")
      return std::nullopt;
    if (Outcome Done = helper(models::helperOf(Name), Name, With))
      return Done;
    const models::Algorithm *Row = models::algorithmOf(Name);
    return Row ? algorithm(*Row, Qualified, With) : std::nullopt;
  }

  QualType Type = mostDerived(Object)->getType();
  const LibraryType &T =
      Types.of(Type->isPointerType() ? Type->getPointeeType() : Type);
  models::Member Kind = Op == OO_Subscript ? models::Member::At
                        : Op == OO_Equal   ? models::Member::Assign
                                           : models::memberOf(Name);
  switch (T.Shape) {
  case Shape::Vector:
  case Shape::Array:
  case Shape::Span:
    return sequenceMember(Kind, Object, With);
  case Shape::DeviceReference:
    return deviceReference(Object, With);
  case Shape::Function:
    if (Op == OO_Call)
      return callFunction(Object, With);
    if (Op == OO_Equal && With.size() == 1) {
      Register Address = evaluate(Object);
      if (!constructFunction(Address, T, With))
        B.forget(Address, T.Type);
      return Address;
    }
    return std::nullopt;
  case Shape::Policy:
    if (Kind != models::Member::On || With.size() != 1 || !Result)
      return std::nullopt;
    evaluate(Object);
    B.storeWord(Result, scalar(With[0]));
    return Result;
  case Shape::Atomic:
    B.callRow("container.may_wait", {});
    return std::nullopt;
  case Shape::ThreadSignal:
    B.callRow("thread.join", {});
    return std::nullopt;
  default:
    break;
  }
  if (StringRef Row = Types.allocatorRow(T.Type);
      !Row.empty() && !With.empty()) {
    if (Kind == models::Member::Allocate)
      return giveValue(B.callRow(Row, {{B.bytes(scalar(With[0]), T.Element)}}));
    if (Kind == models::Member::Deallocate)
      return B.callRow(Row == "std::allocator" ? "std::deallocate"
                                               : "thrust::deallocate",
                       pointerOf(With[0]));
  }
  if (!T.leadsWithPointer() || Type->isPointerType())
    return std::nullopt;
  if (Op == OO_None || Op == OO_Equal)
    return pointerMember(Kind, Object, With);
  SmallVector<const Expr *> All = {Object};
  llvm::append_range(All, With);
  return pointerOperator(Op, All);
}

} // namespace cudatidy::lower
