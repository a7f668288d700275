#include "dialect/Repairs.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudatidy {

using llvm::StringRef;

/// The tokens of Text, which must end with a null character.
static std::vector<StringRef> tokenize(StringRef Text) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  clang::Lexer Lexer({}, Language, Text.begin(), Text.begin(), Text.end());
  std::vector<StringRef> Tokens;
  clang::Token Token;
  for (Lexer.LexFromRawLexer(Token); Token.isNot(clang::tok::eof);
       Lexer.LexFromRawLexer(Token))
    Tokens.emplace_back(Lexer.getBufferLocation() - Token.getLength(),
                        Token.getLength());
  return Tokens;
}

/// The stretch that holds three of Angle, and only white space between them.
static StringRef threeAngles(StringRef Text, const char *Begin, char Angle) {
  StringRef Rest = Text.substr(Begin - Text.begin());
  for (int Count = 0; Count < 3; ++Count) {
    Rest = Rest.ltrim();
    if (!Rest.consume_front(StringRef(&Angle, 1)))
      return {};
  }
  return {Begin, size_t(Rest.begin() - Begin)};
}

std::optional<std::string> repairLaunches(StringRef Text) {
  if (!Text.contains("<<") && !Text.contains("< <"))
    return std::nullopt;
  std::string Joined = Text.str();
  auto Join = [&](StringRef Angles) {
    std::string Gaps = Angles.str();
    llvm::erase(Gaps, Angles.front());
    Joined.replace(Angles.begin() - Text.begin(), Angles.size(),
                   std::string(3, Angles.front()) + Gaps);
  };
  std::vector<StringRef> Tokens = tokenize(Text);
  StringRef Opening;
  for (size_t I = 1; I < Tokens.size(); ++I) {
    if (Tokens[I] == ";") {
      Opening = {};
    } else if (Opening.empty()) {
      // "operator<< <T>" names a template.
      if (Tokens[I - 1] != "operator")
        Opening = threeAngles(Text, Tokens[I].begin(), '<');
    } else if (StringRef Closing = threeAngles(Text, Tokens[I].begin(), '>');
               !Closing.empty() && Text.substr(Closing.end() - Text.begin())
                                       .ltrim(" \t\r\n\\")
                                       .starts_with("(")) {
      Join(Opening);
      Join(Closing);
      Opening = {};
    }
  }
  return Joined == Text ? std::nullopt : std::optional(Joined);
}

bool blankArrayInitializer(std::string &Text, unsigned Offset) {
  std::vector<StringRef> Tokens = tokenize(StringRef(Text).substr(Offset));
  auto Open = llvm::find_if(Tokens, [](StringRef Token) {
    return Token == "{" || Token == ";" || Token.ends_with("\"");
  });
  if (Open == Tokens.begin() || Open == Tokens.end() || *Open == ";")
    return false;

  auto Close = Open;
  for (int Depth = *Open == "{"; Depth > 0;) {
    ++Close;
    if (Close == Tokens.end() || *Close == ";")
      return false;
    Depth += (*Close == "{") - (*Close == "}");
  }
  const char *Begin = Open[-1] == "=" ? Open[-1].begin() : Open->begin();
  const char *End = Close->end();
  std::replace_if(
      Text.begin() + (Begin - Text.data()), Text.begin() + (End - Text.data()),
      [](char C) { return !llvm::isSpace(C) && C != '\\'; }, ' ');
  return true;
}

std::optional<std::string> repairWrapper(StringRef Text) {
  std::string Repaired;
  for (StringRef Line : llvm::split(Text, '\n')) {
    StringRef Rest = Line;
    if (!Rest.consume_front("#include ")) {
      Repaired += (Line + "\n").str();
      continue;
    }
    StringRef Name =
        Rest.substr(1).take_until([](char C) { return C == '"' || C == '>'; });
    Name =
        llvm::StringSwitch<StringRef>(Name)
            .Case("cuda.h", "cuda_tidy_version.h")
            .Case("__clang_cuda_texture_intrinsics.h", "cuda_tidy_textures.h")
            .Default(Name);
    Repaired += ("#include <" + Name + ">\n").str();
  }
  return Repaired;
}

} // namespace cudatidy
