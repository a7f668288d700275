#include "dialect/Tokens.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

using TokenWatcher = llvm::unique_function<void(const Token &)>;

// Clang has room for one watcher and no way to ask for it. An explicit
// instantiation may name a private member.
TokenWatcher &watcherOf(Preprocessor &PP);
template <TokenWatcher Preprocessor::*Member> struct WatcherAccess {
  friend TokenWatcher &watcherOf(Preprocessor &PP) { return PP.*Member; }
};
template struct WatcherAccess<&Preprocessor::OnToken>;

void watchTokens(Preprocessor &PP, TokenWatcher Watcher) {
  PP.setTokenWatcher([Earlier = std::move(watcherOf(PP)),
                      Watcher = std::move(Watcher)](const Token &Next) mutable {
    if (Earlier)
      Earlier(Next);
    Watcher(Next);
  });
}

void insertBefore(const Token &Watched, llvm::StringLiteral Code,
                  Preprocessor &PP) {
  SmallVector<Token, 16> Tokens;
  Lexer Raw({}, PP.getLangOpts(), Code.begin(), Code.begin(), Code.end());
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
    Next.setLocation(Watched.getLocation());
    Tokens.push_back(Next);
  }
  Tokens.push_back(Watched);
  if (PP.isBacktrackEnabled() && PP.IsPreviousCachedToken(Watched))
    PP.ReplacePreviousCachedToken(Tokens.front());
  // A watcher sees the very token that the parser is about to get.
  const_cast<Token &>(Watched) = Tokens.front();
  PP.EnterTokenStream(
      ArrayRef(Tokens).drop_front().copy(PP.getPreprocessorAllocator()),
      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

} // namespace cudatidy
