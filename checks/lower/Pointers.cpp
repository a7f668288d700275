// Iterators, fancy pointers, references and smart pointers.
#include "lower/LibraryUse.h"

using namespace clang;

namespace cudatidy::lower {

using models::Member;
using models::Shape;

int64_t LibraryUse::stepOf(const LibraryType &T) {
  if (T.Shape == Shape::TransformIterator)
    return stepOf(Types.of(T.Inner));
  return T.Shape == Shape::Generator
             ? 1
             : std::max<int64_t>(Types.sizeOf(T.Element), 1);
}

static bool isOwner(const LibraryType &T) {
  return T.Shape == Shape::UniquePointer || T.Shape == Shape::SharedPointer;
}

static bool hasState(QualType Type) {
  const CXXRecordDecl *Record =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  return !Type.isNull() && !Type->isReferenceType() &&
         !(Record && Record->hasDefinition() && Record->isEmpty());
}

bool LibraryUse::constructPointer(Register Address, const LibraryType &T,
                                  Arguments With) {
  if (With.empty()) {
    B.zero(Address, T.Type);
    return true;
  }
  const LibraryType &Source = typeOf(With[0]);
  if (Source.Type == T.Type ||
      (Source.Shape == T.Shape && With.size() == 1 &&
       Types.sizeOf(Source.Type) == Types.sizeOf(T.Type))) {
    Register From = evaluate(With[0]);
    B.copy({Address}, {From}, T.Type);
    if (isOwner(T) && With[0]->isXValue())
      B.storeWord(From, B.constant(0));
    return true;
  }
  switch (T.Shape) {
  case Shape::ReferenceWrapper:
    B.storeWord(Address, Source.leadsWithPointer() ? pointerOf(With[0]).Value
                                                   : evaluate(With[0]));
    return true;
  case Shape::TransformIterator:
    if (With.size() != 2)
      return false;
    constructAt(Address, T.Inner, {standInFor(With[0])});
    if (hasState(T.Second))
      constructAt(B.offset(Address, Types.sizeOf(T.Inner)), T.Second,
                  {standInFor(With[1])});
    return true;
  case Shape::Span: {
    Register Data, Count;
    if (With.size() == 2) {
      Data = pointerOf(With[0]).Value;
      Count =
          With[1]->getType()->isIntegerType()
              ? scalar(With[1])
              : B.binary(Opcode::Div,
                         B.binary(Opcode::Sub, pointerOf(With[1]).Value, Data),
                         B.constant(stepOf(T), ir::Bytes));
    } else if (const ConstantArrayType *Array =
                   Context.getAsConstantArrayType(Source.Type)) {
      Data = evaluate(With[0]);
      Count = B.constant(Array->getSExtSize());
    } else if (llvm::is_contained({Shape::Vector, Shape::Array, Shape::Span},
                                  Source.Shape)) {
      Held Sequence = hold(With[0]);
      Data = dataOf(Sequence);
      Count = sizeOf(Sequence);
    } else {
      return false;
    }
    B.storeWord(Address, Data);
    if (!T.Length)
      B.storeWord(B.offset(Address, PointerSize), Count);
    return true;
  }
  default:
    break;
  }
  if (Source.Type->isRecordType() &&
      (!Source.leadsWithPointer() || (isOwner(Source) && With.size() > 1)))
    return false;
  if (isOwner(Source)) {
    Register From = evaluate(With[0]);
    B.forget(Address, T.Type);
    B.storeWord(Address, B.loadWord(From));
    B.storeWord(From, B.constant(0));
    return true;
  }
  setPointer(Address, T, pointerOf(With[0]).Value);
  if (T.Shape == Shape::UniquePointer && hasState(T.Second))
    constructAt(B.offset(Address, PointerSize), T.Second,
                With.size() > 1 ? SmallVector<Expr *, 4>{standInFor(With[1])}
                                : SmallVector<Expr *, 4>{});
  return true;
}

LibraryUse::Outcome LibraryUse::pointerOperator(OverloadedOperatorKind Op,
                                                Arguments All) {
  if (All.empty() || All.size() > 2)
    return std::nullopt;
  bool IsSwapped = All.size() == 2 && !typeOf(All[0]).leadsWithPointer() &&
                   !typeOf(All[0]).IsIterator;
  const Expr *Self = All[IsSwapped],
             *Other = All.size() == 2 ? All[!IsSwapped] : nullptr;
  const LibraryType &T = typeOf(Self);
  if (T.Shape == Shape::DeviceReference && Op == OO_LessLess) {
    // Printing it copies the element to the host.
    evaluate(All[0]);
    deviceReference(Self, {});
    return B.unknown();
  }
  bool IsRaw = T.Type->isPointerType() &&
               Call->getDirectCallee()->getOverloadedOperator() == OO_None;
  if ((!T.leadsWithPointer() && !IsRaw) || T.Shape == Shape::DeviceReference ||
      T.Shape == Shape::Span || T.Shape == Shape::ReferenceWrapper ||
      (IsSwapped && Op != OO_Plus && Op != OO_EqualEqual &&
       Op != OO_ExclaimEqual))
    return std::nullopt;
  int64_t Step = stepOf(T);
  auto Compare = [&](Opcode Test, bool Reversed, bool Negated) {
    Register A = pointerOf(Self).Value, Second = pointerOf(Other).Value;
    Register Holds =
        Reversed ? B.binary(Test, Second, A) : B.binary(Test, A, Second);
    return Negated ? B.negation(Holds) : Holds;
  };
  bool Decreases = Op == OO_Minus || Op == OO_MinusEqual || Op == OO_MinusMinus;

  switch (Op) {
  case OO_Star:
  case OO_Arrow:
  case OO_Subscript: {
    if (T.Shape == Shape::TransformIterator || (Op == OO_Star && Other))
      return std::nullopt;
    Register Address = pointerOf(Self).Value;
    if (Other)
      Address = B.index(Address, scalar(Other), Step);
    return Op == OO_Arrow || T.Shape == Shape::Generator ? giveValue(Address)
                                                         : giveElement(Address);
  }
  case OO_Plus:
  case OO_Minus: {
    if (!Other)
      return std::nullopt;
    if (!Other->getType()->isIntegralOrEnumerationType())
      return B.binary(Opcode::Div, Compare(Opcode::Sub, false, false),
                      B.constant(Step, ir::Bytes));
    if (IsRaw) {
      Register Start = scalar(Self);
      return B.index(Start, scalar(Other), Decreases ? -Step : Step);
    }
    Register From = evaluate(Self);
    if (Result)
      B.copy({Result}, {From}, T.Type);
    return giveValue(
        B.index(pointerIn(From, T), scalar(Other), Decreases ? -Step : Step));
  }
  case OO_PlusPlus:
  case OO_MinusMinus:
  case OO_PlusEqual:
  case OO_MinusEqual: {
    Register Address = evaluate(Self);
    Register Count = Op == OO_PlusEqual || Op == OO_MinusEqual ? scalar(Other)
                                                               : B.constant(1);
    if (Result)
      B.copy({Result}, {Address}, T.Type);
    setPointer(Address, T,
               B.index(pointerIn(Address, T), Count, Decreases ? -Step : Step));
    return Address;
  }
  case OO_EqualEqual:
  case OO_ExclaimEqual:
    return Compare(Opcode::Equal, false, Op == OO_ExclaimEqual);
  case OO_Less:
  case OO_GreaterEqual:
    return Compare(Opcode::Less, false, Op == OO_GreaterEqual);
  case OO_Greater:
  case OO_LessEqual:
    return Compare(Opcode::Less, true, Op == OO_LessEqual);
  default:
    return std::nullopt;
  }
}

/// Frees what a unique_ptr holds. With no replacement, it is being destroyed.
void LibraryUse::resetOwner(const Held &Owner, Register Replacement) {
  const LibraryType &T = Owner.Type;
  ir::Operand Old{B.loadWord(Owner.Address), Owner.Text, 1};
  if (Replacement)
    B.storeWord(Owner.Address, Replacement);
  if (T.Shape == Shape::SharedPointer) {
    B.callRow("container.may_wait", {});
  } else if (const LibraryType &Deleter = Types.of(T.Second);
             Deleter.Name == "std::default_delete") {
    B.deleteObject(Old, T.Element, Deleter.Element->isArrayType());
  } else {
    B.when(Old.Value, [&] {
      B.fullExpression([&] {
        Expr *Pointer =
            B.standIn(Old.Value, Context.getPointerType(T.Element), VK_PRValue);
        Expr *Callee = T.Second->isReferenceType()
                           ? nullptr
                           : B.standIn(B.offset(Owner.Address, PointerSize),
                                       T.Second, VK_LValue);
        if (const Expr *Frees =
                Callee ? B.Module.Make.call(Callee, Pointer, false, At)
                       : nullptr)
          B.evaluate(Frees);
        else
          B.callRow("container.may_wait", {});
      });
    });
  }
  B.Where = At;
}

LibraryUse::Outcome LibraryUse::pointerMember(Member Kind, const Expr *Object,
                                              Arguments With) {
  const LibraryType &T = typeOf(Object);
  if (isa<CXXConversionDecl>(Call->getDirectCallee())) {
    Register Pointer = pointerOf(Object).Value;
    if (Call->getType()->isBooleanType())
      return B.negation(B.negation(Pointer));
    return Call->isGLValue() ? Pointer : giveValue(Pointer);
  }
  if (Kind == Member::Data) {
    Register Pointer = pointerOf(Object).Value;
    return T.Shape == Shape::ReferenceWrapper ? Pointer : giveValue(Pointer);
  }
  if (Kind == Member::Assign && With.size() == 1) {
    Register Fresh = B.local(T.Type);
    if (!constructPointer(Fresh, T, With))
      B.forget(Fresh, T.Type);
    Held Self = hold(Object);
    if (isOwner(T))
      resetOwner(Self, B.constant(0));
    if (With[0]->getType()->isRecordType() || !isOwner(T))
      B.copy({Self.Address}, {Fresh}, T.Type);
    return Self.Address;
  }
  if (!isOwner(T) || (Kind != Member::Reset && Kind != Member::Release &&
                      Kind != Member::Swap))
    return std::nullopt;
  Held Self = hold(Object);
  if (Kind == Member::Swap) {
    swap(Self.Address, evaluate(With[0]), T.Type);
  } else if (Kind == Member::Reset) {
    Register New = With.empty() ? B.constant(0) : pointerOf(With[0]).Value;
    resetOwner(Self, New ? New : B.unknown());
  } else {
    Register Old = B.loadWord(Self.Address);
    B.storeWord(Self.Address, B.constant(0));
    return giveValue(Old);
  }
  return Unknown;
}

/// Each use of a thrust::device_reference is a copy that the host waits for.
LibraryUse::Outcome LibraryUse::deviceReference(const Expr *Object,
                                                Arguments With) {
  constexpr int64_t HostToDevice = 1, DeviceToHost = 2;
  const FunctionDecl *Callee = Call->getDirectCallee();
  Held Self = hold(Object);
  ir::Operand Element{B.loadWord(Self.Address), Self.Text};
  if (Callee->getOverloadedOperator() == OO_Amp && With.empty())
    return giveValue(Element.Value);
  for (const Expr *E : With)
    if (typeOf(E).Shape == Shape::DeviceReference)
      deviceReference(E, {});
    else
      evaluate(E);

  QualType Type = Self.Type.Element;
  Register OnHost = B.local(Type),
           Size = B.constant(Types.sizeOf(Type), ir::Bytes);
  bool Writes = isa<CXXMethodDecl>(Callee) && !isa<CXXConversionDecl>(Callee);
  B.forget(OnHost, Type);
  B.callRow("thrust::device_reference",
            {Writes ? Element : ir::Operand{OnHost},
             Writes ? ir::Operand{OnHost} : Element,
             {Size},
             {B.constant(Writes ? HostToDevice : DeviceToHost)},
             {B.constant(0)}});
  if (Call->isGLValue())
    return Self.Address;
  if (Result)
    B.forget(Result, Call->getType());
  return B.unknown();
}

LibraryUse::Outcome LibraryUse::makeOwner(Arguments With) {
  const TemplateArgumentList *Made =
      Call->getDirectCallee()->getTemplateSpecializationArgs();
  const LibraryType &T = Types.of(Call->getType());
  if (!Result || !Made || !isOwner(T) || !Types.sizeOf(T.Element))
    return std::nullopt;
  if (Made->get(0).getAsType()->isArrayType()) {
    if (With.empty())
      return std::nullopt;
    Register Block =
        B.callRow("_Znam", {{B.bytes(scalar(With[0]), T.Element)}});
    B.forget(Block);
    return giveValue(Block);
  }
  SmallVector<Expr *> Parts;
  for (const Expr *E : With)
    Parts.push_back(standInFor(E));
  const Expr *New = B.Module.Make.allocateAndConstruct(
      T.Element, Parts, T.Shape == Shape::SharedPointer, At);
  if (New)
    return giveValue(evaluate(New));
  B.callRow("thread.join", {});
  return giveValue(B.unknown());
}

} // namespace cudatidy::lower
