#include "ordering/SelfWait.h"
#include "check/Wording.h"
#include "lower/Spelling.h"
#include "lower/WrittenCode.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cudatidy {

using lower::WrittenCall;
using models::Action;
using models::Role;

static llvm::SmallPtrSet<const Decl *, 4> namedIn(const Stmt *Root) {
  llvm::SmallPtrSet<const Decl *, 4> Named;
  lower::forEachStatement(Root, [&](const Stmt *S) {
    if (const auto *Variable = dyn_cast<DeclRefExpr>(S))
      Named.insert(Variable->getDecl());
    else if (const auto *Member = dyn_cast<MemberExpr>(S))
      Named.insert(Member->getMemberDecl());
  });
  return Named;
}

/// Whether Code assigns to, or steps, anything that Call names.
static bool changesOperands(const Stmt *Code, const CallExpr *Call) {
  bool Changes = false;
  lower::forEachStatement(Code, [&](const Stmt *S) {
    const auto *Step = dyn_cast<UnaryOperator>(S);
    const auto *Assignment = dyn_cast<BinaryOperator>(S);
    const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(S);
    if ((Step && Step->isIncrementDecrementOp()) ||
        (Assignment && Assignment->isAssignmentOp()) ||
        (Overloaded && (Overloaded->isAssignmentOp() ||
                        Overloaded->getOperator() == OO_PlusPlus)))
      for (const Decl *D :
           namedIn(Overloaded ? Overloaded->getArg(0) : *S->child_begin()))
        Changes |= namedIn(Call).contains(D);
  });
  return Changes;
}

/// A class may convert itself to the handle.
static std::string textOf(const Expr *E) {
  return lower::spell(E->IgnoreUnlessSpelledInSource());
}

static bool isSame(const Expr *A, const Expr *B) {
  return A && B && !textOf(A).empty() && textOf(A) == textOf(B) &&
         namedIn(A) == namedIn(B);
}

static std::optional<Finding> judge(WrittenCall Record, WrittenCall Wait,
                                    const Stmt *Around,
                                    const FunctionDecl &In) {
  for (Role Operand : {Role::Stream, Role::Event})
    if (!isSame(Record.argument(Operand), Wait.argument(Operand)))
      return std::nullopt;
  // One such wait may be merely redundant. A loop of them was meant for other
  // streams.
  bool IsLoop = isa<ForStmt, CXXForRangeStmt, WhileStmt>(Around);
  Finding F = lower::findingIn(
      In, *Wait.Call, checks::StreamRace.Info.Name,
      "stream " + quoted(textOf(Wait.argument(Role::Stream)), "") +
          " waits for its own event " +
          quoted(textOf(Wait.argument(Role::Event)), "") +
          (IsLoop ? " in each iteration of a loop, so no other stream is made "
                    "to wait"
                  : ", which orders nothing"));
  F.Shown = IsLoop ? Severity::Warning : Severity::Remark;
  F.Notes = {{lower::locate(In.getASTContext(), Record.Call->getBeginLoc()),
              "the event is recorded here, in the same stream"},
             {F.Where, "name the stream that must wait; to make the host wait, "
                       "call cudaEventSynchronize"}};
  return F;
}

static void judgeBlock(const CompoundStmt &Block, const FunctionDecl &In,
                       std::vector<Finding> &Found) {
  std::optional<WrittenCall> Record;
  for (const Stmt *S : Block.body()) {
    // Only a plain call, or one in a macro that checks it, is sure to record.
    bool IsPlain = isa<Expr, DoStmt>(S) || S->getBeginLoc().isMacroID();
    if (!Record && !IsPlain)
      continue;
    if (Record && changesOperands(S, Record->Call))
      Record.reset();
    auto Calls = lower::cudaCallsIn(S);
    if (Calls.empty())
      continue;
    if (Record && Calls.size() == 1 &&
        Calls[0].Row->Does == Action::StreamWaitEvent)
      if (std::optional<Finding> F = judge(*Record, Calls[0], S, In))
        Found.push_back(std::move(*F));
    Record.reset();
    if (IsPlain && Calls.size() == 1 && Calls[0].Row->Does == Action::Record)
      Record = Calls[0];
  }
}

std::vector<Finding> judgeSelfWaits(const FunctionDecl &Written) {
  std::vector<Finding> Found;
  if (llvm::any_of(lower::cudaCallsIn(Written.getBody()), [](WrittenCall C) {
        return C.Row->Does == Action::StreamWaitEvent;
      }))
    lower::forEachStatement(Written.getBody(), [&](const Stmt *S) {
      if (const auto *Block = dyn_cast<CompoundStmt>(S))
        judgeBlock(*Block, Written, Found);
    });
  return Found;
}

} // namespace cudatidy
