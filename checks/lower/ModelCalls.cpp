// A call into a library becomes the code of its model, expanded in place.
#include "ir/Limits.h"
#include "lower/FunctionBuilder.h"
#include "lower/Spelling.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lower {

/// A model has default arguments of its own.
static ArrayRef<const Expr *>
withoutDefaults(ArrayRef<const Expr *> Arguments) {
  return Arguments.take_until(llvm::IsaPred<CXXDefaultArgExpr>);
}

void FunctionBuilder::inModel(const NamedDecl *Library,
                              ArrayRef<ir::Operand> Operands,
                              llvm::function_ref<void()> Body) {
  llvm::SaveAndRestore Place(Where);
  if (Names)
    return Body();
  OperandNames Outermost(Out);
  for (const ir::Operand &O : Operands)
    Outermost.add(O);
  llvm::SaveAndRestore Naming(Names, &Outermost);
  llvm::SaveAndRestore Site(Module.LibraryCall, {Where, Library});
  Body();
  Outermost.update();
}

SmallVector<ir::Operand>
FunctionBuilder::modelOperands(ArrayRef<const Expr *> Written) {
  llvm::SaveAndRestore Place(Where);
  SmallVector<ir::Operand> Operands;
  for (const Expr *E : Written) {
    ir::Operand O = argument(E->getType()->isRecordType()
                                 ? Module.Models.modelledObject(E).first
                                 : E,
                             !Names);
    Operands.push_back(StreamsInObjects.lookup_or(O.Value, O));
  }
  return Operands;
}

void FunctionBuilder::bind(const ModelCall &Model,
                           ArrayRef<ir::Operand> Operands) {
  for (auto [StandIn, O] : llvm::zip_equal(Model.Operands, Operands))
    StandIns[StandIn] = O.Value;
}

void FunctionBuilder::objectFromModel(Register Result, QualType Type,
                                      const Expr *Made) {
  QualType From = Made->getType(), Model = Module.Models.modelOf(Type);
  bool IsSame =
      Context.hasSameUnqualifiedType(From, Type) ||
      (!Model.isNull() && Context.hasSameUnqualifiedType(From, Model));
  if (Made->isPRValue() && isObject(From) &&
      Types.sizeOf(From) <= Types.sizeOf(Type)) {
    if (!IsSame)
      forget(Result, Type);
    return initialize(Result, Made, From);
  }
  Register Value = evaluate(Made);
  if (IsSame && From.isTriviallyCopyableType(Context))
    return copy({Result}, {Value}, Type);
  // An address stands for an iterator or for a proxy, which begins with it.
  bool IsAddress = !IsSame && !Model.isNull() &&
                   Types.sizeOf(Type) >= PointerSize &&
                   (Made->isGLValue() || From->isPointerType());
  if (!IsAddress || Types.sizeOf(Type) > PointerSize)
    forget(Result, Type);
  if (IsAddress)
    storeWord(Result, Value);
}

Register FunctionBuilder::valueFromModel(const CallExpr *E, const Expr *Made) {
  QualType Type = E->getType(), From = Made->getType();
  Register Value = evaluate(Made);
  if (E->isGLValue() && Made->isGLValue())
    return Value;
  bool IsAlike = (Type->isPointerType() && From->isPointerType()) ||
                 (Type->isIntegralOrEnumerationType() &&
                  From->isIntegralOrEnumerationType());
  if (!IsAlike)
    return E->isPRValue() && isData(Type) ? Unknown : unknown();
  if (Made->isGLValue())
    return load({Value}, From);
  if (E->isPRValue())
    return Value;
  Register Address = local(Type);
  store({Address}, Type, Value);
  return Address;
}

std::optional<Register>
FunctionBuilder::callModel(const CallExpr *E, const Expr *Object,
                           ArrayRef<const Expr *> Arguments, Register Result) {
  Arguments = withoutDefaults(Arguments);
  const ModelCall *Model = Module.Models.call(E, Object, Arguments);
  if (!Model) {
    if (Object)
      runHook("before_other_members", Object, Unknown);
    return std::nullopt;
  }
  SmallVector<const Expr *> Written(Arguments);
  if (Object)
    Written.insert(Written.begin(), Object);
  SmallVector<ir::Operand> Operands = modelOperands(Written);
  Register Value = Result;
  inModel(E->getDirectCallee(), Operands, [&] {
    bind(*Model, Operands);
    if (Result) {
      objectFromModel(Result, E->getType(), Model->Call);
      Names->update();
      if (ir::Operand Held = Names->named(Result); Held.ValidUntil)
        StreamsInObjects[Result] = Held;
    } else if (Model->Call->getType()->isVoidType() && E->isGLValue() &&
               Object && E->getDirectCallee()->isOverloadedOperator()) {
      // An assignment or an increment gives its object.
      evaluate(Model->Call);
      Value = Operands[0].Value;
    } else {
      Value = valueFromModel(E, Model->Call);
    }
  });
  return Value;
}

void FunctionBuilder::runHook(StringRef Name, const Expr *Object,
                              Register Address) {
  QualType Class =
      Module.Models.modelOf(Module.Models.modelledObject(Object).second);
  if (const ModelCall *Hook =
          Class.isNull() ? nullptr : Module.Models.memberCall(Class, Name, {}))
    inModel(nullptr, {}, [&] {
      bind(*Hook, ir::Operand{Address});
      evaluate(Hook->Call);
    });
}

bool FunctionBuilder::constructModel(Register Address, QualType Type,
                                     ArrayRef<const Expr *> Arguments) {
  Arguments = withoutDefaults(Arguments);
  QualType Class = Module.Models.modelOf(Type);
  const ModelCall *Model =
      Class.isNull() ? nullptr : Module.Models.construction(Class, Arguments);
  if (!Model)
    return false;
  SmallVector<ir::Operand> Operands = modelOperands(Arguments);
  inModel(Type->getAsCXXRecordDecl(), Operands, [&] {
    bind(*Model, Operands);
    initialize(Address, Model->Call, Class);
  });
  return true;
}

void FunctionBuilder::destroyLibraryObject(Register Address, QualType Type) {
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (QualType Model = Module.Models.modelOf(Type); !Model.isNull())
    return inModel(Record, {}, [&] { destroy(Address, Model); });
  const CXXDestructorDecl *Destructor = Module.Make.destructorOf(Record);
  if (Types.exposureOf(Type) == Exposure::Code)
    handOver(Address, Type);
  else if (Destructor && !Types.isInert(Destructor))
    callRow("container.may_wait", {});
}

static size_t countReturns(const Stmt *S) {
  if (!S || isa<Expr>(S))
    return 0;
  size_t Count = isa<ReturnStmt>(S);
  for (const Stmt *Child : S->children())
    Count += countReturns(Child);
  return Count;
}

Register FunctionBuilder::expand(const FunctionDecl *F,
                                 ArrayRef<ir::Operand> Operands) {
  QualType Returned = F->getReturnType();
  const FunctionDecl *Definition = Module.definitionOf(F);
  if (!Definition || F->hasAttr<NoInlineAttr>() ||
      Depth > limits::ExpressionDepth / 2)
    return produce(Opcode::Call, Operands,
                   {isObject(Returned), Module.function(F),
                    uint16_t(streamMode() | ir::Discarded)});

  llvm::SaveAndRestore Place(Where);
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  llvm::SaveAndRestore<BodyState> Caller(*this, BodyState());
  Uses.ExpectsErrors = Caller.get().Uses.ExpectsErrors;
  Expansion Here{.End = newLabel()};
  bool HasValue = !Returned->isVoidType() && !isObject(Returned);
  if (HasValue && countReturns(Definition->getBody()) > 1)
    Here.Slot = local(Returned);
  Expanding = &Here;
  SmallVector<Register> Incoming;
  for (const ir::Operand &O : Operands)
    Incoming.push_back(O.Value);
  if (isObject(Returned) && !Incoming[0])
    Incoming[0] = unknown();
  body(Definition, Incoming);
  place(Here.End);
  return Here.Slot ? load({Here.Slot}, Returned) : Here.Value;
}

void FunctionBuilder::leaveExpansion(Register Value) {
  if (Expanding->Slot)
    store({Expanding->Slot}, Current->getReturnType(), Value);
  Expanding->Value = Value;
  jump(Expanding->End);
}

} // namespace cudatidy::lower
