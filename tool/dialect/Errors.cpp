#include "dialect/Errors.h"
#include "ir/Module.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudatidy {

static bool isClangOnly(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::err_ref_bad_target, diag::err_ref_bad_target_global_initializer,
       diag::err_capture_bad_target, diag::err_cuda_vla,
       diag::err_cuda_device_exceptions, diag::err_cuda_nonstatic_constdev,
       diag::err_target_unsupported_type,
       diag::err_asm_invalid_input_constraint,
       diag::err_asm_invalid_output_constraint, diag::err_va_arg_in_device,
       diag::err_pragma_loop_precedes_nonloop,
       diag::err_pragma_loop_compatibility, diag::err_requires_positive_value,
       diag::err_pragma_loop_invalid_argument_type,
       diag::err_member_extra_qualification, diag::err_template_param_shadow},
      Id);
}

/// nvcc finds these only when it instantiates the template, so in a program
/// that it accepts they are in code that is never used.
static bool isInUnusedTemplate(unsigned Id, const CompilerInstance &CI) {
  return (Id == diag::err_no_member ||
          Id == diag::err_typecheck_assign_const) &&
         CI.hasSema() && CI.getSema().CurContext->isFunctionOrMethod() &&
         CI.getSema().CurContext->isDependentContext() &&
         !CI.getSema().inTemplateInstantiation();
}

/// Clang drops some statements with an error, and leaves no trace in the AST.
static void markCurrentFunction(Sema &S) {
  if (FunctionDecl *F = S.getCurFunctionDecl(/*AllowLambda=*/true))
    F->addAttr(AnnotateAttr::CreateImplicit(S.Context, ir::Unintelligible,
                                            nullptr, 0));
}

namespace {

class ErrorFilter : public DiagnosticConsumer {
public:
  explicit ErrorFilter(CompilerInstance &CI)
      : CI(CI), Next(*CI.getDiagnostics().getClient()),
        Owned(CI.getDiagnostics().takeClient()) {}

private:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note)
      IsDropping =
          isClangOnly(Info.getID()) ||
          (isInUnusedTemplate(Info.getID(), CI) && namesOwnClass(Info));
    if (IsDropping)
      return;
    if (Level >= DiagnosticsEngine::Error && CI.hasSema())
      markCurrentFunction(CI.getSema());
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    Next.HandleDiagnostic(Level, Info);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }
  void finish() override { Next.finish(); }

  /// A member that another class lacks may be one that we failed to read.
  static bool namesOwnClass(const Diagnostic &Info) {
    return Info.getID() != diag::err_no_member ||
           (Info.getArgKind(1) == DiagnosticsEngine::ak_declcontext &&
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            reinterpret_cast<const DeclContext *>(Info.getRawArg(1))
                ->isDependentContext());
  }

  const CompilerInstance &CI;
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> Owned;
  bool IsDropping = false;
};

} // namespace

void relaxErrors(CompilerInstance &CI) {
  DiagnosticsEngine &Diagnostics = CI.getDiagnostics();
  for (StringRef Group :
       {"c++11-narrowing", "register", "reserved-user-defined-literal",
        "non-pod-varargs", "invalid-constexpr", "address-of-temporary",
        "missing-template-arg-list-after-template-kw", "return-mismatch",
        "elaborated-enum-base", "implicit-function-declaration",
        "incompatible-pointer-types", "int-conversion", "implicit-int",
        "invalid-specialization", "delegating-ctor-cycles"})
    Diagnostics.setSeverityForGroup(diag::Flavor::WarningOrError, Group,
                                    diag::Severity::Ignored);
  Diagnostics.setClient(new ErrorFilter(CI));
}

} // namespace cudatidy
