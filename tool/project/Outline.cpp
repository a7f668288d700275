#include "project/Outline.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudatidy {

using llvm::StringRef;
namespace scan = clang::dependency_directives_scan;
namespace tok = clang::tok;

/// Visit gets each token's kind and text, and returns false to stop.
static void
forEachToken(StringRef Text,
             llvm::function_ref<bool(const clang::Token &, StringRef)> Visit) {
  static const clang::LangOptions Language = [] {
    clang::LangOptions L;
    L.CPlusPlus = L.CPlusPlus11 = L.CPlusPlus14 = L.CUDA = true;
    L.LineComment = L.RawStringLiterals = true;
    return L;
  }();
  clang::Lexer Lexer({}, Language, Text.begin(), Text.begin(), Text.end());
  clang::Token Next;
  do
    Lexer.LexFromRawLexer(Next);
  while (Next.isNot(tok::eof) &&
         Visit(Next, {Lexer.getBufferLocation() - Next.getLength(),
                      Next.getLength()}));
}

void forEachName(StringRef Text, NameVisitor Visit) {
  StringRef Previous;
  bool IsInInclude = false;
  forEachToken(Text, [&](const clang::Token &Token, StringRef Word) {
    IsInInclude = !Token.isAtStartOfLine() &&
                  (IsInInclude || (Previous == "#" && Word == "include"));
    if (Token.is(tok::raw_identifier) && !IsInInclude)
      Visit({Word, Previous == "::", Text.substr(Word.end() - Text.begin())});
    Previous = Word;
    return true;
  });
}

bool NameUse::beginsDefinition() const {
  static constexpr llvm::StringLiteral Keywords[] = {
      "if",       "constexpr", "for",      "while",        "switch",
      "catch",    "return",    "sizeof",   "decltype",     "alignas",
      "noexcept", "defined",   "operator", "__attribute__"};
  if (!Rest.ltrim().starts_with("(") || llvm::is_contained(Keywords, Name))
    return false;
  int Depth = 0;
  bool HasBody = false;
  forEachToken(Rest.ltrim(), [&](const clang::Token &Token, StringRef Word) {
    if (Depth == 0 && Word.begin() != Rest.ltrim().begin()) {
      HasBody = Token.isOneOf(tok::l_brace, tok::colon, tok::raw_identifier) ||
                (Token.is(tok::arrow) && Token.hasLeadingSpace());
      return false;
    }
    Depth += Token.is(tok::l_paren) - Token.is(tok::r_paren);
    return true;
  });
  return HasBody;
}

bool isCudaName(StringRef Name) {
  for (StringRef Prefix :
       {"cuda", "cublas", "cufft", "curand", "cusparse", "cusolver", "cudnn",
        "nccl", "cuMem", "cuLaunch", "cuStream", "cuEvent", "cuCtx"})
    if (Name.starts_with(Prefix) && Name.size() > Prefix.size() &&
        llvm::isUpper(Name[Prefix.size()]))
      return true;
  return false;
}

static bool isCudaHeader(StringRef Name) {
  StringRef File = llvm::sys::path::filename(Name);
  return Name.starts_with("thrust/") || Name.starts_with("cub/") ||
         File.starts_with("cuda_runtime") || File == "cuda.h";
}

/// Builds turn their GPU code on with a macro of such a name.
static bool isGpuSwitch(StringRef Name) {
  static const llvm::Regex Pattern(
      "^((.+_)?(HAVE|HAS|USE|WITH|ENABLE)_(CUDA|GPU)|CUDA|GPU|(CUDA|GPU)_("
      "ENABLED|FOUND))$");
  return (Name.contains("CUDA") || Name.contains("GPU")) && Pattern.match(Name);
}

/// Returns the offsets of the braces that open or close an outermost block.
static std::vector<size_t> readCode(StringRef Text, SourceOutline &Result) {
  std::vector<size_t> Braces;
  int Depth = 0;
  StringRef Directive;
  forEachToken(Text, [&](const clang::Token &Token, StringRef Word) {
    // Clang's scanner drops a test that has no directive under it.
    Directive = Token.isAtStartOfLine() ? (Word == "#" ? Word : "")
                : Directive == "#"      ? Word
                                        : Directive;
    if ((Directive.starts_with("if") || Directive == "define") &&
        isGpuSwitch(Word))
      (Directive == "define" ? Result.DefinedSwitches : Result.TestedSwitches)
          .push_back(Word.str());
    bool WasOutside = Depth <= 0;
    Depth += Token.is(tok::l_brace) - Token.is(tok::r_brace);
    if (WasOutside != (Depth <= 0))
      Braces.push_back(Word.begin() - Text.begin());
    Result.MentionsCuda |= isCudaName(Word);
    Result.DefinesModule |=
        Word == "PYBIND11_MODULE" || Word == "TORCH_LIBRARY";
    Result.HasDeviceCode |= Token.is(tok::lesslessless) ||
                            Word == "__global__" || Word == "__device__";
    return true;
  });
  Result.MentionsCuda |= Result.HasDeviceCode;
  return Braces;
}

SourceOutline outline(StringRef Text) {
  SourceOutline Result;
  std::vector<size_t> Braces = readCode(Text, Result);
  llvm::SmallVector<scan::Token> Tokens;
  llvm::SmallVector<scan::Directive> Directives;
  // What the scanner cannot read may include anything.
  Result.HasComputedInclude =
      clang::scanSourceForDependencyDirectives(Text, Tokens, Directives);
  auto OperandOf = [&](const scan::Directive &D) {
    return D.Tokens.size() > 2
               ? Text.substr(D.Tokens[2].Offset, D.Tokens[2].Length)
               : "";
  };
  int Conditions = 0;
  bool SawCondition = false;
  for (auto [Index, D] : llvm::enumerate(Directives)) {
    if (llvm::is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                           D.Kind)) {
      bool IsGuard = !std::exchange(SawCondition, true) &&
                     D.Kind == scan::pp_ifndef &&
                     Index + 1 < Directives.size() &&
                     Directives[Index + 1].Kind == scan::pp_define &&
                     OperandOf(Directives[Index + 1]) == OperandOf(D);
      Conditions += !IsGuard;
    } else if (D.Kind == scan::pp_endif) {
      Conditions -= Conditions > 0;
    } else if (llvm::is_contained(
                   {scan::pp_include, scan::pp_include_next, scan::pp_import},
                   D.Kind)) {
      StringRef Name = OperandOf(D);
      if (Name.size() < 2 || (Name[0] != '<' && Name[0] != '"')) {
        Result.HasComputedInclude = true;
        continue;
      }
      bool IsInBraces =
          (llvm::lower_bound(Braces, D.Tokens[0].Offset) - Braces.begin()) % 2;
      Result.Includes.push_back(
          {Name.drop_front().drop_back().str(), Name[0] == '<',
           Conditions == 0 && !IsInBraces && D.Kind == scan::pp_include});
      Result.MentionsCuda |= isCudaHeader(Result.Includes.back().Name);
    }
  }
  return Result;
}

} // namespace cudatidy
