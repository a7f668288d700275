#include "parse/Parse.h"
#include "analysis/Analysis.h"
#include "dialect/Dialect.h"
#include "dialect/Repairs.h"
#include "files/Paths.h"
#include "parse/Attributes.h"
#include "parse/DeviceSide.h"
#include "parse/ReadAhead.h"
#include "parse/Shortcuts.h"
#include "parse/VoidArithmetic.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudatidy {
namespace {

/// What one parse learns for the next.
struct Repairs {
  FileTexts Texts;
  MissingAttributes Attributes;
  VoidPointers Casts;
  /// The file has been parsed for the host, and the device sees other code.
  bool IsForDevice = false;

  bool operator==(const Repairs &) const = default;
};

/// Keeps the errors that nvcc would raise too, or that cost part of the AST.
class ErrorCollector : public DiagnosticConsumer {
public:
  ErrorCollector(std::vector<ParseError> &Errors, Repairs &Needed)
      : Errors(Errors), Needed(Needed) {}
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

private:
  std::vector<ParseError> &Errors;
  Repairs &Needed;
};

class LowerAction : public ASTFrontendAction {
public:
  LowerAction(Parsed &Result, Repairs &Needed, const Precompiled *Ahead,
              ArrayRef<std::string> Models)
      : Result(Result), Needed(Needed), Ahead(Ahead), Models(Models) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    if (Needed.IsForDevice)
      defineArchInProject(CI.getPreprocessor());
    else if (Ahead)
      watchReadAhead(CI, *Ahead, Result.SafeHeaders);
    supplyAttributes(CI.getPreprocessor(), Needed.Attributes);
    castVoidPointers(CI.getPreprocessor(), Needed.Casts);
    return std::make_unique<ASTConsumer>();
  }
  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    CompilerInstance &CI = getCompilerInstance();
    if (Result.SafeHeaders || !CI.hasSema())
      return;
    if (!Result.Errors.empty())
      findMissingAttributes(CI.getASTContext(), Needed.Attributes);
    Result.Module = lowerTranslationUnit(CI.getSema(), false, Models);
  }

  Parsed &Result;
  Repairs &Needed;
  const Precompiled *Ahead;
  ArrayRef<std::string> Models;
};

class PrecompileAction : public GeneratePCHAction {
public:
  explicit PrecompileAction(Precompiled &Out) : Out(Out) {}

  /// A `#pragma pack` that is still in force would reach the code before them.
  bool LeavesPacking = false;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(makeShortcuts(CI));
    Consumers.push_back(GeneratePCHAction::CreateASTConsumer(CI, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }
  bool BeginSourceFileAction(CompilerInstance &CI) override {
    recordHeaders(CI.getPreprocessor(), Out);
    return GeneratePCHAction::BeginSourceFileAction(CI);
  }
  void ExecuteAction() override {
    GeneratePCHAction::ExecuteAction();
    CompilerInstance &CI = getCompilerInstance();
    LeavesPacking = CI.hasSema() && CI.getSema().AlignPackStack.hasValue();
  }
  Precompiled &Out;
};

} // namespace

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error ||
      Info.getID() == diag::err_drv_unknown_argument ||
      Info.getID() == diag::err_drv_unknown_argument_with_suggestion)
    return;
  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  ParseError &Error = Errors.emplace_back();
  Error.Message = Text.str();
  Error.IsMissingHeader = Info.getID() == diag::err_pp_file_not_found;
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return;
  findVoidPointers(Info, Needed.Casts);
  const SourceManager &Sources = Info.getSourceManager();
  auto [Id, Offset] =
      Sources.getDecomposedLoc(Sources.getFileLoc(Info.getLocation()));
  OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
  if (!File)
    return;
  Error.Where = {realPath(File->getName()), Sources.getLineNumber(Id, Offset),
                 Sources.getColumnNumber(Id, Offset), Offset};
  if (Info.getID() == diag::err_variable_object_no_init)
    blankArrayInitializer(
        Needed.Texts.try_emplace(Error.Where.File, Sources.getBufferData(Id))
            .first->second,
        Offset);
}

static std::unique_ptr<CompilerInstance>
makeCompiler(const ClangCommand &C, const FileSystem &Files,
             DiagnosticConsumer &Errors) {
  registerDialect();
  std::vector<const char *> Words;
  Words.reserve(C.Arguments.size());
  for (const std::string &Word : C.Arguments)
    Words.push_back(Word.c_str());
  // Clang counts a chain of function templates as nested, so a dispatch over
  // 1024 sizes passes its default. The command's own flag comes later, and
  // wins.
  Words.insert(Words.begin() + 1, "-ftemplate-depth=2048");
  Words.insert(Words.end(), {"-w", "-ferror-limit=0", "-fno-spell-checking",
                             "-fno-caret-diagnostics", C.File.c_str()});
  DiagnosticOptions Quiet;
  CreateInvocationOptions How;
  How.Diags =
      CompilerInstance::createDiagnostics(*Files, Quiet, &Errors, false);
  How.RecoverOnError = true;
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(Words, How);
  if (!Invocation)
    return nullptr;
  // The dialect's consumer limits this to system headers.
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  Invocation->getFrontendOpts().DisableFree = true;
  Invocation->getFrontendOpts().IncludeTimestamps = false;
  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(Files);
  Compiler->createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  // After a fatal error Clang would instantiate nothing more.
  Compiler->getDiagnostics().setFatalsAsError(true);
  return Compiler;
}

static Parsed parseOnce(const ClangCommand &C, const FileSystem &Files,
                        const Precompiled *Ahead, Repairs &Needed) {
  Parsed Result;
  ErrorCollector Errors(Result.Errors, Needed);
  std::unique_ptr<CompilerInstance> Compiler = makeCompiler(C, Files, Errors);
  if (Compiler) {
    PreprocessorOptions &Options = Compiler->getPreprocessorOpts();
    for (const auto &[File, Text] : Needed.Texts)
      Options.addRemappedFile(
          File, llvm::MemoryBuffer::getMemBufferCopy(Text, File).release());
    if (Ahead) {
      // The cache has checked its inputs, by content.
      Options.ImplicitPCHInclude = Ahead->Path;
      Options.DisablePCHOrModuleValidation =
          DisableValidationForModuleKind::All;
      Options.Includes = C.PreIncludes;
      Options.Macros.clear();
    }
    LowerAction Action(Result, Needed, Ahead, C.Models);
    Compiler->ExecuteAction(Action);
  }
  if (Result.Module.Source.empty() && Result.Errors.empty())
    Result.Errors.push_back({{}, "Clang could not start on it"});
  return Result;
}

static bool differsOnDevice(const ir::Module &M) {
  return M.TestsArch && llvm::any_of(M.Functions, [](const ir::Function &F) {
           return F.Kind == ir::FunctionKind::Kernel;
         });
}

static Parsed parseAndRepair(const ClangCommand &C, const ParseRequest &Request,
                             const Precompiled *Ahead) {
  constexpr int MaxParses = 3;
  Repairs Needed{Request.Edited};
  for (int Count = 1;; ++Count) {
    Request.BeforeEachParse();
    Repairs Applied = Needed;
    Parsed Result = parseOnce(C, Request.Files, Ahead, Needed);
    if (!Result.SafeHeaders && Needed != Applied && Count < MaxParses)
      continue;
    if (!Result.SafeHeaders && differsOnDevice(Result.Module)) {
      Request.BeforeEachParse();
      Applied.IsForDevice = true;
      // Code with an error is taken to do anything, so errors cost no finding
      // its truth.
      Result.Module.DeviceSide = {
          parseOnce(C, Request.Files, Ahead, Applied).Module};
    }
    return Result;
  }
}

Parsed parseFile(const ParseRequest &Request, const Precompiled *Ahead) {
  const ClangCommand &C = Request.Command;
  Parsed Result = parseAndRepair(C, Request, Ahead);
  if (Result.Errors.empty() || Result.SafeHeaders)
    return Result;
  // What follows from a missing header is noise.
  if (llvm::any_of(Result.Errors, std::mem_fn(&ParseError::IsMissingHeader))) {
    llvm::erase_if(Result.Errors,
                   [](const ParseError &E) { return !E.IsMissingHeader; });
    return Result;
  }
  // An error is only believed from the file as it is written.
  if (Ahead && !Ahead->Headers.empty())
    Result = parseAndRepair(C, Request, nullptr);
  if (Result.Errors.empty() || !C.GuessedCxxStandard)
    return Result;
  ClangCommand Later = C;
  Later.Arguments.emplace_back("-std=gnu++20");
  Parsed Second = parseAndRepair(Later, Request, nullptr);
  return Second.Errors.empty() ? std::move(Second) : std::move(Result);
}

bool precompile(const ClangCommand &C, const FileSystem &Files,
                Precompiled &Out) {
  std::vector<ParseError> Found;
  Repairs Unused;
  ErrorCollector Errors(Found, Unused);
  std::unique_ptr<CompilerInstance> Compiler = makeCompiler(C, Files, Errors);
  if (!Compiler)
    return false;
  std::string Text;
  for (const std::string &Header : Out.Headers)
    Text += "#include <" + Header + ">\n";
  PreprocessorOptions &Options = Compiler->getPreprocessorOpts();
  Options.addRemappedFile(PrefixName,
                          llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  Options.Includes.resize(Options.Includes.size() - C.PreIncludes.size());
  FrontendOptions &Frontend = Compiler->getFrontendOpts();
  Frontend.Inputs = {{PrefixName, Frontend.Inputs.front().getKind()}};
  Frontend.ProgramAction = frontend::GeneratePCH;
  Frontend.OutputFile = Out.Path;
  PrecompileAction Action(Out);
  return Compiler->ExecuteAction(Action) && Found.empty() &&
         !Action.LeavesPacking &&
         !Compiler->getDiagnostics().hasErrorOccurred();
}

} // namespace cudatidy
