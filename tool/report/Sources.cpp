#include "report/Sources.h"
#include "files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::report {

static std::optional<std::string> after(StringRef Folder, StringRef File) {
  if (File.consume_front(Folder.rtrim('/')) && File.consume_front("/"))
    return File.str();
  return std::nullopt;
}

std::optional<std::string> pathUnder(StringRef Folder, StringRef File) {
  std::string Base = absolutePath(Folder), Path = absolutePath(File);
  if (auto Name = after(Base, Path))
    return Name;
  return after(realPath(Base), realPath(Path));
}

std::string asUtf8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

Sources::Sources(StringRef Given) : Root(absolutePath(Given)) {
  if (!Given.empty())
    return;
  for (StringRef Folder = Root; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git")) {
      Root = Folder.str();
      return;
    }
}

std::string Sources::name(StringRef File) const {
  return pathUnder(Root, File).value_or(absolutePath(File));
}

StringRef Sources::text(StringRef File) {
  auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew)
    if (auto Buffer = MemoryBuffer::getFile(File))
      Entry->second = std::move(*Buffer);
  return Entry->second ? Entry->second->getBuffer() : "";
}

std::string Sources::place(const Location &Where) const {
  if (Where.File.empty())
    return "";
  return name(Where.File) + (Where.Line ? ":" + utostr(Where.Line) : "");
}

void Sources::setText(StringRef File, StringRef Text) {
  Files[File] = MemoryBuffer::getMemBufferCopy(Text);
}

const std::vector<StringRef> &Sources::lines(StringRef File) {
  auto [Entry, IsNew] = Lines.try_emplace(File);
  StringRef Rest = IsNew ? text(File) : "";
  Rest.consume_front("\xEF\xBB\xBF");
  while (!Rest.empty()) {
    Entry->second.push_back(Rest.take_front(Rest.find_first_of("\r\n")));
    Rest = Rest.drop_front(Entry->second.back().size());
    Rest.consume_front("\r");
    Rest.consume_front("\n");
  }
  return Entry->second;
}

StringRef Sources::line(StringRef File, unsigned Number) {
  return Number && Number <= lineCount(File) ? lines(File)[Number - 1] : "";
}

StringRef Sources::lineBefore(const Location &Where) {
  StringRef Before = text(Where.File).take_front(Where.Offset);
  Before.consume_front("\xEF\xBB\xBF");
  return Before.substr(Before.find_last_of("\r\n") + 1);
}

std::string Sources::code(const Location &Where) {
  StringRef Rest = text(Where.File).substr(Where.Offset);
  std::string Line =
      (lineBefore(Where) + Rest.take_front(Rest.find_first_of("\r\n"))).str();
  erase_if(Line, isSpace);
  return asUtf8(Line);
}

unsigned Sources::editorColumn(const Location &Where) {
  if (text(Where.File).empty())
    return Where.Column;
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(asUtf8(lineBefore(Where)), Units);
  return Units.size() + 1;
}

unsigned Sources::wordLength(const Location &Where) {
  StringRef Rest = text(Where.File).substr(Where.Offset);
  size_t Name = Rest.take_while([](char C) {
                      return isAlnum(C) || C == '_' || !isASCII(C);
                    })
                    .size();
  return Name ? Name : !Rest.empty() && !isSpace(Rest.front());
}

Location Sources::advance(Location Where, unsigned Length) {
  StringRef Passed = text(Where.File).substr(Where.Offset, Length);
  Where.Offset += Length;
  Where.Line += Passed.count('\n');
  size_t LastBreak = Passed.rfind('\n');
  Where.Column = LastBreak == StringRef::npos ? Where.Column + Length
                                              : Passed.size() - LastBreak;
  return Where;
}

} // namespace cudatidy::report
