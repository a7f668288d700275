#include "parse/MacroWatch.h"
#include "project/Includes.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Joins the ways in which a directive asks whether a macro is defined.
class MacroTests : public PPCallbacks {
  virtual void tested(const Token &Name, const MacroDefinition &Macro) = 0;

  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    tested(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    tested(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    tested(Name, Macro);
  }
};

class TestCollector : public MacroTests {
public:
  TestCollector(const Preprocessor &PP, llvm::StringSet<> &Tested)
      : PP(PP), Tested(Tested) {}

private:
  void tested(const Token &Name, const MacroDefinition &) override {
    Tested.insert(Name.getIdentifierInfo()->getName());
  }
  void If(SourceLocation Where, SourceRange, ConditionValueKind) override {
    const char *Begin = PP.getSourceManager().getCharacterData(Where);
    const char *End = Begin;
    while (*End && (*End != '\n' || End[-1] == '\\'))
      ++End;
    forEachName(std::string(Begin, End),
                [&](const NameUse &Use) { Tested.insert(Use.Name); });
  }
  void Elif(SourceLocation Where, SourceRange Range, ConditionValueKind Kind,
            SourceLocation) override {
    If(Where, Range, Kind);
  }

  const Preprocessor &PP;
  llvm::StringSet<> &Tested;
};

class ReadAheadWatch : public MacroTests {
public:
  ReadAheadWatch(const SourceManager &Sources, const Precompiled &Ahead,
                 std::optional<size_t> &Safe)
      : Sources(Sources), Ahead(Ahead), Safe(Safe) {}

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Included.insert(Name);
    while (isEarly() && Included.contains(Ahead.Headers[Reached]))
      ++Reached;
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (isEarly() && isProject(Name) &&
        Ahead.Tested.contains(Name.getIdentifierInfo()->getName()))
      limitTo(Reached);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    MacroDefined(Name, nullptr);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    tested(Name, Macro);
  }
  void tested(const Token &Name, const MacroDefinition &Macro) override {
    if (!isEarly() || !Macro.getMacroInfo() || !isProject(Name))
      return;
    SourceLocation Where = Macro.getMacroInfo()->getDefinitionLoc();
    for (; Where.isValid() && Sources.isLoadedSourceLocation(Where);
         Where = Sources.getIncludeLoc(Sources.getFileID(Where)))
      if (Sources.getFilename(Where) == PrefixName) {
        size_t Index = Sources.getSpellingLineNumber(Where) - 1;
        if (Index >= Reached)
          limitTo(Index);
        return;
      }
  }
  void EndOfMainFile() override {
    if (isEarly())
      limitTo(Reached);
  }

  bool isEarly() const { return Reached < Ahead.Headers.size(); }
  bool isProject(const Token &Name) const {
    return !Sources.isInSystemHeader(Name.getLocation()) &&
           !Sources.isInPredefinedFile(Name.getLocation());
  }
  void limitTo(size_t Count) { Safe = std::min(Safe.value_or(Count), Count); }

  const SourceManager &Sources;
  const Precompiled &Ahead;
  std::optional<size_t> &Safe;
  llvm::StringSet<> Included;
  size_t Reached = 0;
};

} // namespace

void collectTestedMacros(Preprocessor &PP, llvm::StringSet<> &Tested) {
  PP.addPPCallbacks(std::make_unique<TestCollector>(PP, Tested));
}

void watchReadAhead(Preprocessor &PP, const Precompiled &Ahead,
                    std::optional<size_t> &SafeHeaders) {
  PP.addPPCallbacks(std::make_unique<ReadAheadWatch>(PP.getSourceManager(),
                                                     Ahead, SafeHeaders));
}

} // namespace cudatidy
