#include "OnePassDialect.h"
#include "Remarks.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Stands before clangd's consumer, since an error cannot be turned off.
class ErrorFilter : public DiagnosticConsumer {
public:
  ErrorFilter(DiagnosticsEngine &Engine, bool IsCuda)
      : Next(*Engine.getClient()), Owned(Engine.takeClient()), IsCuda(IsCuda) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (IsCuda && Level != DiagnosticsEngine::Note)
      Dropping = Info.getID() == diag::err_variable_object_no_init;
    if (Level == DiagnosticsEngine::Remark &&
        Info.getID() >= diag::DIAG_UPPER_LIMIT)
      passOnRemark(Info, Next);
    else if (!Dropping)
      Next.HandleDiagnostic(Level, Info);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }

private:
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> Owned;
  bool IsCuda;
  bool Dropping = false;
};

class OnePassAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    bool IsCuda = CI.getLangOpts().CUDA;
    DiagnosticsEngine &Engine = CI.getDiagnostics();
    Engine.setClient(new ErrorFilter(Engine, IsCuda));
    return std::make_unique<ASTConsumer>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

void registerOnePassDialect() {
  static FrontendPluginRegistry::Add<OnePassAction> Action("cuda-tidy-one-pass",
                                                           "");
}

} // namespace cudatidy
