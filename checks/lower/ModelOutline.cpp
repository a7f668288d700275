#include "lower/ModelOutline.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::lower {

ModelText::ModelText(StringRef Text, SourceLocation Start) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  Lexer Raw(Start, Language, Text.begin(), Text.begin(), Text.end());
  bool IsInDirective = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (Next.isAtStartOfLine())
      IsInDirective = Next.is(tok::hash);
    if (!IsInDirective)
      Tokens.push_back(Next);
    else if (Next.is(tok::string_literal))
      Includes.push_back(
          StringRef(Next.getLiteralData(), Next.getLength()).trim('"'));
  }
}

static StringRef wordOf(const Token &T) {
  return T.is(tok::raw_identifier) ? T.getRawIdentifier() : "";
}

/// Drops the first token, and all up to its partner if it opens a bracket.
static void skip(ArrayRef<Token> &Rest) {
  bool IsAngle = Rest.front().is(tok::less);
  int Open = 0, Angles = 0;
  do {
    const Token &T = Rest.consume_front();
    Open += T.isOneOf(tok::l_paren, tok::l_brace, tok::l_square) -
            T.isOneOf(tok::r_paren, tok::r_brace, tok::r_square);
    if (IsAngle && !Open)
      Angles +=
          T.is(tok::less) - T.is(tok::greater) - 2 * T.is(tok::greatergreater);
  } while (!Rest.empty() && (Open > 0 || Angles > 0));
}

/// Reads the declarations of one namespace, and its closing brace.
static void outline(ArrayRef<Token> &Rest, const std::string &Prefix,
                    std::vector<std::string> &Names) {
  // Past a declarator's name come only types and values.
  bool IsPastName = false;
  while (Rest.size() > 1 && Rest.front().isNot(tok::r_brace)) {
    StringRef Word = wordOf(Rest.front());
    if (Word == "namespace") {
      std::string Inner = Prefix;
      Rest.consume_front();
      for (; !Rest.empty() && !Rest.front().isOneOf(tok::l_brace, tok::semi);
           Rest.consume_front())
        if (StringRef Part = wordOf(Rest.front()); !Part.empty())
          Inner += (Part + "::").str();
      if (!Rest.empty() && Rest.consume_front().is(tok::l_brace))
        outline(Rest, Inner, Names);
      continue;
    }
    if (Word == "operator" && !IsPastName) {
      Names.push_back(Prefix + "operator");
      IsPastName = true;
    } else if (!Word.empty() && !IsPastName && Word != "decltype" &&
               Word != "__attribute__" &&
               Rest[1].isOneOf(tok::l_paren, tok::l_brace, tok::colon,
                               tok::equal, tok::comma, tok::semi)) {
      Names.push_back(Prefix + Word.str());
      IsPastName = Rest[1].isNot(tok::comma);
    }
    if (Rest.front().isOneOf(tok::semi, tok::l_brace))
      IsPastName = false;
    skip(Rest);
  }
  if (!Rest.empty())
    Rest.consume_front();
}

std::vector<std::string> modelledNames(const ModelText &Header) {
  std::vector<std::string> Declared, Modelled;
  ArrayRef<Token> Rest = Header.Tokens;
  outline(Rest, "", Declared);
  for (StringRef Name : Declared)
    if (Name.consume_front("cuda_tidy::models::"))
      Modelled.push_back(Name.str());
  return Modelled;
}

} // namespace cudatidy::lower
