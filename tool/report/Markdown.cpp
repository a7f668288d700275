#include "report/Report.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::report {

/// GitHub refuses a comment of more than 65536 characters.
constexpr size_t MaxBytes = 60000;

static std::string oneLine(StringRef Text) {
  constexpr size_t MaxLength = 500;
  std::string Line = asUtf8(Text.take_front(MaxLength));
  std::ranges::replace_if(
      Line, [](char C) { return C == '\n' || C == '\r'; }, ' ');
  return Text.size() > MaxLength ? Line + "..." : Line;
}

static std::string prose(StringRef Text) {
  std::string Escaped;
  for (char C : oneLine(Text)) {
    if (StringRef("\\`*_[]<>&~|$#").contains(C))
      Escaped += '\\';
    Escaped += C;
    // A word joiner keeps GitHub from making a mention or a link of it.
    if (C == '@' || C == '#')
      Escaped += "&#8288;";
  }
  return Escaped;
}

/// More backticks than Text has in a row.
static std::string fenceFor(StringRef Text, size_t Least) {
  std::string Fence(Least, '`');
  while (Text.contains(Fence))
    Fence += '`';
  return Fence;
}

static std::string place(const Location &Where, const Sources &Files) {
  std::string Text = oneLine(Files.place(Where)), Fence = fenceFor(Text, 1);
  StringRef Gap = Fence.size() > 1 ? " " : "";
  return join_items(Gap, Fence, Text, Fence);
}

static std::string describe(const Finding &F, const Report &R, Sources &Files) {
  std::string Text;
  raw_string_ostream OS(Text);
  std::string Code = oneLine(Files.line(F.Where.File, F.Where.Line).trim());
  std::string Fence = fenceFor(Code, 3);
  OS << "\n### " << place(F.Where, Files) << "\n\n**" << R.severityOf(F)
     << ":** " << prose(F.Message) << " (`" << F.Check << "`)\n\n"
     << Fence << "cuda\n"
     << Code << '\n'
     << Fence << '\n';
  if (!F.Notes.empty())
    OS << '\n';
  for (const Note &N : F.Notes)
    OS << "- " << place(N.Where, Files) << ": " << prose(N.Message) << '\n';
  return Text;
}

void printMarkdown(const Report &R, Sources &Files, raw_ostream &OS) {
  std::vector<std::string> Items;
  Items.reserve(R.Failures.size() + R.Findings.size());
  for (const Failure &F : R.Failures)
    Items.push_back("\n> **Not analysed:** " +
                    (F.Where.File.empty() ? "" : place(F.Where, Files) + ": ") +
                    prose(F.Message) + '\n');
  for (const Finding &F : R.Findings)
    Items.push_back(describe(F, R, Files));
  // Findings come first, and the summary counts what was not analysed.
  std::rotate(Items.begin(), Items.begin() + R.Failures.size(), Items.end());

  OS << "## cuda-tidy\n\n" << prose(R.Summary) << ".\n";
  size_t Bytes = 0;
  for (auto [Index, Item] : enumerate(Items)) {
    Bytes += Item.size();
    if (Bytes > MaxBytes) {
      OS << "\nAnd " << Items.size() - Index
         << " more, which `--format=html` shows.\n";
      break;
    }
    OS << Item;
  }
}

} // namespace cudatidy::report
