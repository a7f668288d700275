#include "dialect/Dialect.h"
#include "dialect/Declarations.h"
#include "dialect/Errors.h"
#include "dialect/Repairs.h"
#include "dialect/TokenRepairs.h"
#include "nvcc/Installation.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include <mutex>

using namespace clang;

namespace cudatidy {

static std::mutex SemasMutex;
static llvm::DenseMap<const ASTContext *, Sema *> Semas;

Sema *semaOf(const ASTContext &Context) {
  std::scoped_lock Lock(SemasMutex);
  return Semas.lookup(&Context);
}

static void repairText(FileEntryRef File, SourceManager &Sources,
                       std::optional<std::string> (*Repair)(StringRef)) {
  if (auto Buffer = Sources.getMemoryBufferForFileOrNone(File))
    if (auto Mended = Repair(Buffer->getBuffer()))
      Sources.overrideFileContents(
          File, llvm::MemoryBuffer::getMemBufferCopy(*Mended, File.getName()));
}

namespace {

class TextRepairer : public PPCallbacks {
public:
  explicit TextRepairer(SourceManager &Sources) : Sources(Sources) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && File->getName().ends_with("/__clang_cuda_runtime_wrapper.h")) {
      if (!Sources.isFileOverridden(*File))
        repairText(*File, Sources, repairWrapper);
    } else if (File && !SrcMgr::isSystem(Kind) && Seen.insert(*File).second) {
      repairText(*File, Sources, repairLaunches);
    }
  }

private:
  SourceManager &Sources;
  llvm::DenseSet<FileEntryRef> Seen;
};

class DialectConsumer : public SemaConsumer {
public:
  ~DialectConsumer() override { forget(); }

  void Initialize(ASTContext &C) override { Context = &C; }
  void InitializeSema(Sema &S) override {
    // clangd sets its own token watcher until just before this.
    if (S.getLangOpts().CUDA)
      repairTokens(S.PP);
    std::scoped_lock Lock(SemasMutex);
    Semas[Context] = Known = &S;
  }
  void ForgetSema() override { forget(); }

  bool shouldSkipFunctionBody(Decl *D) override {
    return Context->getSourceManager().isInSystemHeader(D->getLocation());
  }

private:
  void forget() {
    std::scoped_lock Lock(SemasMutex);
    if (Known && Semas.lookup(Context) == Known)
      Semas.erase(Context);
    Known = nullptr;
  }

  const ASTContext *Context = nullptr;
  Sema *Known = nullptr;
};

} // namespace

/// For a command that cuda-tidy did not translate.
static void addShippedHeaders(CompilerInstance &CI) {
  Preprocessor &PP = CI.getPreprocessor();
  StringRef Wrapper = "__clang_cuda_runtime_wrapper.h\"\n";
  std::string Predefines = PP.getPredefines();
  size_t At = Predefines.find(Wrapper);
  if (At == std::string::npos ||
      StringRef(Predefines).contains("/cuda_tidy_nvcc.h"))
    return;
  Predefines.insert(At + Wrapper.size(),
                    "#include \"" + dialectHeader() + "\"\n");
  Predefines.insert(Predefines.rfind('\n', At) + 1,
                    "#include \"" + builtinVariablesHeader() + "\"\n");
  PP.setPredefines(Predefines);

  HeaderSearch &Search = PP.getHeaderSearchInfo();
  std::vector<DirectoryLookup> Dirs(Search.search_dir_begin(),
                                    Search.search_dir_end());
  size_t Angled =
      std::distance(Search.quoted_dir_begin(), Search.quoted_dir_end());
  size_t System = Angled + std::distance(Search.angled_dir_begin(),
                                         Search.angled_dir_end());
  auto Insert = [&](size_t Index, const std::string &Path) {
    if (auto Dir = CI.getFileManager().getOptionalDirectoryRef(Path))
      Dirs.emplace(Dirs.begin() + Index, *Dir, SrcMgr::C_System, false);
  };
  // CUDA 13 keeps Thrust in a folder that Clang does not search.
  for (size_t I = 0, Count = Dirs.size(); I < Count; ++I)
    if (CI.getFileManager().getOptionalFileRef(
            (Dirs[I].getName() + "/cuda_runtime_api.h").str()))
      Insert(Dirs.size(), (Dirs[I].getName() + "/cccl").str());
  Insert(Dirs.size(), shippedHeaders() + "/fallback");
  Insert(System, shippedHeaders());
  Search.SetSearchPaths(Dirs, Angled, System,
                        llvm::DenseMap<unsigned, unsigned>());
}

namespace {

class DialectAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    if (CI.getLangOpts().CUDA) {
      CI.getLangOpts().GPURelocatableDeviceCode = true;
      addShippedHeaders(CI);
      SourceManager &Sources = CI.getSourceManager();
      if (auto Main = Sources.getFileEntryRefForID(Sources.getMainFileID()))
        repairText(*Main, Sources, repairLaunches);
      CI.getPreprocessor().addPPCallbacks(
          std::make_unique<TextRepairer>(Sources));
    }
    if (CI.getLangOpts().CUDA || CI.getDiagnosticOpts().IgnoreWarnings)
      relaxErrors(CI);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<DialectConsumer>());
    if (CI.getLangOpts().CUDA ||
        (CI.getLangOpts().CPlusPlus && CI.getDiagnosticOpts().IgnoreWarnings))
      Consumers.push_back(makeDeclarationRepairer());
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

void registerDialect() {
  registerAttributes();
  static FrontendPluginRegistry::Add<DialectAction> Entry(
      "cuda-tidy-dialect", "Reads CUDA as nvcc does");
}

} // namespace cudatidy
