#include "parse/VoidArithmetic.h"
#include "dialect/Tokens.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

static VoidPointers::key_type spellingOf(SourceLocation Where,
                                         const SourceManager &Sources) {
  Where = Sources.getSpellingLoc(Where);
  return {Sources.getFilename(Where).str(), Sources.getFileOffset(Where)};
}

void findVoidPointers(const Diagnostic &Error, VoidPointers &Found) {
  if (Error.getID() != diag::err_typecheck_pointer_arith_void_type)
    return;
  const SourceManager &Sources = Error.getSourceManager();
  const char *Operator = Sources.getCharacterData(Error.getLocation());
  // No cast in front mends `p++` or `p[i]`.
  if ((Operator[0] != '+' && Operator[0] != '-') || Operator[1] == Operator[0])
    return;
  for (const CharSourceRange &Pointer : Error.getRanges())
    Found[spellingOf(Pointer.getBegin(), Sources)] = Operator[1] == '=';
}

void castVoidPointers(Preprocessor &PP, VoidPointers Pointers) {
  if (Pointers.empty())
    return;
  watchTokens(PP, [&PP, Pointers = std::move(Pointers)](const Token &Next) {
    if (Next.isAnnotation() || Next.getLocation().isInvalid())
      return;
    auto Found =
        Pointers.find(spellingOf(Next.getLocation(), PP.getSourceManager()));
    if (Found != Pointers.end())
      insertBefore(Next,
                   Found->second ? llvm::StringLiteral("(char *&)")
                                 : llvm::StringLiteral("(char *)"),
                   PP);
  });
}

} // namespace cudatidy
