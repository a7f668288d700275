// Code under `#if … __CUDA_ARCH__`. The device skips what the host sees there,
// and takes all that any branch of it assigns or returns as unknown.
#include "lower/FunctionBuilder.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lower {

static bool mayChange(ArrayRef<StringRef> Tokens, const ValueDecl *D) {
  if (!D->getIdentifier() ||
      D->getType().getNonReferenceType().isConstQualified())
    return false;
  auto Steps = [](StringRef Token) { return Token == "++" || Token == "--"; };
  for (auto [At, Token] : llvm::enumerate(Tokens)) {
    if (Token != D->getName())
      continue;
    StringRef Before = At ? Tokens[At - 1] : "",
              After = At + 1 < Tokens.size() ? Tokens[At + 1] : "";
    bool Assigns = After.ends_with("=") &&
                   !llvm::is_contained({"==", "!=", "<=", ">="}, After);
    if (!D->getType()->isScalarType() || Before == "&" || Steps(Before) ||
        Steps(After) || Assigns)
      return true;
  }
  return false;
}

void FunctionBuilder::skipOnDevice(ArrayRef<StringRef> Tokens) {
  when(produce(Opcode::OnDevice, {}, {}), [&] {
    for (const VarDecl *V : InScope)
      if (Binding B = Variables.lookup(V); !B.IsValue && mayChange(Tokens, V))
        forget(B.Value, V->getType().getNonReferenceType());
    const auto *Method = dyn_cast<CXXMethodDecl>(Current);
    if (Method && This && !Method->getParent()->isLambda())
      for (const FieldDecl *Member : Method->getParent()->fields())
        if (!Method->isConst() && mayChange(Tokens, Member))
          forget(field(This, Member), Member->getType());
    if (!llvm::is_contained(Tokens, "return"))
      return;
    if (ResultAddress)
      forget(ResultAddress, Current->getReturnType());
    perform(Opcode::Return, {{unknown()}}, {});
  });
}

bool FunctionBuilder::dependsOnArch(const Stmt *S) {
  if (!Current || Out.Kind == ir::FunctionKind::Host ||
      isa<CompoundStmt, LabelStmt, SwitchCase>(S))
    return false;
  if (Module.Arch.around(S->getBeginLoc()))
    return true;
  // A part of it may be in a stretch, or come from a macro defined in one.
  SmallVector<const Stmt *> Open;
  if (isa<Expr, DeclStmt, ReturnStmt>(S))
    Open.push_back(S);
  else if (const auto *If = dyn_cast<IfStmt>(S))
    Open.push_back(If->getCond());
  while (!Open.empty()) {
    const Stmt *Part = Open.pop_back_val();
    if (!Part || isa<LambdaExpr>(Part))
      continue;
    if (isa<DeclRefExpr, MemberExpr, IntegerLiteral, CXXBoolLiteralExpr>(
            Part)) {
      SourceLocation At = cast<Expr>(Part)->getExprLoc();
      if ((HasArchBranches || At.isMacroID()) && Module.Arch.around(At))
        return true;
    }
    llvm::append_range(Open, Part->children());
  }
  return false;
}

void FunctionBuilder::hostOnly(const Stmt *S) {
  llvm::SaveAndRestore Inside(InHostOnlyCode, true);
  Register OnDevice = produce(Opcode::OnDevice, {}, {});
  Register OnHost = negation(OnDevice);
  size_t Outer = Cleanups.size();
  when(OnHost, [&] { statement(S); });
  for (Cleanup &C : llvm::drop_begin(Cleanups, Outer))
    C.Conditions.push_back(OnHost);

  // What it declares is unknown on the device, as its registers are never set.
  Usage Changed;
  Changed.scan(S);
  bool Returns = false;
  for (SmallVector<const Stmt *> Open = {S}; !Open.empty();)
    if (const Stmt *Part = Open.pop_back_val();
        Part && !isa<LambdaExpr>(Part)) {
      Returns |= isa<ReturnStmt>(Part);
      llvm::append_range(Open, Part->children());
    }
  when(OnDevice, [&] {
    for (const VarDecl *V : InScope)
      if (Binding B = Variables.lookup(V);
          !B.IsValue && Changed.Addressed.contains(V))
        forget(B.Value, V->getType().getNonReferenceType());
  });
  if (Returns)
    skipOnDevice({"return"});
}

} // namespace cudatidy::lower
