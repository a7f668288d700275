#include "report/Diff.h"

using namespace llvm;

namespace cudatidy::report {

std::string applyEdits(StringRef Text, const std::set<Edit> &Edits) {
  std::string Result;
  size_t Copied = 0;
  for (const Edit &E : Edits) {
    Result += Text.slice(Copied, E.Where.Offset);
    Result += E.Text;
    Copied = E.Where.Offset + E.Length;
  }
  return Result += Text.substr(Copied);
}

/// Where the line begins that is Count lines before that of Offset.
static size_t linesBack(StringRef Text, size_t Offset, unsigned Count) {
  for (unsigned I = 0; I <= Count && Offset != StringRef::npos; ++I)
    Offset = Text.rfind('\n', Offset);
  return Offset + 1;
}

/// Where the line ends that is Count lines after that of Offset.
static size_t linesOn(StringRef Text, size_t Offset, unsigned Count) {
  for (unsigned I = 0; I <= Count; ++I)
    Offset = std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
  return Offset;
}

/// Returns how many lines they were.
static int addLines(char Mark, StringRef Lines, std::string &Hunk) {
  int Count = 0;
  for (; !Lines.empty(); ++Count) {
    auto [Line, Rest] = Lines.split('\n');
    Hunk += Mark + Line.str() + '\n';
    if (Line.size() == Lines.size())
      Hunk += "\\ No newline at end of file\n";
    Lines = Rest;
  }
  return Count;
}

void printDiff(StringRef Name, StringRef Text, const std::set<Edit> &Edits,
               raw_ostream &OS) {
  constexpr unsigned Context = 3;
  // A tab ends a name that has spaces in it.
  OS << "--- a/" << Name << "\t\n+++ b/" << Name << "\t\n";
  int Growth = 0;
  for (auto Next = Edits.begin(); Next != Edits.end();) {
    size_t Begin = linesBack(Text, Next->Where.Offset, Context), Done = Begin;
    std::string Hunk;
    int Kept = 0, Removed = 0, Added = 0;
    do {
      size_t From = linesBack(Text, Next->Where.Offset, 0), To = From + 1;
      std::set<Edit> InLines;
      for (; Next != Edits.end() &&
             Next->Where.Offset < std::max(To, linesOn(Text, From, 0));
           ++Next) {
        To = linesOn(Text, Next->Where.Offset + Next->Length, 0);
        Edit Moved = *Next;
        Moved.Where.Offset -= From;
        InLines.insert(Moved);
      }
      Kept += addLines(' ', Text.slice(Done, From), Hunk);
      Removed += addLines('-', Text.slice(From, To), Hunk);
      Added += addLines('+', applyEdits(Text.slice(From, To), InLines), Hunk);
      Done = To;
    } while (Next != Edits.end() &&
             Next->Where.Offset < linesOn(Text, Done, 2 * Context));
    Kept +=
        addLines(' ', Text.slice(Done, linesOn(Text, Done, Context - 1)), Hunk);
    int Line = int(Text.take_front(Begin).count('\n')) + 1;
    OS << "@@ -" << Line << ',' << Kept + Removed << " +" << Line + Growth
       << ',' << Kept + Added << " @@\n"
       << Hunk;
    Growth += Added - Removed;
  }
}

} // namespace cudatidy::report
