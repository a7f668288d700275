#include "prove/Source.h"
#include "verify/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::prove {

constexpr size_t None = StringRef::npos;
constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

static bool isNamePart(char C) { return isAlnum(C) || C == '_'; }

static std::string blankCommentsAndLiterals(std::string Code) {
  for (size_t I = 0; I < Code.size(); ++I) {
    StringRef Rest = StringRef(Code).substr(I);
    // A quote after a digit separates digits.
    bool IsLiteral =
        Rest[0] == '"' || (Rest[0] == '\'' && (!I || !isAlnum(Code[I - 1])));
    if (IsLiteral) {
      for (char Quote = Code[I++];
           I < Code.size() && Code[I] != Quote && Code[I] != '\n'; ++I)
        if (std::exchange(Code[I], '.') == '\\' && I + 1 < Code.size())
          Code[++I] = '.';
    } else if (Rest.starts_with("//") || Rest.starts_with("/*")) {
      size_t Size = Rest[1] == '/'
                        ? Rest.find('\n')
                        : std::min(Rest.find("*/", 2), Rest.size()) + 2;
      Size = std::min(Size, Rest.size());
      Code.replace(I, Size, Size, ' ');
    }
  }
  return Code;
}

Expected<Source> Source::read(const std::string &Path) {
  Source S;
  if (Error E = verify::readFile(Path).moveInto(S.Text))
    return E;
  S.HasMark = S.Text.starts_with(ByteOrderMark);
  S.Text.erase(0, S.HasMark ? ByteOrderMark.size() : 0);
  S.Code = blankCommentsAndLiterals(S.Text);
  return S;
}

std::string Source::spelling(Span S) const {
  std::string Line = StringRef(Code).slice(S.Begin, S.End).trim().str();
  std::ranges::replace_if(Line, isSpace, ' ');
  return Line;
}

size_t Source::offsetOf(const Place &At) const {
  size_t Start = 0;
  for (int Line = 1; Line < At.Line && Start < Text.size(); ++Line)
    Start = std::min(Text.find('\n', Start), Text.size()) + 1;
  int Column =
      At.Column - (At.Line == 1 && HasMark ? int(ByteOrderMark.size()) : 0);
  return std::min(Start + std::max(Column, 1) - 1, Text.size());
}

bool Source::isWordAt(size_t Begin, size_t Size) const {
  return (Begin == 0 || !isNamePart(Code[Begin - 1])) &&
         !isNamePart(Code[Begin + Size]);
}

size_t Source::splitList(size_t Begin, StringRef Closer,
                         std::vector<Span> &Items) const {
  int Depth = 0;
  for (size_t I = Begin; I < Code.size() && Depth >= 0; ++I) {
    bool Closes = Depth == 0 && StringRef(Code).substr(I).starts_with(Closer);
    if (Closes || (Depth == 0 && Code[I] == ','))
      if (Span Item{std::exchange(Begin, I + 1), I}; !spelling(Item).empty())
        Items.push_back(Item);
    if (Closes)
      return I + Closer.size();
    Depth += int(StringRef("([{").contains(Code[I])) -
             int(StringRef(")]}").contains(Code[I]));
  }
  return None;
}

std::optional<Call> Source::callAt(size_t Name) const {
  StringRef Rest = StringRef(Code).substr(Name);
  Call C{.Name = Rest.take_while(isNamePart)};
  Rest = Rest.drop_front(C.Name.size()).ltrim();
  if (!isWordAt(Name, C.Name.size()) || !Rest.consume_front("("))
    return std::nullopt;
  C.Whole = {Name, splitList(Code.size() - Rest.size(), ")", C.Arguments)};
  return C.Whole.End == None ? std::nullopt : std::optional(C);
}

std::optional<Call> Source::launchAt(size_t Chevrons) const {
  Call C;
  size_t Open = Code.find('(', splitList(Chevrons + 3, ">>>", C.Configuration));
  if (Open == None)
    return std::nullopt;
  // The kernel's name may be qualified, and have template arguments.
  size_t Begin = StringRef(Code).take_front(Chevrons).rtrim().size();
  for (int Depth = 0; Begin; --Begin) {
    char Before = Code[Begin - 1];
    if (Depth == 0 && !isNamePart(Before) && Before != ':' && Before != '>')
      break;
    Depth += int(Before == '>') - int(Before == '<');
  }
  C.Whole = {Begin, splitList(Open + 1, ")", C.Arguments)};
  return C.Whole.End == None ? std::nullopt : std::optional(C);
}

std::optional<Call> Source::cudaCallAt(const Place &At) const {
  size_t Offset = offsetOf(At),
         LineEnd = std::min(Text.find('\n', Offset), Text.size());
  std::optional<Call> Holder;
  for (size_t I = 0; I < LineEnd; ++I) {
    StringRef Rest = StringRef(Code).substr(I);
    std::optional<Call> C = Rest.starts_with("<<<")    ? launchAt(I)
                            : Rest.starts_with("cuda") ? callAt(I)
                                                       : std::nullopt;
    if (C && C->Whole.Begin > Offset)
      return Holder ? Holder : C;
    if (C && C->Whole.End > Offset)
      Holder = C;
  }
  return Holder;
}

std::optional<Call> Source::allocationAt(const Place &At) const {
  size_t Begin = offsetOf(At);
  StringRef Name = StringRef(Code).substr(Begin);
  Name.consume_front("std");
  Name.consume_front("::");
  std::optional<Call> C = callAt(Code.size() - Name.size());
  if (!C || (C->Name != "malloc" && C->Name != "calloc"))
    return std::nullopt;
  C->Whole.Begin = Begin;
  return C;
}

std::optional<Span> Source::find(StringRef Expression, const Place &At) const {
  size_t Offset = offsetOf(At);
  StringRef Statement = StringRef(Code).take_front(Code.find(';', Offset));
  size_t LineStart = StringRef(Text).take_front(Offset).rfind('\n') + 1;
  for (size_t From : {Offset, LineStart})
    for (size_t I = From;
         !Expression.empty() && (I = Statement.find(Expression, I)) != None;
         ++I) {
      StringRef Before = Statement.take_front(I).rtrim();
      bool IsMember = Before.ends_with(".") || Before.ends_with("->") ||
                      Before.ends_with("::");
      if (!IsMember && isWordAt(I, Expression.size()))
        return Span{I, I + Expression.size()};
    }
  return std::nullopt;
}

std::optional<std::vector<std::string>>
Source::parametersOf(StringRef Kernel) const {
  StringRef Name = Kernel.split('<').first;
  Name = Name.substr(Name.rfind(':') + 1);
  for (size_t I = 0; !Name.empty() && (I = Code.find(Name, I)) != None; ++I) {
    std::optional<Call> Head = callAt(I);
    if (!Head || Head->Name != Name ||
        !StringRef(Code).substr(Head->Whole.End).ltrim().starts_with("{"))
      continue;
    std::vector<std::string> Names;
    for (Span Parameter : Head->Arguments) {
      std::string Declared = spelling(Parameter);
      // A comma between template arguments has split this one.
      if (count(Declared, '<') > count(Declared, '>') || Declared == "void")
        continue;
      StringRef Front =
          StringRef(Declared).take_front(Declared.find_first_of("[=")).rtrim();
      Names.emplace_back(
          std::find_if_not(Front.rbegin(), Front.rend(), isNamePart).base(),
          Front.end());
    }
    return Names;
  }
  return std::nullopt;
}

} // namespace cudatidy::prove
