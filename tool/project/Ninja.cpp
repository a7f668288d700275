#include "project/Ninja.h"
#include "files/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

using llvm::StringRef;
using Variables = llvm::StringMap<std::string>;

static std::string expand(StringRef Text, const Variables &Known) {
  std::string Result;
  while (!Text.empty()) {
    auto [Plain, Rest] = Text.split('$');
    Result += Plain;
    bool IsBraced = Rest.consume_front("{");
    StringRef Name = Rest.take_while(
        [](char C) { return llvm::isAlnum(C) || C == '_' || C == '-'; });
    Result += Name.empty() ? Rest.take_front().str() : Known.lookup(Name);
    Text = Rest.substr(std::max<size_t>(Name.size(), 1) + IsBraced);
  }
  return Result;
}

/// Takes a path off the front. It ends at a space or colon that no `$` escapes.
static StringRef consumePath(StringRef &Text) {
  Text = Text.ltrim(": ");
  size_t End = 0;
  while (End < Text.size() && Text[End] != ' ' && Text[End] != ':')
    End += Text[End] == '$' ? 2 : 1;
  StringRef Path = Text.take_front(End);
  Text = Text.substr(End);
  return Path;
}

std::vector<Command> readNinja(StringRef Text, StringRef Folder) {
  Variables Known;
  llvm::StringMap<StringRef> CommandOfRule;
  StringRef Rule;
  std::vector<Command> Commands;
  Text.consume_front("\xEF\xBB\xBF");
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line = Line.rtrim('\r');
    auto [Name, Value] = Line.split('=');
    if (Line.starts_with(" ")) {
      if (Name.trim() == "command")
        CommandOfRule[Rule] = Value.trim();
    } else if (Line.consume_front("rule ")) {
      Rule = Line.trim();
    } else if (Line.consume_front("build ")) {
      std::string Output = expand(consumePath(Line), Known);
      StringRef Pattern = CommandOfRule.lookup(consumePath(Line));
      std::string Input = expand(consumePath(Line), Known);
      if (Pattern.empty() || !Line.trim().empty())
        continue;
      // The paths go in once the words are apart, as they may hold anything.
      Known["in"] = "$in";
      Known["out"] = "$out";
      std::vector<std::string> Words = splitWords(expand(Pattern, Known));
      for (std::string &Word : Words)
        if (Word == "$in")
          Word = Input;
        else if (Word.starts_with("$out"))
          Word.replace(0, StringRef("$out").size(), Output);
      Commands.push_back({Folder.str(), realPath(absolutePath(Input, Folder)),
                          std::move(Words)});
    } else if (!Line.starts_with("#")) {
      Known[Name.trim()] = expand(Value.trim(), Known);
    }
  }
  return Commands;
}

} // namespace cudatidy
