#include "check/Check.h"
#include "lower/RowCall.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {

/// Finds the last call that may look at an error: one whose status is used, or
/// one of the project's own functions.
static void findLastCheck(const Stmt *S, const SourceManager &Sources,
                          bool IsDropped, const CallExpr *&Last) {
  if (!S)
    return;
  if (const auto *Call = dyn_cast<CallExpr>(S);
      Call && !isa<CUDAKernelCallExpr>(Call)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    bool IsProjects = !Callee || !Sources.isInSystemHeader(
                                     Callee->getFirstDecl()->getLocation());
    if (lower::isStatus(Call->getType()) ? !IsDropped : IsProjects)
      Last = Call;
  }
  for (const Stmt *Child : S->children())
    findLastCheck(Child, Sources, isa<CompoundStmt>(S), Last);
}

static bool isCheckedLater(const lower::SeenCall &Launch) {
  const SourceManager &Sources = Launch.Context.getSourceManager();
  auto [Last, IsNew] = Launch.Found.try_emplace(&checks::UncheckedError);
  if (IsNew)
    findLastCheck(Launch.Caller->getBody(), Sources, false, Last->second);
  return Last->second &&
         Sources.isBeforeInTranslationUnit(Launch.Call.getEndLoc(),
                                           Last->second->getBeginLoc());
}

static std::optional<Finding> judgeStatus(const lower::SeenCall &Seen) {
  const FunctionDecl *Callee = Seen.Call.getDirectCallee();
  // A destructor can do little about an error.
  if (!Seen.Caller || !Callee || !Callee->getIdentifier() ||
      isa<CXXDestructorDecl>(Seen.Caller))
    return std::nullopt;
  auto Advise = [&](const Twine &Message, StringRef Advice) {
    Finding F =
        lower::findingAt(Seen, checks::UncheckedError.Info.Name, Message);
    F.Shown = Severity::Remark;
    F.Notes.push_back({F.Where, Advice.str()});
    return F;
  };
  if (isa<CUDAKernelCallExpr>(Seen.Call)) {
    if (isCheckedLater(Seen))
      return std::nullopt;
    return Advise("nothing checks the launch of '" + Callee->getName() +
                      "', so a failure goes unnoticed",
                  "test the result of cudaGetLastError() after it");
  }
  if (!Seen.IsDiscarded || !lower::isStatus(Seen.Call.getType()) ||
      Callee->getName() == "cudaGetLastError")
    return std::nullopt;
  return Advise("the status of '" + Callee->getName() +
                    "' is dropped, so a failure shows up later or not at all",
                "test it, or cast it to void if it does not matter");
}

const CheckDefinition checks::UncheckedError = {
    {"cuda-unchecked-error", Level::Advice,
     "A CUDA call's status is dropped, or nothing checks a launch."},
    nullptr,
    judgeStatus};

} // namespace cudatidy
