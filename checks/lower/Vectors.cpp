// Vectors, arrays and spans. A vector keeps one block for life and changes its
// size, so a pointer that growth has made stale is not noticed.
#include "lower/LibraryUse.h"

using namespace clang;

namespace cudatidy::lower {

using models::Member;
using models::Shape;

static constexpr int64_t SizeField = 8, AllocatorField = 16;

static bool usesResource(LibraryTypes &Types, const LibraryType &Vector) {
  return Types.of(Vector.Second).Name == "std::pmr::polymorphic_allocator";
}

static bool hasState(const LibraryType &Vector, LibraryTypes &Types) {
  const CXXRecordDecl *Allocator = Types.sizeOf(Vector.Second)
                                       ? Vector.Second->getAsCXXRecordDecl()
                                       : nullptr;
  return Allocator && !Allocator->isEmpty() &&
         (!Types.isLibrary(Allocator) || usesResource(Types, Vector));
}

/// The project's own allocate or deallocate, if its allocator has one.
static const Expr *ownCall(FunctionBuilder &B, Register Vector,
                           QualType Allocator, StringRef Name,
                           MutableArrayRef<Expr *> With) {
  if (!B.Types.sizeOf(Allocator) || !B.Types.of(Allocator).Name.empty())
    return nullptr;
  Expr *Object =
      B.standIn(B.offset(Vector, AllocatorField), Allocator, VK_LValue);
  const Expr *Made = B.Module.Make.callMember(Object, Name, With, B.Where);
  const auto *Call =
      Made ? dyn_cast<CallExpr>(Made->IgnoreImplicit()) : nullptr;
  return Call && Call->getDirectCallee() &&
                 !B.Types.isLibrary(Call->getDirectCallee())
             ? Made
             : nullptr;
}

static const CXXMethodDecl *
resourceMethod(LibraryTypes &Types, const LibraryType &Vector, StringRef Name) {
  for (const CXXMethodDecl *Getter :
       Vector.Second->getAsCXXRecordDecl()->methods())
    if (Getter->getIdentifier() && Getter->getName() == "resource")
      for (const CXXMethodDecl *Method :
           Getter->getReturnType()->getPointeeCXXRecordDecl()->methods())
        if (Method->getIdentifier() && Method->getName() == Name &&
            Types.isLibrary(Method))
          return Method;
  return nullptr;
}

Register LibraryUse::allocate(const Held &Vector, Register Count) {
  const LibraryType &T = Vector.Type;
  Expr *Number = B.standIn(Count, Context.getSizeType(), VK_PRValue);
  if (const Expr *Own =
          ownCall(B, Vector.Address, T.Second, "allocate", Number))
    return pointerOf(Own).Value;
  ir::Operand Bytes{B.bytes(Count, T.Element)};
  if (const CXXMethodDecl *Virtual =
          usesResource(Types, T) ? resourceMethod(Types, T, "do_allocate")
                                 : nullptr) {
    Register Resource = B.loadWord(B.offset(Vector.Address, AllocatorField)),
             FromResource, FromHeap;
    B.when(Resource, [&] {
      FromResource = B.produce(Opcode::CallVirtual, {{Resource}, Bytes, {}},
                               {0, B.Module.symbol(Virtual), ir::Library});
    });
    B.when(B.negation(Resource),
           [&] { FromHeap = B.callRow("std::allocator", Bytes); });
    return B.select(B.callRow("container.is_unset", {{Resource}}), FromHeap,
                    FromResource);
  }
  StringRef Row = Types.allocatorRow(T.Second);
  return Row.empty() ? B.unknown() : B.callRow(Row, Bytes);
}

void LibraryUse::release(const Held &Vector) {
  const LibraryType &T = Vector.Type;
  ir::Operand Data{B.loadWord(Vector.Address), Vector.Text};
  Expr *With[] = {
      B.standIn(Data.Value, Context.getPointerType(T.Element), VK_PRValue),
      B.standIn(Unknown, Context.getSizeType(), VK_PRValue)};
  StringRef Row = Types.allocatorRow(T.Second);
  if (const Expr *Own =
          ownCall(B, Vector.Address, T.Second, "deallocate", With))
    B.when(B.negation(B.callRow("container.is_unset", Data)),
           [&] { evaluate(Own); });
  else if (Row.empty())
    B.callRow("container.may_wait", {});
  else
    B.callRow(Row == "std::allocator" ? "std::deallocate"
                                      : "thrust::deallocate",
              Data);
}

Register LibraryUse::dataOf(const Held &Sequence) {
  const LibraryType &T = Sequence.Type;
  if (T.Shape == Shape::Array)
    return Sequence.Address;
  if (T.Shape == Shape::Span || hasState(T, Types))
    return B.loadWord(Sequence.Address);
  // Of a vector that the run did not build, the type still tells the space.
  ir::StringId Getter = B.Module.DataGetters.lookup(T.Type.getTypePtr());
  if (!Getter) {
    Getter = B.glue(T.Name, [&](FunctionBuilder &G) {
      Register Vector = G.parameter("this", Context.VoidPtrTy),
               Data = G.loadWord(Vector);
      G.when(G.callRow("container.is_unknown", {{Data}}), [&] {
        G.callRow("container.adopt",
                  {{Data}, {LibraryUse(G).allocate({Vector, T}, G.unknown())}});
      });
      G.perform(Opcode::Return, {{Data}}, {});
    });
    B.Module.DataGetters[T.Type.getTypePtr()] = Getter;
  }
  return B.produce(Opcode::Call,
                   ir::Operand{Sequence.Address, Sequence.Text, 1, 0, 0, true},
                   {0, Getter});
}

Register LibraryUse::sizeOf(const Held &Sequence) {
  if (Sequence.Type.Shape != Shape::Vector && Sequence.Type.Length)
    return B.constant(*Sequence.Type.Length);
  return B.loadWord(B.offset(Sequence.Address, SizeField));
}

/// Returns the data pointer.
Register LibraryUse::setSize(const Held &Vector, Register Count) {
  B.when(B.callRow("container.is_unset", {{B.loadWord(Vector.Address)}}),
         [&] { B.storeWord(Vector.Address, allocate(Vector, Count)); });
  Register Data = dataOf(Vector);
  B.callRow("container.resize",
            {{Data}, {B.bytes(Count, Vector.Type.Element)}});
  B.storeWord(B.offset(Vector.Address, SizeField), Count);
  return Data;
}

void LibraryUse::grow(const Held &Vector, Register Count, const Expr *Value) {
  const LibraryType &T = Vector.Type;
  Register Old = sizeOf(Vector), Data = setSize(Vector, Count);
  int64_t Step = Types.sizeOf(T.Element);
  const CXXRecordDecl *Class = T.Element->getAsCXXRecordDecl();
  if (T.Where == System::Device) {
    B.forget(B.index(Data, Old, Step));
    B.callRow("thrust::wait", {{B.constant(0)}});
  } else if (T.Element->isPointerType() ||
             (Class && !T.Element.isTriviallyCopyableType(Context)) ||
             (Class && !Class->hasTrivialDefaultConstructor() &&
              !Emitter::isData(T.Element))) {
    SmallVector<Expr *, 4> With;
    if (Value)
      With.push_back(standInFor(Value));
    B.repeat(Old, Count, [&](Register Index) {
      B.fullExpression(
          [&] { constructAt(B.index(Data, Index, Step), T.Element, With); });
    });
    return;
  } else {
    B.forget(B.index(Data, Old, Step));
  }
  if (Value)
    evaluate(Value);
}

void LibraryUse::copyInto(const Held &Vector, ir::Operand From, Register Count,
                          const LibraryType &Source) {
  const LibraryType &T = Vector.Type;
  ir::Operand To{setSize(Vector, Count), Vector.Text};
  bool ToDevice = T.Where == System::Device,
       FromDevice = Source.Where == System::Device;
  bool IsContiguous = Source.Shape != Shape::Generator &&
                      Source.Shape != Shape::TransformIterator;
  if (!IsContiguous || Source.Element.isNull() ||
      !Context.hasSameUnqualifiedType(Source.Element, T.Element) ||
      !T.Element.isTriviallyCopyableType(Context)) {
    B.forget(To.Value);
    // Copy constructors are not run one by one, and may count references.
    if (T.Element.isDestructedType() && Types.of(T.Element).Name.empty())
      B.perform(Opcode::Call, ir::Operand{From.Value, 0, 1, 0, 0, true},
                {0, B.Module.string("<copy>"), ir::Library | ir::Discarded});
    if (ToDevice || FromDevice)
      B.callRow("thrust::wait", {{B.constant(0)}});
  } else if (ToDevice || FromDevice) {
    B.callRow("thrust::device_vector", {To,
                                        From,
                                        {B.bytes(Count, T.Element)},
                                        {B.constant(2 * FromDevice + ToDevice)},
                                        {B.constant(0)}});
  } else {
    B.callRow("container.copy", {To, From, {B.bytes(Count, T.Element)}});
  }
}

void LibraryUse::steal(const Held &Vector, const Held &From) {
  for (int64_t Field : {int64_t(0), SizeField}) {
    B.storeWord(B.offset(Vector.Address, Field),
                B.loadWord(B.offset(From.Address, Field)));
    B.storeWord(B.offset(From.Address, Field), B.constant(0));
  }
}

bool LibraryUse::assign(const Held &Vector, Arguments With) {
  const LibraryType &T = Vector.Type;
  const LibraryType &Source = typeOf(With[0]);
  if (With[0]->getType()->isIntegerType()) {
    B.storeWord(B.offset(Vector.Address, SizeField), B.constant(0));
    bool HasValue = With.size() > 1 && Context.hasSameUnqualifiedType(
                                           With[1]->getType(), T.Element);
    grow(Vector, scalar(With[0]), HasValue ? With[1] : nullptr);
  } else if (Source.Shape == Shape::Vector || Source.Shape == Shape::Span) {
    Held From = hold(With[0]);
    auto Copy = [&] {
      copyInto(Vector, {dataOf(From), From.Text}, sizeOf(From), Source);
    };
    auto Move = [&] {
      release(Vector);
      steal(Vector, From);
    };
    if (!With[0]->isXValue() || Source.Type != T.Type) {
      Copy();
    } else if (!usesResource(Types, T)) {
      Move();
    } else {
      // A memory resource stays with its vector, so a move may have to copy.
      Register IsSame = B.binary(
          Opcode::Equal, B.loadWord(B.offset(Vector.Address, AllocatorField)),
          B.loadWord(B.offset(From.Address, AllocatorField)));
      B.when(IsSame, Move);
      B.when(B.negation(IsSame), Copy);
    }
  } else if (With.size() > 1 && Source.IsIterator) {
    ir::Operand First = pointerOf(With[0]);
    Register Distance =
        B.binary(Opcode::Sub, pointerOf(With[1]).Value, First.Value);
    copyInto(
        Vector, First,
        B.binary(Opcode::Div, Distance, B.constant(stepOf(Source), ir::Bytes)),
        Source);
  } else {
    return false;
  }
  return true;
}

void LibraryUse::constructVector(const Held &Vector, Arguments With) {
  const LibraryType &T = Vector.Type;
  Register Allocator = B.offset(Vector.Address, AllocatorField);
  B.storeWord(Vector.Address, B.constant(0));
  B.storeWord(B.offset(Vector.Address, SizeField), B.constant(0));
  if (With.size() == 1 && With[0]->isXValue() &&
      typeOf(With[0]).Type == T.Type) {
    Held From = hold(With[0]);
    if (hasState(T, Types))
      B.copy({Allocator}, {B.offset(From.Address, AllocatorField)}, T.Second);
    return steal(Vector, From);
  }
  bool IsGiven =
      !With.empty() && !T.Second.isNull() &&
      Context.hasSameUnqualifiedType(With.back()->getType(), T.Second);
  if (hasState(T, Types) && IsGiven)
    B.copy({Allocator}, {evaluate(With.back())}, T.Second);
  else if (hasState(T, Types) && (usesResource(Types, T) || With.empty() ||
                                  typeOf(With[0]).Type != T.Type))
    constructAt(Allocator, T.Second, {});
  With = With.drop_back(IsGiven);
  if (!With.empty() && !assign(Vector, With))
    B.forget(Vector.Address, T.Type);
}

LibraryUse::Outcome LibraryUse::vectorMember(Member Kind, const Held &Vector,
                                             Arguments With) {
  const LibraryType &T = Vector.Type;
  Register SizeAddress = B.offset(Vector.Address, SizeField);
  switch (Kind) {
  case Member::Resize:
    grow(Vector, scalar(With[0]), With.size() > 1 ? With[1] : nullptr);
    return Unknown;
  case Member::Reserve: {
    Register Size = sizeOf(Vector);
    B.callRow("container.resize",
              {{setSize(Vector, scalar(With[0]))}, {Unknown}});
    B.storeWord(SizeAddress, Size);
    return Unknown;
  }
  case Member::Clear:
  case Member::RemoveLast:
    B.storeWord(SizeAddress,
                Kind == Member::Clear
                    ? B.constant(0)
                    : B.binary(Opcode::Sub, sizeOf(Vector), B.constant(1)));
    if (T.Element.isDestructedType())
      B.callRow("container.may_wait", {});
    return Unknown;
  case Member::Append: {
    SmallVector<Expr *, 4> Parts;
    for (const Expr *E : With)
      Parts.push_back(standInFor(E));
    Register Old = sizeOf(Vector),
             Data = setSize(Vector, B.binary(Opcode::Add, Old, B.constant(1)));
    // There may be room to spare now.
    B.callRow("container.resize", {{Data}, {Unknown}});
    Register Slot = B.index(Data, Old, Types.sizeOf(T.Element));
    if (T.Where != System::Device)
      constructAt(Slot, T.Element, Parts);
    else
      B.callRow("thrust::wait", {{B.constant(0)}});
    return Slot;
  }
  case Member::Swap:
    swap(Vector.Address, evaluate(With[0]), T.Type);
    return Unknown;
  case Member::Assign:
    if (assign(Vector, With))
      return Vector.Address;
    [[fallthrough]];
  default:
    for (const Expr *E : With)
      if (ir::Operand O = B.argument(E, false); E->isXValue())
        B.forget(O.Value, E->getType());
    B.Where = At;
    Register Data = setSize(Vector, B.unknown());
    B.forget(Data);
    if (T.Where == System::Device)
      B.callRow("thrust::wait", {{B.constant(0)}});
    return giveValue(B.index(Data, B.unknown(), Types.sizeOf(T.Element)));
  }
}

LibraryUse::Outcome LibraryUse::sequenceMember(Member Kind, const Expr *Object,
                                               Arguments With) {
  QualType Type = mostDerived(Object)->getType();
  const LibraryType &T =
      Types.of(Type->isPointerType() ? Type->getPointeeType() : Type);
  bool Changes = Kind >= Member::Resize && Kind <= Member::Swap;
  bool IsView = Kind == Member::Subspan || Kind == Member::First;
  if (!llvm::is_contained({Shape::Vector, Shape::Array, Shape::Span},
                          T.Shape) ||
      Kind == Member::Unknown || (Changes && T.Shape != Shape::Vector) ||
      (Kind > Member::Swap && !IsView) ||
      (IsView && (With.empty() || !Result)) || !Types.sizeOf(T.Element))
    return std::nullopt;
  Held Self = hold(Object);
  if (Changes)
    return vectorMember(Kind, Self, With);
  auto ElementAt = [&](Register Index) {
    return B.index(dataOf(Self), Index, Types.sizeOf(T.Element));
  };
  switch (Kind) {
  case Member::Data:
  case Member::Begin:
    return giveValue(dataOf(Self));
  case Member::End:
    return giveValue(ElementAt(sizeOf(Self)));
  case Member::Size:
    return sizeOf(Self);
  case Member::SizeBytes:
    return B.bytes(sizeOf(Self), T.Element);
  case Member::Empty:
    return B.negation(sizeOf(Self));
  case Member::At:
    return giveElement(ElementAt(scalar(With[0])));
  case Member::Front:
    return giveElement(dataOf(Self));
  case Member::Back:
    return giveElement(
        ElementAt(B.binary(Opcode::Sub, sizeOf(Self), B.constant(1))));
  case Member::Subspan:
  case Member::First: {
    Register Number = scalar(With[0]), Count = Number;
    if (Kind == Member::Subspan)
      Count = isa<CXXDefaultArgExpr>(With.back())
                  ? B.binary(Opcode::Sub, sizeOf(Self), Number)
                  : scalar(With.back());
    B.storeWord(B.offset(Result, SizeField), Count);
    return giveValue(Kind == Member::First ? dataOf(Self) : ElementAt(Number));
  }
  default:
    return giveValue(B.unknown());
  }
}

} // namespace cudatidy::lower
