// Control flow, scopes and local variables.
#include "ir/Verifier.h"
#include "lower/FunctionBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lower {

void FunctionBuilder::runCleanups(ArrayRef<Cleanup> List) {
  // Destroying may make temporaries, which would move the list.
  for (const Cleanup &C : llvm::to_vector(llvm::reverse(List))) {
    int64_t Skip = C.Conditions.empty() ? -1 : newLabel();
    for (Register Condition : C.Conditions)
      unless(Condition, Skip);
    if (C.Function)
      emitCall(C.Function, {{.Value = C.Address, .PointeeSize = 1}}, {}, false,
               false, true);
    else
      destroy(C.Address, C.Type);
    if (Skip >= 0)
      place(Skip);
  }
}

void FunctionBuilder::fullExpression(llvm::function_ref<void()> Body) {
  llvm::SaveAndRestore Outer(Temporaries, {});
  llvm::SaveAndRestore Unconditional(Conditions, {});
  Body();
  runCleanups(Temporaries);
}

void FunctionBuilder::scoped(const Stmt *Extent,
                             llvm::function_ref<void()> Body) {
  size_t Outer = Cleanups.size(), Visible = InScope.size();
  Scopes.emplace_back(Extent, Outer);
  Body();
  Scopes.pop_back();
  Where = Extent->getEndLoc();
  runCleanups(ArrayRef(Cleanups).drop_front(Outer));
  Cleanups.truncate(Outer);
  InScope.truncate(Visible);
}

void FunctionBuilder::leave(Exit To) {
  if (To.Label < 0)
    return perform(Opcode::Stop, {}, {});
  runCleanups(ArrayRef(Cleanups).drop_front(To.Cleanups));
  jump(To.Label);
}

int64_t FunctionBuilder::labelFor(const void *Target) {
  auto [It, IsNew] = Labels.try_emplace(Target, Out.LabelCount);
  if (IsNew)
    UnplacedLabels.insert(newLabel());
  return It->second;
}

void FunctionBuilder::gotoStatement(const GotoStmt *Goto) {
  const LabelDecl *Target = Goto->getLabel();
  const auto *Left = llvm::find_if(Scopes, [&](const auto &Scope) {
    SourceLocation End = Scope.first->getEndLoc();
    return End.isValid() && Target->getStmt() &&
           Context.getSourceManager().isBeforeInTranslationUnit(
               End, Target->getStmt()->getBeginLoc());
  });
  Where = Goto->getBeginLoc();
  leave({labelFor(Target->getStmt()),
         Left == Scopes.end() ? Cleanups.size() : Left->second});
}

void FunctionBuilder::recordStatement(const Stmt *S, SourceLocation Previous) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Begin = placeBefore(S, Previous, Context);
  ir::Position At = Module.position(Begin);
  if (!At.Line) {
    Out.Statements.push_back({{}, CurrentStatement});
    CurrentStatement = Out.Statements.size();
    return;
  }
  StringRef Before =
      Sources.getBufferData(Sources.getFileID(Begin)).take_front(At.Offset);
  StringRef Indent = Before.take_back(At.Column - 1);
  StringRef LineEnd =
      Before.drop_back(Indent.size()).ends_with("\r\n") ? "\r\n" : "\n";
  Out.Statements.push_back(
      {At, CurrentStatement,
       Module.string(Indent.trim().empty() ? (LineEnd + Indent).str() : " ")});
  CurrentStatement = Out.Statements.size();
}

void FunctionBuilder::block(const CompoundStmt *Block) {
  bool TakesFixes = (Out.Kind == ir::FunctionKind::Host ||
                     Out.Kind == ir::FunctionKind::Kernel) &&
                    !Names && Block->getLBracLoc().isFileID();
  SourceLocation Previous = Block->getLBracLoc();
  auto PassStretchesUpTo = [&](SourceLocation Next) {
    if (HasArchBranches)
      for (const ArchBranches::Stretch *Stretch :
           Module.Arch.between(Previous, Next))
        skipOnDevice(Stretch->Tokens);
    Previous = Next;
  };
  scoped(Block, [&] {
    SourceLocation LastToken = Block->getLBracLoc();
    for (const Stmt *S : Block->body()) {
      llvm::SaveAndRestore Enclosing(CurrentStatement);
      if (TakesFixes)
        recordStatement(S, LastToken);
      PassStretchesUpTo(S->getBeginLoc());
      if (Module.UsesOpenMP && !Names)
        statementWithPrivates(S, LastToken);
      else
        statement(S);
      LastToken = S->getEndLoc();
      if (HasArchBranches)
        Previous = S->getEndLoc();
    }
    PassStretchesUpTo(Block->getRBracLoc());
  });
}

void FunctionBuilder::declare(const VarDecl *V) {
  QualType Type = V->getType();
  const Expr *Init = V->getInit();
  Where = V->getLocation();
  if (V->isInvalidDecl() || Type->containsErrors()) {
    if (Init)
      unintelligible(Init);
    return;
  }
  auto Initialize = [&](Register Address) {
    if (Init)
      fullExpression([&] { initialize(Address, Init, Type); });
  };
  if (livesOutsideFrame(V)) {
    if (V->isStaticLocal() && !isStaticallyInitialized(V) &&
        Out.Kind == ir::FunctionKind::Host) {
      Register Guard = produce(Opcode::Global, {}, {0, Module.guardOf(V)});
      when(negation(load({Guard}, Context.BoolTy)), [&] {
        store({Guard}, Context.BoolTy, constant(1));
        // What it makes lives until the program ends.
        llvm::SaveAndRestore Forever(Cleanups);
        Initialize(produce(Opcode::Global, {}, {0, Module.global(V)}));
      });
    }
    return;
  }

  Binding B;
  bool NeverChanges = !isObject(Type) && !HasArchBranches &&
                      !Type.isVolatileQualified() &&
                      !V->hasAttr<CleanupAttr>() && !Uses.Addressed.contains(V);
  if (Init && (Type->isReferenceType() || NeverChanges)) {
    fullExpression([&] { B.Value = evaluate(Init); });
    B.IsValue = !Type->isReferenceType();
    Variables[V] = B;
  } else {
    // Compilers build a returned variable in place, so it is never destroyed
    // here.
    bool IsResult = isBuiltInResult(V);
    B.Value = IsResult ? ResultAddress : local(Type, V->getName());
    Variables[V] = B;
    Initialize(B.Value);
    if (!IsResult && Type.isDestructedType())
      Cleanups.push_back({B.Value, Type});
    if (const auto *AtExit = V->getAttr<CleanupAttr>())
      Cleanups.push_back({B.Value, Type, {}, AtExit->getFunctionDecl()});
  }
  InScope.push_back(V);
  if (const auto *Parts = dyn_cast<DecompositionDecl>(V))
    for (const BindingDecl *Part : Parts->bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(Holder);
}

Register FunctionBuilder::test(const Expr *Condition) {
  Register Result = Unknown;
  fullExpression([&] { Result = evaluate(Condition); });
  return Result;
}

void FunctionBuilder::ifStatement(const IfStmt *If) {
  statement(If->getInit());
  statement(If->getConditionVariableDeclStmt());
  auto Arm = [&](const Stmt *S) {
    if (S)
      scoped(S, [&] { statement(S); });
  };
  if (If->isConsteval())
    return Arm(If->isNegatedConsteval() ? If->getThen() : If->getElse());
  if (If->isConstexpr() && !If->getCond()->containsErrors())
    if (std::optional<const Stmt *> Kept = If->getNondiscardedCase(Context))
      return Arm(*Kept);
  int64_t Else = newLabel();
  unless(test(If->getCond()), Else);
  Arm(If->getThen());
  if (!If->getElse())
    return place(Else);
  int64_t End = newLabel();
  jump(End);
  place(Else);
  Arm(If->getElse());
  place(End);
}

void FunctionBuilder::switchStatement(const SwitchStmt *Switch) {
  statement(Switch->getInit());
  statement(Switch->getConditionVariableDeclStmt());
  Register Value = test(Switch->getCond());
  llvm::SaveAndRestore Exit(Break, {newLabel(), Cleanups.size()});
  int64_t Otherwise = Break.Label;
  for (const SwitchCase *Each = Switch->getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Each);
    if (!Case) {
      Otherwise = labelFor(Each);
    } else if (Register Low = evaluate(Case->getLHS()); Case->getRHS()) {
      Register Above = binary(Opcode::Less, evaluate(Case->getRHS()), Value);
      unless(select(Above, Above, binary(Opcode::Less, Value, Low)),
             labelFor(Each));
    } else {
      unless(negation(binary(Opcode::Equal, Value, Low)), labelFor(Each));
    }
  }
  jump(Otherwise);
  statement(Switch->getBody());
  place(Break.Label);
}

void FunctionBuilder::loop(const LoopParts &Parts) {
  std::optional<llvm::APSInt> Constant;
  if (Parts.Condition && !Parts.Condition->containsErrors() &&
      !Parts.Condition->isValueDependent())
    Constant = Parts.Condition->getIntegerConstantExpr(Context);
  // The library's own loops need the other half of the depth.
  bool RunsOnce = (Parts.TestsLast && Constant && Constant->isZero()) ||
                  LoopDepth >= limits::LoopDepth / 2;
  bool IsEndless = !Parts.Condition || (Constant && !Constant->isZero());
  llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1);
  llvm::SaveAndRestore Exit(Break, {newLabel(), Cleanups.size()});
  llvm::SaveAndRestore Next(Continue, {newLabel(), Cleanups.size()});
  auto Test = [&] {
    if (!RunsOnce && !IsEndless)
      perform(Opcode::While, {{test(Parts.Condition)}}, {Break.Label});
  };

  if (!RunsOnce)
    perform(Opcode::Loop, {},
            {Break.Label, 0, uint16_t(Parts.Step ? 0 : ir::Polled)});
  scoped(Parts.Body, [&] {
    statement(Parts.Declaration);
    if (!Parts.TestsLast)
      Test();
    statement(Parts.Element);
    statement(Parts.Body);
  });
  place(Continue.Label);
  statement(Parts.Step);
  if (Parts.TestsLast)
    Test();
  if (!RunsOnce)
    perform(Opcode::Repeat, {}, {});
  place(Break.Label);
}

/// A library's handle is moved out at the end. In the caller's memory, what it
/// leads to would count as escaped from the start.
bool FunctionBuilder::isBuiltInResult(const VarDecl *V) {
  if (!V->isNRVOVariable() || !ResultAddress)
    return false;
  QualType Type = V->getType();
  return Names || Types.sizeOf(Type) != PointerSize ||
         !Type.isDestructedType() || Module.Models.modelOf(Type).isNull();
}

void FunctionBuilder::returnStatement(const ReturnStmt *Return) {
  const Expr *E = Return->getRetValue();
  const VarDecl *InPlace = Return->getNRVOCandidate();
  Register Result = Unknown;
  if (E && !(InPlace && isBuiltInResult(InPlace)))
    fullExpression([&] {
      if (ResultAddress)
        initialize(ResultAddress, E, Current->getReturnType());
      else
        Result = evaluate(E);
    });
  Where = Return->getBeginLoc();
  runCleanups(Cleanups);
  if (Expanding)
    leaveExpansion(Result);
  else if (E && !ResultAddress)
    perform(Opcode::Return, {{Result}}, {});
  else
    perform(Opcode::Return, {}, {});
}

void FunctionBuilder::statement(const Stmt *S) {
  if (!S)
    return;
  if (!InHostOnlyCode && !Names && dependsOnArch(S))
    return hostOnly(S);
  if (const auto *E = dyn_cast<Expr>(S)) {
    Discarded = E->IgnoreImplicit()->IgnoreParens();
    test(E);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    block(Block);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *V = dyn_cast<VarDecl>(D))
        declare(V);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    scoped(S, [&] { ifStatement(If); });
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    scoped(S, [&] { switchStatement(Switch); });
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    scoped(S, [&] {
      statement(For->getInit());
      loop({For->getConditionVariableDeclStmt(), For->getCond(), nullptr,
            For->getBody(), For->getInc()});
    });
  } else if (const auto *Each = dyn_cast<CXXForRangeStmt>(S)) {
    scoped(S, [&] {
      for (const Stmt *Setup :
           {Each->getInit(), static_cast<const Stmt *>(Each->getRangeStmt()),
            static_cast<const Stmt *>(Each->getBeginStmt()),
            static_cast<const Stmt *>(Each->getEndStmt())})
        statement(Setup);
      if (Each->getCond())
        loop({nullptr, Each->getCond(), Each->getLoopVarStmt(), Each->getBody(),
              Each->getInc()});
    });
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    loop({While->getConditionVariableDeclStmt(), While->getCond(), nullptr,
          While->getBody(), nullptr});
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    loop({nullptr, Do->getCond(), nullptr, Do->getBody(), nullptr, true});
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    returnStatement(Return);
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    Where = S->getBeginLoc();
    leave(isa<BreakStmt>(S) ? Break : Continue);
  } else if (const auto *Goto = dyn_cast<GotoStmt>(S)) {
    gotoStatement(Goto);
  } else if (isa<LabelStmt, SwitchCase>(S)) {
    if (UnplacedLabels.erase(labelFor(S)))
      place(labelFor(S));
    // A goto further down may come back here.
    IsReachable |= isa<LabelStmt>(S);
    statement(isa<LabelStmt>(S) ? cast<LabelStmt>(S)->getSubStmt()
                                : cast<SwitchCase>(S)->getSubStmt());
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    // A throw ends its path, so no handler is reached.
    statement(Try->getTryBlock());
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(S)) {
    statement(Attributed->getSubStmt());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(S)) {
    assembly(Assembly);
  } else if (!isa<NullStmt>(S)) {
    perform(Opcode::Stop, {}, {});
  }
}

} // namespace cudatidy::lower
