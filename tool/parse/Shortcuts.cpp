#include "parse/Shortcuts.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudatidy {

/// Moves Text from just after a `{` to just before its `}`, unless a directive
/// lies between them.
static void passOverBlock(Lexer &Text, const LangOptions &Language) {
  StringRef File = Text.getBuffer();
  Lexer Raw({}, Language, File.begin(), Text.getBufferLocation(), File.end());
  Token Next;
  for (int Depth = 1; Depth > 0;) {
    Raw.LexFromRawLexer(Next);
    if (Next.isOneOf(tok::hash, tok::eof))
      return;
    Depth += Next.is(tok::l_brace) - Next.is(tok::r_brace);
  }
  Text.seek(Raw.getCurrentBufferOffset() - Next.getLength(),
            /*IsAtStartOfLine=*/false);
}

namespace {

class Shortcuts : public ASTConsumer {
public:
  explicit Shortcuts(CompilerInstance &CI) : CI(CI) {}

  /// Clang would expand every macro in a body that it skips. If one of them
  /// hides a lone brace, the headers get errors and are not precompiled.
  bool shouldSkipFunctionBody(Decl *) override {
    // There is no lexer within a macro, or while the parser looks ahead.
    auto *Text = static_cast<Lexer *>(CI.getPreprocessor().getCurrentLexer());
    if (Text && Text->getBuffer()
                    .take_front(Text->getCurrentBufferOffset())
                    .ends_with("{"))
      passOverBlock(*Text, CI.getLangOpts());
    return true;
  }

  /// At the end of a file, Clang would load thousands of the libraries'
  /// functions to see whether they are unused or call across sides. Neither is
  /// reported.
  void HandleTranslationUnit(ASTContext &) override {
    CI.getSema().UnusedFileScopedDecls = {};
    CI.getSema().DeclsToCheckForDeferredDiags.clear();
  }

private:
  CompilerInstance &CI;
};

} // namespace

std::unique_ptr<ASTConsumer> makeShortcuts(CompilerInstance &CI) {
  return std::make_unique<Shortcuts>(CI);
}

} // namespace cudatidy
