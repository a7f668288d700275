// An algorithm becomes a small function that reads and writes its ranges and
// calls its functors. That is called on the host, or launched on the device.
#include "lower/LibraryUse.h"
#include "lower/Spelling.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace cudatidy::lower {

using models::Algorithm;
using models::Shape;

// The roles of the arguments that are no iterators.
static constexpr char CountRole = '#', FunctorRole = '(', ValueRole = '.';

LibraryUse::Policy LibraryUse::policyOf(const Expr *E) {
  const LibraryType &T = typeOf(E);
  StringRef Name = T.Name;
  if (T.Shape != Shape::Policy)
    return {};
  if (Name.ends_with("execute_with_allocator")) {
    bool IsCudas = StringRef(T.Type.getAsString()).contains("cuda_cub");
    return {IsCudas ? System::Device : System::Unknown, nullptr, true};
  }
  if (!Name.contains("cuda_cub"))
    return {System::Host};
  return {System::Device, Name.contains("on_stream") ? E : nullptr, false,
          !Name.contains("nosync")};
}

Register LibraryUse::firstPointer(const Operand &O) {
  if (!O.Type->Type->isRecordType())
    return O.Value;
  return O.Type->leadsWithPointer() ? pointerIn(O.Value, *O.Type) : Unknown;
}

/// What a functor is given for the element at Index. Null if that is not known.
Expr *LibraryUse::element(Register Value, const LibraryType &T, Register Index,
                          bool OnDevice) {
  if (T.Shape == Shape::TransformIterator) {
    bool IsRaw = T.Inner->isPointerType();
    Expr *Inner = element(IsRaw ? B.loadWord(Value) : Value, Types.of(T.Inner),
                          Index, OnDevice);
    Expr *Functor =
        B.standIn(B.offset(Value, Types.sizeOf(T.Inner)), T.Second, VK_LValue);
    const Expr *Applied =
        Inner ? B.Module.Make.call(Functor, Inner, OnDevice, At) : nullptr;
    return Applied ? standInFor(Applied) : nullptr;
  }
  if (T.Shape == Shape::Generator)
    return B.standIn(B.binary(Opcode::Add, pointerIn(Value, T), Index),
                     T.Element, VK_PRValue);
  bool IsReachable = OnDevice || T.Where != System::Device;
  if (IsReachable && (T.Shape == Shape::Iterator || T.Type->isPointerType()) &&
      Types.sizeOf(T.Element)) {
    Register Base = T.Shape == Shape::Iterator ? B.loadWord(Value) : Value;
    return B.standIn(B.index(Base, Index, stepOf(T)), T.Element, VK_LValue);
  }
  const Expr *Like =
      T.Type->isRecordType()
          ? B.Module.Make.dereference(B.standIn(Value, T.Type, VK_LValue), At)
          : nullptr;
  if (!Like)
    return nullptr;
  return B.standIn(B.unknown(), Like->getType(),
                   Like->isPRValue() && Like->getType()->isRecordType()
                       ? VK_XValue
                       : Like->getValueKind());
}

void LibraryUse::algorithmBody(const Algorithm &Row, StringRef Name,
                               MutableArrayRef<Operand> Operands,
                               bool OnDevice) {
  for (Operand &O : Operands)
    O.Value = B.parameter("", O.Type->Type);
  const Operand &First = Operands[0];
  Register Count = Operands[1].Value;
  if (Operands[1].Role != CountRole)
    Count = B.binary(
        Opcode::Div,
        B.binary(Opcode::Sub, firstPointer(Operands[1]), firstPointer(First)),
        B.constant(stepOf(*First.Type), ir::Bytes));

  for (const Operand &O : Operands) {
    const LibraryType *Base = O.Type;
    while (Base->Shape == Shape::TransformIterator)
      Base = &Types.of(Base->Inner);
    // On the host, a device iterator copies each element by itself.
    bool IsDirect =
        (Base->Shape == Shape::Iterator || Base->Type->isPointerType()) &&
        (OnDevice || Base->Where != System::Device);
    if (!isLetter(O.Role) || O.Role == 'F' || !IsDirect)
      continue;
    Register Size =
        B.bytes(isUppercase(O.Role) ? Count : B.constant(1), Base->Element);
    ir::Operand Start = B.named(firstPointer(O), spell(O.Written));
    bool Writes = toLowercase(O.Role) != 'r';
    B.perform(Opcode::Access, {Start, {Size}},
              {0, B.Module.string(Name), uint16_t(Writes ? ir::Writes : 0)});
    if (Writes && isLowercase(O.Role))
      B.forget(Start.Value);
  }

  auto IsFunctor = [](const Operand &O) {
    return O.Role == FunctorRole || O.Type->Shape == Shape::TransformIterator;
  };
  if (llvm::none_of(Operands, IsFunctor))
    return;
  constexpr int64_t BlockIndex = 3;
  auto Apply = [&](Register Index) {
    B.fullExpression([&] {
      SmallVector<Expr *, 4> Inputs;
      for (const Operand &O : Operands)
        if (isLetter(O.Role) && toLowercase(O.Role) != 'w')
          Inputs.push_back(element(O.Value, *O.Type, Index, OnDevice));
      if (Row.Kind & Algorithm::Indexed)
        Inputs = {B.standIn(Index, Context.IntTy, VK_PRValue)};
      if (llvm::is_contained(Inputs, nullptr))
        return;
      // Which elements a functor takes differs by overload; the one that
      // compiles is right.
      SmallVector<SmallVector<Expr *, 4>> Ways = {Inputs};
      if (!Inputs.empty())
        Ways.append({{Inputs[0]}, {Inputs[0], Inputs[0]}, {Inputs.back()}});
      for (const Operand &O : Operands)
        for (SmallVector<Expr *, 4> &Way : Ways) {
          if (O.Role != FunctorRole)
            break;
          ExprValueKind Kind =
              O.Type->Type->isRecordType() ? VK_LValue : VK_PRValue;
          if (const Expr *Applied = B.Module.Make.call(
                  B.standIn(O.Value, O.Type->Type, Kind), Way, OnDevice, At)) {
            evaluate(Applied);
            break;
          }
        }
    });
  };
  if (!OnDevice)
    return B.repeat(B.constant(0), Count, Apply);
  Register Index = B.produce(Opcode::Grid, {}, {BlockIndex});
  B.when(B.binary(Opcode::Less, Index, Count), [&] { Apply(Index); });
}

ir::Operand LibraryUse::streamOf(const Policy &P) {
  if (!P.StreamHolder)
    return {P.HasUnknownStream ? B.unknown() : B.constant(0)};
  // Taken from `.on(stream)` itself, it has a name for messages and fixes.
  const auto *On =
      dyn_cast<CXXMemberCallExpr>(P.StreamHolder->IgnoreImplicit());
  if (!On || On->getNumArgs() != 1 ||
      models::memberOf(On->getMethodDecl()->getNameAsString()) !=
          models::Member::On)
    return {B.loadWord(evaluate(P.StreamHolder))};
  ir::Operand Stream = B.argument(On->getArg(0), true);
  if (On->getArg(0)->isGLValue())
    Stream.Value = B.loadWord(Stream.Value);
  B.Where = At;
  return Stream;
}

void LibraryUse::launchGlue(ir::StringId Glue, ir::Operand Stream,
                            ArrayRef<ir::Operand> Operands) {
  SmallVector<ir::Operand> All = {
      {B.produce(Opcode::Function, {}, {0, Glue})}, {}, {}, {}, Stream};
  llvm::append_range(All, Operands);
  B.perform(Opcode::Launch, All,
            {0, 0, uint16_t(ir::Library | B.streamMode())});
}

static bool isProjectsCallable(LibraryTypes &Types, const LibraryType &T) {
  if (T.Type->isFunctionPointerType() || T.Shape == Shape::Function)
    return true;
  const CXXRecordDecl *Record = T.Type->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || Types.isLibrary(Record))
    return false;
  DeclarationName Call =
      Record->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  auto HasNone = [&](const CXXRecordDecl *Class) {
    return Class->lookup(Call).empty();
  };
  return !HasNone(Record) || !Record->forallBases(HasNone);
}

LibraryUse::Outcome LibraryUse::algorithm(const Algorithm &Row, StringRef Name,
                                          Arguments With) {
  bool IsThrusts = Name.starts_with("thrust::");
  std::optional<Policy> Chosen;
  if (!With.empty() && !typeOf(With[0]).IsIterator) {
    Chosen = policyOf(With.consume_front());
    if (Chosen->Where == System::Unknown)
      return std::nullopt;
  }

  size_t Iterators =
      llvm::count_if(With, [&](const Expr *E) { return typeOf(E).IsIterator; });
  SmallVector<StringRef> Forms;
  Row.Forms.split(Forms, ' ');
  StringRef Form;
  for (StringRef Each : Forms)
    if (Each.size() <= Iterators)
      Form = Each;
  if (Form.empty() || With.size() < 2 || llvm::any_of(With, [](const Expr *E) {
        return E->getType()->isFunctionType();
      }))
    return std::nullopt;
  SmallVector<Operand> Operands;
  bool OnDevice = false, OnHost = false, IsUnsure = false;
  for (const Expr *E : With) {
    const LibraryType &T = typeOf(E);
    char Role = isProjectsCallable(Types, T) ? FunctorRole : ValueRole;
    if (Operands.size() == 1 && (Row.Kind & Algorithm::Counted)) {
      Role = CountRole;
    } else if (T.IsIterator && !Form.empty()) {
      Role = Form.front();
      Form = Form.drop_front();
      OnDevice |= T.Where == System::Device;
      OnHost |= T.Where == System::Host;
      IsUnsure |= T.Where == System::Unknown;
    }
    Operands.push_back({E, &T, Role});
  }

  auto IsContiguous = [&](const Operand &O) {
    return (O.Type->Shape == Shape::Iterator ||
            O.Type->Type->isPointerType()) &&
           Context.hasSameUnqualifiedType(O.Type->Element,
                                          Operands[0].Type->Element);
  };
  bool IsPlainCopy = (Row.Kind & Algorithm::Copies) && Operands.size() == 3 &&
                     IsContiguous(Operands[0]) && IsContiguous(Operands[2]) &&
                     Operands[0].Type->Element.isTriviallyCopyableType(Context);
  bool Crosses = IsThrusts && !Chosen && OnDevice && OnHost;
  if (IsThrusts && !Chosen &&
      ((IsUnsure && !OnDevice) || (Crosses && !IsPlainCopy)))
    return std::nullopt;
  Policy P = Chosen.value_or(
      Policy{IsThrusts && !OnHost ? System::Device : System::Host});

  ir::Operand Stream = streamOf(P);
  SmallVector<ir::Operand> Passed;
  for (Operand &O : Operands) {
    O.Value =
        O.Type->Type->isRecordType() ? evaluate(O.Written) : scalar(O.Written);
    Passed.push_back({O.Value, B.Module.string(spell(O.Written)),
                      O.Type->IsIterator || O.Role == FunctorRole});
  }
  Register Start = firstPointer(Operands[0]);
  if (IsPlainCopy && (Crosses || (P.Where == System::Host && !OnDevice))) {
    QualType Element = Operands[0].Type->Element;
    Register Size =
        Operands[1].Role == CountRole
            ? B.bytes(Operands[1].Value, Element)
            : B.binary(Opcode::Mul,
                       B.binary(Opcode::Sub, firstPointer(Operands[1]), Start),
                       B.constant(1, ir::Bytes));
    ir::Operand To{firstPointer(Operands[2]), Passed[2].Text},
        From{Start, Passed[0].Text};
    if (Crosses)
      B.callRow(
          "thrust::copy",
          {To,
           From,
           {Size},
           {B.constant(Operands[0].Type->Where == System::Device ? 2 : 1)},
           Stream});
    else
      B.callRow(IsThrusts ? "thrust::copy.host" : "std::copy",
                {To, From, {Size}});
    return giveValue(B.index(To.Value, Size, 1));
  }

  bool Launches = P.Where == System::Device;
  ir::StringId Glue =
      B.glue(Name, [&, Inside = Operands](FunctionBuilder &G) mutable {
        LibraryUse(G).algorithmBody(Row, Name, Inside, Launches);
      });
  if (Launches)
    launchGlue(Glue, Stream, Passed);
  else
    B.perform(Opcode::Call, Passed, {0, Glue});
  if (Launches ? P.Waits || (Row.Kind & Algorithm::Waits) : OnDevice)
    B.callRow("thrust::wait", Stream);

  if (Result)
    B.forget(Result, Call->getType());
  const auto Output =
      llvm::find_if(llvm::reverse(Operands), [](const Operand &O) {
        return toLowercase(O.Role) == 'w';
      });
  const Operand &Source =
      Row.Result != Algorithm::Nothing && Output != Operands.rend()
          ? *Output
          : Operands[0];
  const LibraryType &Returned = Types.of(Call->getType());
  auto Somewhere = [&] {
    return B.index(firstPointer(Source), B.unknown(), stepOf(*Source.Type));
  };
  if (Row.Result == Algorithm::Nothing ||
      Source.Type->Shape == Shape::TransformIterator)
    return Emitter::isData(Call->getType()) ? Unknown : B.unknown();
  if (Returned.Shape == Shape::Pair && Result &&
      Types.sizeOf(Returned.Type) == 2 * PointerSize) {
    B.storeWord(Result, Somewhere());
    B.storeWord(B.offset(Result, PointerSize), Somewhere());
    return Result;
  }
  return Returned.IsIterator ? giveValue(Somewhere()) : B.unknown();
}

// CUB's parameters say in their names which are arrays on the device, and which
// of those are written.
LibraryUse::Outcome LibraryUse::cub(StringRef Name, Arguments With) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (With.size() != Callee->getNumParams() || With.empty() ||
      Callee->getParamDecl(0)->getName() != "d_temp_storage")
    return std::nullopt;
  Register Stream = B.constant(0);
  SmallVector<ir::Operand> Arrays;
  SmallVector<bool> Writes;
  for (auto [E, Parameter] : llvm::zip(With, Callee->parameters())) {
    StringRef Role = Parameter->getName();
    const LibraryType &T = typeOf(E);
    if (Role.starts_with("d_") &&
        (T.Type->isPointerType() || T.Shape == Shape::Iterator)) {
      Arrays.push_back(pointerOf(E));
      Writes.push_back(Role.contains("_out") || Role == "d_temp_storage" ||
                       Role == "d_histogram");
    } else if (Role == "stream") {
      Stream = scalar(E);
    } else if (Register Value = evaluate(E);
               E->isLValue() && !E->getType().isConstQualified()) {
      B.forget(Value, E->getType());
    }
  }
  if (Arrays.empty())
    return B.constant(0);
  ir::StringId Glue = B.glue(Name, [&](FunctionBuilder &G) {
    for (size_t I = 0; I < Arrays.size(); ++I)
      G.parameter("", Context.VoidPtrTy);
    for (auto [Index, Array] : llvm::enumerate(Arrays))
      G.perform(
          Opcode::Access, {{Register(Index + 1), Array.Text}, {Unknown}},
          {0, G.Module.string(Name), uint16_t(Writes[Index] ? ir::Writes : 0)});
  });
  // With no temporary storage it only says how much it needs.
  B.when(B.negation(B.callRow("container.is_unset", Arrays[0])),
         [&] { launchGlue(Glue, {Stream}, Arrays); });
  return B.constant(0);
}

} // namespace cudatidy::lower
