// The functions that a model header declares and does not define.
// checks/models/headers/intrinsics.h says what each one means.
#include "lower/FunctionBuilder.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lower {

void FunctionBuilder::handOver(Register Address, QualType Type) {
  bool RunsCode = Types.exposureOf(Type) == Exposure::Code;
  perform(Opcode::Call,
          ir::Operand{.Value = Address,
                      .PointeeSize = 1,
                      .Extent = uint32_t(Types.sizeOf(Type)),
                      .ReadOnly = Type.isConstQualified()},
          {0, Module.string("<library>"),
           uint16_t(ir::Discarded | (RunsCode ? 0 : ir::Library))});
  if (RunsCode)
    callRow("thread.join", {});
}

/// A function that is declared with `asm("row")`.
Register FunctionBuilder::callRowOfModel(const CallExpr *E, StringRef Row) {
  SmallVector<ir::Operand> Operands;
  for (const Expr *Each : E->arguments())
    Operands.push_back({evaluate(Each)});
  return callRow(Row, Operands);
}

Register FunctionBuilder::query(const CallExpr *E) {
  QualType Class = E->getArg(0)->getType()->getPointeeType(), Model;
  // An allocator or a policy may inherit all that it does.
  while ((Model = Module.Models.modelOf(Class)).isNull()) {
    const CXXRecordDecl *Record = Class->getAsCXXRecordDecl();
    if (!Record || !Record->hasDefinition() || Record->getNumBases() != 1 ||
        Record->isDynamicClass())
      break;
    Class = Record->bases_begin()->getType();
  }
  const auto *Name =
      dyn_cast<StringLiteral>(E->getArg(1)->IgnoreParenImpCasts());
  auto Arguments =
      ArrayRef<const Expr *>(E->getArgs(), E->getNumArgs()).drop_front(3);
  const ModelCall *Member =
      Name && !Model.isNull()
          ? Module.Models.memberCall(Model, Name->getString(), Arguments)
          : nullptr;
  if (!Member)
    return evaluate(E->getArg(2));
  SmallVector<ir::Operand> Operands = {{evaluate(E->getArg(0))}};
  llvm::append_range(Operands, modelOperands(Arguments));
  bind(*Member, Operands);
  return valueFromModel(E, Member->Call);
}

void FunctionBuilder::launchOfModel(const CallExpr *E) {
  Register Stream = evaluate(E->getArg(0));
  auto Arguments =
      ArrayRef<const Expr *>(E->getArgs(), E->getNumArgs()).drop_front();
  SmallVector<Register> Values;
  for (const Expr *Each : Arguments) {
    Register Address = evaluate(Each);
    QualType Type = Each->getType();
    Values.push_back(isObject(Type) ? Address : load({Address}, Type));
  }
  Names->update();

  ir::StringId Kernel =
      glue(Module.LibraryCall.name(), [&](FunctionBuilder &G) {
        OperandNames Inside(G.Out);
        G.Names = &Inside;
        for (auto [Each, Value] : llvm::zip(Arguments, Values)) {
          ir::Operand Name = Names->named(Value);
          Name.Value = G.parameter("", Each->getType());
          Inside.add(Name);
        }
        SmallVector<Expr *> Operands;
        for (auto [Index, Each] : llvm::enumerate(Arguments)) {
          QualType Type = Each->getType();
          Register Address = Index + 1;
          if (!isObject(Type)) {
            Address = G.local(Type);
            G.store({Address}, Type, Index + 1);
          }
          Operands.push_back(G.standIn(Address, Type, VK_LValue));
        }
        G.fullExpression([&] {
          if (const Expr *Run = Module.Make.call(
                  Operands[0], MutableArrayRef(Operands).drop_front(),
                  E->getExprLoc()))
            G.evaluate(Run);
        });
        Inside.update();
        G.Names = nullptr;
      });

  SmallVector<ir::Operand> Operands = {
      {produce(Opcode::Function, {}, {0, Kernel})}, {}, {}, {}, {Stream}};
  for (auto [Each, Value] : llvm::zip(Arguments, Values))
    Operands.push_back({.Value = Value,
                        .PointeeSize = isObject(Each->getType()) ||
                                       Each->getType()->isPointerType()});
  if (!IsReachable)
    return;
  perform(Opcode::Launch, Operands,
          {0, 0, uint16_t(ir::Library | streamMode())});
  // The name of an object that holds the stream is not the stream's.
  Names->update();
  constexpr size_t StreamOperand = 4;
  if (ir::Operand &O =
          Out.Operands[Out.Body.back().FirstOperand + StreamOperand];
      !O.ValidUntil)
    O.Text = 0;
}

std::optional<Register> FunctionBuilder::modelIntrinsic(const CallExpr *E,
                                                        Register Result) {
  const FunctionDecl *Callee = E->getDirectCallee();
  const FunctionDecl *Pattern = Callee->getTemplateInstantiationPattern();
  if (Callee->isDefaulted() || (Pattern ? Pattern : Callee)->isDefined())
    return std::nullopt;
  if (const auto *Row = Callee->getAttr<AsmLabelAttr>())
    return callRowOfModel(E, Row->getLabel());

  std::string Qualified = plainName(Callee);
  StringRef Name = Qualified;
  Name.consume_front("cuda_tidy::");
  auto Pointee = [&] { return E->getArg(0)->getType()->getPointeeType(); };
  if (Name == "query")
    return query(E);
  if (Name == "may_run_project_code")
    return constant(Types.exposureOf(Pointee()) == Exposure::Code);
  if (Name == "block_index") {
    constexpr int64_t BlockIndexX = 3;
    return produce(Opcode::Grid, {}, {BlockIndexX});
  }
  if (Name == "launch") {
    launchOfModel(E);
  } else if (Name == "reads" || Name == "writes") {
    Register Address = evaluate(E->getArg(0));
    perform(Opcode::Access, {{Address}, {evaluate(E->getArg(1))}},
            {0, Module.string(Module.LibraryCall.name()),
             uint16_t(Name == "writes" ? ir::Writes : 0)});
  } else if (Name == "forget") {
    forget(evaluate(E->getArg(0)), Pointee());
  } else if (Name == "forget_from") {
    forget(evaluate(E->getArg(0)));
  } else if (Name == "hand_over") {
    handOver(evaluate(E->getArg(0)), Pointee());
  } else if (Result) {
    forget(Result, E->getType());
  } else if (E->isGLValue() || !isData(E->getType())) {
    return unknown();
  }
  return Unknown;
}

} // namespace cudatidy::lower
