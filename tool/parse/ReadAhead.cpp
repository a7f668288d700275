#include "parse/ReadAhead.h"
#include "dialect/Tokens.h"
#include "project/Outline.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy {

/// Empty for what is in no file, such as the forced includes.
static std::string nameOf(OptionalFileEntryRef File) {
  SmallString<256> Name(File ? File->getName() : "");
  llvm::sys::path::remove_dots(Name, /*remove_dot_dot=*/true);
  return Name.str().str();
}

static std::string fileOf(SourceLocation Where, const SourceManager &Sources) {
  return nameOf(Sources.getFileEntryRefForID(
      Sources.getFileID(Sources.getExpansionLoc(Where))));
}

/// Whether a pragma with this text leaves the meaning of later headers alone.
static bool isHarmless(StringRef Pragma) {
  Pragma = Pragma.ltrim();
  for (StringRef Vendor : {"GCC ", "clang "})
    Pragma.consume_front(Vendor);
  return llvm::any_of(
      ArrayRef<StringRef>{"once", "diag", "warning", "message", "region",
                          "endregion", "comment", "system_header", "visibility",
                          "unroll", "nounroll", "loop", "ivdep", "omp", "acc",
                          "nv_", "hd_warning_disable"},
      [&](StringRef Start) { return Pragma.starts_with(Start); });
}

namespace {

/// Joins the ways in which the preprocessor looks at a name.
class MacroUses : public PPCallbacks {
  virtual void used(const Token &Name, const MacroDefinition &Macro) = 0;

  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    used(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    used(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    used(Name, Macro);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    used(Name, Macro);
  }
};

class Recorder : public MacroUses {
public:
  Recorder(const Preprocessor &PP, Precompiled &Out) : PP(PP), Out(Out) {}

  void sawToken(const Token &Next) {
    if (IsPastForcedHeaders && !Next.isAnnotation() && !Next.isLiteral() &&
        Next.isNot(tok::eof) && Next.getIdentifierInfo() &&
        Seen.insert(Next.getIdentifierInfo()).second)
      Out.Names.insert(Next.getIdentifierInfo()->getName());
  }

private:
  void InclusionDirective(SourceLocation Where, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    std::string Includer = fileOf(Where, PP.getSourceManager());
    IsPastForcedHeaders |= Includer == PrefixName;
    (IsPastForcedHeaders ? Out.Includes[Includer] : Out.Includes[""])
        .push_back(nameOf(File));
  }
  void used(const Token &Name, const MacroDefinition &) override {
    sawToken(Name);
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    sawToken(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    sawToken(Name);
  }
  void If(SourceLocation Where, SourceRange, ConditionValueKind) override {
    if (!IsPastForcedHeaders)
      return;
    const char *Begin = PP.getSourceManager().getCharacterData(Where);
    const char *End = Begin;
    while (*End && (*End != '\n' || End[-1] == '\\' ||
                    (End[-1] == '\r' && End[-2] == '\\')))
      ++End;
    forEachName(std::string(Begin, End),
                [&](const NameUse &Use) { Out.Names.insert(Use.Name); });
  }
  void Elif(SourceLocation Where, SourceRange Range, ConditionValueKind Kind,
            SourceLocation) override {
    If(Where, Range, Kind);
  }

  const Preprocessor &PP;
  Precompiled &Out;
  llvm::DenseSet<const IdentifierInfo *> Seen;
  bool IsPastForcedHeaders = false;
};

class Watch : public MacroUses {
public:
  Watch(CompilerInstance &CI, const Precompiled &Ahead,
        std::optional<size_t> &Safe)
      : CI(CI), Sources(CI.getSourceManager()), Ahead(Ahead), Safe(Safe) {
    makeVisible("");
  }

  void sawToken(const Token &Next) {
    if (!isEarly() || Next.isAnnotation())
      return;
    Braces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    // What follows a name tells a template or a function from a variable.
    if (Last.is(tok::identifier) &&
        !BeforeLast.isOneOf(tok::period, tok::arrow) && isProject(Last))
      checkName(*Last.getIdentifierInfo(), Next);
    if (Last.isNot(tok::coloncolon))
      Qualifier = Last.is(tok::identifier) && Next.is(tok::coloncolon)
                      ? LastNamespace
                      : nullptr;
    BeforeLast = std::exchange(Last, Next);
  }

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!isEarly())
      return;
    if (Braces > 0 && isLate(nameOf(File)))
      return stop();
    makeVisible(nameOf(File));
    Included.insert(Name);
    while (isEarly() && Included.contains(Ahead.Headers[Reached]))
      ++Reached;
  }
  void MacroDefined(const Token &Name, const MacroDirective *Now) override {
    if (!isEarly() || Sources.isInPredefinedFile(Name.getLocation()))
      return;
    // The C library's headers, in any order, agree on their own macros.
    StringRef Text = Name.getIdentifierInfo()->getName();
    bool IsLibrarysOwn = !isProject(Name) &&
                         (Text.starts_with("_") || !Now || Now->getPrevious());
    if (!IsLibrarysOwn && Ahead.Names.contains(Text))
      stop();
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    MacroDefined(Name, nullptr);
  }
  void used(const Token &Name, const MacroDefinition &Macro) override {
    if (isEarly() && Macro.getMacroInfo() &&
        (isProject(Name) ||
         !Name.getIdentifierInfo()->getName().starts_with("_")) &&
        isLate(Macro.getMacroInfo()->getDefinitionLoc()))
      stop();
  }
  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override {
    if (!isEarly())
      return;
    // Only _Pragma and #pragma have a lexer, and it stands before their text.
    auto *Text = static_cast<Lexer *>(CI.getPreprocessor().getCurrentLexer());
    StringRef Pragma =
        Text ? StringRef(Text->getBufferLocation(),
                         Text->getBuffer().end() - Text->getBufferLocation())
             : "";
    if (Sources.isInSystemHeader(Where) ? Pragma.ltrim().starts_with("pack")
                                        : !isHarmless(Pragma))
      stop();
  }
  void EndOfMainFile() override {
    if (isEarly())
      stop();
  }

  void checkName(const IdentifierInfo &Name, const Token &Next) {
    const DeclContext *Global = CI.getASTContext().getTranslationUnitDecl();
    SmallVector<const DeclContext *> Scopes = {Qualifier ? Qualifier : Global};
    if (!Qualifier)
      for (const UsingDirectiveDecl *Using : Global->using_directives())
        Scopes.push_back(Using->getNominatedNamespace());
    LastNamespace = nullptr;
    bool IsLate = false, IsVisible = false;
    for (const DeclContext *Scope : Scopes)
      for (const NamedDecl *D : Scope->lookup(&Name)) {
        if (const auto *Namespace = dyn_cast<NamespaceDecl>(D))
          LastNamespace = Namespace;
        if (isa<FunctionDecl, TemplateDecl, UsingShadowDecl>(D) &&
            !Next.isOneOf(tok::l_paren, tok::less))
          continue;
        IsLate = true;
        IsVisible =
            IsVisible || llvm::any_of(D->redecls(), [&](const Decl *Each) {
              return !isLate(Each->getLocation());
            });
      }
    if (IsLate && !IsVisible)
      stop();
  }

  void makeVisible(StringRef File) {
    for (SmallVector<StringRef> Open = {File}; !Open.empty();) {
      StringRef Next = Open.pop_back_val();
      if (auto Found = Ahead.Includes.find(Next);
          Visible.insert(Next).second && Found != Ahead.Includes.end())
        llvm::append_range(Open, Found->second);
    }
  }
  /// Whether it was read ahead, and the file has not yet included it.
  bool isLate(StringRef File) const {
    return !Visible.contains(File) &&
           llvm::any_of(Ahead.Includes, [&](const auto &Entry) {
             return llvm::is_contained(Entry.second, File);
           });
  }
  bool isLate(SourceLocation Where) const {
    return Where.isValid() && Sources.isLoadedSourceLocation(Where) &&
           !Visible.contains(fileOf(Where, Sources));
  }
  bool isEarly() const { return !Safe && Reached < Ahead.Headers.size(); }
  bool isProject(const Token &Name) const {
    return !Sources.isInSystemHeader(Name.getLocation()) &&
           !Sources.isInPredefinedFile(Name.getLocation());
  }
  void stop() { Safe = Reached; }

  CompilerInstance &CI;
  const SourceManager &Sources;
  const Precompiled &Ahead;
  std::optional<size_t> &Safe;
  llvm::StringSet<> Included, Visible;
  size_t Reached = 0;
  int Braces = 0;
  Token Last{}, BeforeLast{};
  /// The namespace that the last name stood for, and the one before `::`.
  const DeclContext *LastNamespace = nullptr, *Qualifier = nullptr;
};

} // namespace

template <class Callbacks>
static void attach(Preprocessor &PP, std::unique_ptr<Callbacks> Watcher) {
  watchTokens(
      PP, [Kept = Watcher.get()](const Token &Next) { Kept->sawToken(Next); });
  PP.addPPCallbacks(std::move(Watcher));
}

void recordHeaders(Preprocessor &PP, Precompiled &Out) {
  attach(PP, std::make_unique<Recorder>(PP, Out));
}

void watchReadAhead(CompilerInstance &CI, const Precompiled &Ahead,
                    std::optional<size_t> &SafeHeaders) {
  attach(CI.getPreprocessor(), std::make_unique<Watch>(CI, Ahead, SafeHeaders));
}

} // namespace cudatidy
