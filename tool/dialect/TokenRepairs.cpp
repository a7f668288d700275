#include "dialect/TokenRepairs.h"
#include "dialect/Tokens.h"
#include "clang/Basic/Builtins.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Clang takes no braced list between <<< and >>>.
class BracedShapes {
public:
  explicit BracedShapes(Preprocessor &PP) : PP(PP) {}

  void operator()(const Token &Next) {
    static constexpr llvm::StringLiteral Types[] = {
        "::dim3", "::dim3", "::size_t", "::cudaStream_t"};
    tok::TokenKind Kind = Next.getKind();
    bool BeginsArgument = std::exchange(IsAfterSeparator, false);
    if (Kind == tok::lesslessless) {
      Argument = Depth = 0;
      IsAfterSeparator = true;
    } else if (Argument >= std::size(Types)) {
      return;
    } else if (Kind == tok::greatergreatergreater || Kind == tok::semi) {
      Argument = std::size(Types);
    } else if (Kind == tok::comma && Depth == 0) {
      ++Argument;
      IsAfterSeparator = true;
    } else {
      Depth += Next.isOneOf(tok::l_paren, tok::l_brace) -
               Next.isOneOf(tok::r_paren, tok::r_brace);
      if (Kind == tok::l_brace && BeginsArgument)
        insertBefore(Next, Types[Argument], PP);
    }
  }

private:
  Preprocessor &PP;
  size_t Argument = SIZE_MAX;
  int Depth = 0;
  bool IsAfterSeparator = false;
};

/// GCC declares __rdtsc and its kin in headers, so a program may have its own.
class OwnIntrinsics {
public:
  explicit OwnIntrinsics(Preprocessor &PP) : PP(PP) {}

  void operator()(const Token &Next) {
    bool IsDeclared = std::exchange(
        IsAfterType, Next.isOneOf(tok::identifier, tok::kw_void, tok::kw_int,
                                  tok::kw_long, tok::kw_unsigned));
    if (!IsDeclared || Next.isNot(tok::identifier))
      return;
    IdentifierInfo &Name = *Next.getIdentifierInfo();
    if (Name.getBuiltinID() >= Builtin::FirstTSBuiltin &&
        !Name.getName().starts_with("__builtin") &&
        !PP.getSourceManager().isInSystemHeader(Next.getLocation()))
      Name.clearBuiltinID();
  }

private:
  Preprocessor &PP;
  bool IsAfterType = false;
};

/// nvcc's device pass sees a __device__ under `#ifdef __CUDA_ARCH__`, and our
/// one parse would not, so no kernel could call the function.
class ArchAttributes : public PPCallbacks {
public:
  explicit ArchAttributes(Preprocessor &PP) : PP(PP) {}

  void beforeToken(const Token &Next) {
    if (std::exchange(IsAttributePending, false))
      insertBefore(Next, "__attribute__((cuda_tidy_both_sides))", PP);
  }

private:
  void Endif(SourceLocation End, SourceLocation If) override {
    const SourceManager &Sources = PP.getSourceManager();
    if (Sources.isInSystemHeader(If))
      return;
    const char *Begin = Sources.getCharacterData(If);
    auto [Condition, Group] =
        StringRef(Begin, Sources.getCharacterData(End) - Begin).split('\n');
    if (!Condition.contains("__CUDA_ARCH__") || !Group.contains("__device__"))
      return;
    SmallVector<StringRef> Words;
    llvm::SplitString(Group, Words, " \t\r\n#");
    IsAttributePending = llvm::all_of(Words, [](StringRef Word) {
      return llvm::is_contained(
          {"__host__", "__device__", "__forceinline__", "inline", "else"},
          Word);
    });
    for (StringRef Line : llvm::split(Group, '\n')) {
      Words.clear();
      llvm::SplitString(Line, Words, " \t\r#");
      if (Words.size() > 2 && Words[0] == "define" &&
          llvm::is_contained(Words, "__device__"))
        addBothSides(*PP.getIdentifierInfo(Words[1]));
    }
  }

  void addBothSides(IdentifierInfo &Name) {
    const MacroInfo *Old = PP.getMacroInfo(&Name);
    if (!Old || Old->isFunctionLike() ||
        llvm::any_of(Old->tokens(), [&](const Token &T) {
          return T.is(tok::identifier) &&
                 T.getIdentifierInfo()->isStr("__device__");
        }))
      return;
    // A macro's tokens must lie within the text that defines it.
    Token Mark;
    Mark.startToken();
    Mark.setKind(tok::identifier);
    Mark.setIdentifierInfo(PP.getIdentifierInfo("__CUDA_TIDY_BOTH_SIDES__"));
    Mark.setLocation(Old->tokens_empty() ? Old->getDefinitionLoc()
                                         : Old->tokens().front().getLocation());
    SmallVector<Token> Tokens = {Mark};
    llvm::append_range(Tokens, Old->tokens());
    MacroInfo *New = PP.AllocateMacroInfo(Old->getDefinitionLoc());
    New->setDefinitionEndLoc(Old->getDefinitionEndLoc());
    New->setTokens(Tokens, PP.getPreprocessorAllocator());
    PP.appendDefMacroDirective(&Name, New);
  }

  Preprocessor &PP;
  bool IsAttributePending = false;
};

} // namespace

void repairTokens(Preprocessor &PP) {
  auto Attributes = std::make_unique<ArchAttributes>(PP);
  watchTokens(PP, [Shapes = BracedShapes(PP), Intrinsics = OwnIntrinsics(PP),
                   Arch = Attributes.get()](const Token &Next) mutable {
    Intrinsics(Next);
    Shapes(Next);
    Arch->beforeToken(Next);
  });
  PP.addPPCallbacks(std::move(Attributes));
}

} // namespace cudatidy
