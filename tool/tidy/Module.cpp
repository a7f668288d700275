#include "tidy/Module.h"
#include "analysis/Analysis.h"
#include "analysis/Catalog.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "dialect/Dialect.h"
#include "tidy/RecentWork.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Stands for one check. The first that is on runs the engine for them all.
class Check : public tidy::ClangTidyCheck {
public:
  Check(StringRef Name, tidy::ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name), Context(*Context) {}

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    auto First = llvm::find_if(allChecks(), [&](const CheckInfo *Info) {
      return Context.isCheckEnabled(Info->Name);
    });
    if (First != allChecks().end() && (*First)->Name == Name)
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }
  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    Unit = Result.Context;
  }
  // Lowering instantiates templates, so it waits until other checks are done.
  void onEndOfTranslationUnit() override;

private:
  SourceLocation locate(const Location &Where) const;
  void report(const Finding &F);

  std::string Name;
  tidy::ClangTidyContext &Context;
  ASTContext *Unit = nullptr;
};

class Module : public tidy::ClangTidyModule {
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo *Info : allChecks())
      Factories.registerCheck<Check>(Info->Name);
  }
};

} // namespace

void Check::onEndOfTranslationUnit() {
  Sema *S = Unit ? semaOf(*Unit) : nullptr;
  if (!S)
    return;
  const auto &Given = Context.getOptions().CheckOptions;
  auto Read = readOptions([&](StringRef Key) -> std::optional<std::string> {
    auto Found = Given.find(Key);
    return Found == Given.end() ? std::nullopt
                                : std::optional(Found->second.Value);
  });
  auto Models =
      Read ? findModels(*Read, Context.getCurrentFile()) : Read.takeError();
  if (!Models) {
    configurationDiag("%0", DiagnosticIDs::Error)
        << toString(Models.takeError());
    return;
  }
  for (const CheckInfo *Info : allChecks())
    if (Context.isCheckEnabled(Info->Name))
      Read->Checks.insert(Info->Name.str());
  ir::Module Lowered =
      lowerTranslationUnit(*S, Unit->getExternalSource() != nullptr, *Models);
  static RecentWork Cache;
  for (const Finding &F : analyze({&Lowered}, *Read, {}, &Cache).Findings)
    report(F);
}

SourceLocation Check::locate(const Location &Where) const {
  SourceManager &Sources = Unit->getSourceManager();
  auto File = Sources.getFileManager().getOptionalFileRef(Where.File);
  FileID Id = File ? Sources.translateFile(*File) : FileID();
  return Id.isValid() ? Sources.getComposedLoc(Id, Where.Offset)
                      : SourceLocation();
}

void Check::report(const Finding &F) {
  {
    DiagnosticBuilder Main =
        Context.diag(F.Check, locate(F.Where), "%0",
                     F.Shown == Severity::Warning ? DiagnosticIDs::Warning
                                                  : DiagnosticIDs::Remark);
    Main << F.Message;
    for (const Edit &E : F.Fix)
      if (SourceLocation Begin = locate(E.Where); Begin.isValid())
        Main << FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(Begin,
                                          Begin.getLocWithOffset(E.Length)),
            E.Text);
  }
  for (const Note &N : F.Notes)
    if (SourceLocation Where = locate(N.Where); Where.isValid())
      Context.diag(F.Check, Where, "%0", DiagnosticIDs::Note) << N.Message;
}

void registerTidyModule() {
  registerDialect();
  static tidy::ClangTidyModuleRegistry::Add<Module> Entry(
      "cuda-module", "Finds host/device bugs in CUDA C++");
}

} // namespace cudatidy
