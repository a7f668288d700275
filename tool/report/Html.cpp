#include "report/RacePicture.h"
#include "report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace cudatidy::report {
namespace {

constexpr struct {
  StringLiteral Name, Text;
} StyleSheets[] = {
#include "StyleSheets.inc"
};

std::string text(StringRef Raw) {
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(asUtf8(Raw), OS);
  return Escaped;
}

class Page {
public:
  Page(const Report &R, Sources &Files, raw_ostream &OS)
      : R(R), Files(Files), OS(OS) {
    for (const Finding &F : R.Findings)
      ByCheck[F.Check][Files.name(F.Where.File)].push_back(&F);
  }

  void print() {
    // The policy keeps the page from running or fetching anything.
    OS << "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
          "<meta name=viewport content='width=device-width'>\n"
          "<meta http-equiv=Content-Security-Policy content=\"default-src "
          "'none'; style-src 'unsafe-inline'\">\n"
          "<title>cuda-tidy report</title>\n<style>\n";
    for (const auto &Sheet : StyleSheets)
      OS << Sheet.Text;
    OS << "</style>\n<h1>cuda-tidy report</h1>\n";
    printContents();
    printCoverage();
    unsigned Anchor = 0;
    for (const auto &[Check, ByFile] : ByCheck) {
      OS << "<h2>" << text(Check) << "</h2>\n";
      for (const Rule &Each : R.Rules)
        if (Each.Name == Check)
          OS << "<p class=about>" << text(Each.Summary) << "</p>\n";
      for (const auto &[File, Findings] : ByFile) {
        OS << "<h3 id=in" << ++Anchor << '>' << text(File) << "</h3>\n";
        for (const Finding *F : Findings)
          printFinding(*F);
      }
    }
    OS << "<p class=about>cuda-tidy " << text(R.Version) << "</p>\n</html>\n";
  }

private:
  void printContents() {
    if (ByCheck.empty()) {
      OS << "<p>There are no findings.</p>\n";
      return;
    }
    OS << "<table>\n<tr><th>Check<th>File<th>Findings\n";
    unsigned Anchor = 0;
    for (const auto &[Check, ByFile] : ByCheck)
      for (const auto &[File, Findings] : ByFile)
        OS << "<tr><td>" << text(Check) << "<td><a href=#in" << ++Anchor << '>'
           << text(File) << "</a><td>" << Findings.size() << '\n';
    OS << "</table>\n";
  }

  void printCoverage() {
    OS << "<h2>Coverage</h2>\n<p>" << text(R.Summary)
       << ".</p>\n<p class=about>The checks are silent where they do not know, "
          "so a low share of known memory means that bugs may remain.</p>\n";
    for (const Failure &F : R.Failures)
      OS << "<p><b class=error>Not analysed:</b> <code>"
         << text(Files.place(F.Where)) << "</code> " << text(F.Message)
         << "</p>\n";
  }

  void printFinding(const Finding &F) {
    OS << "<article>\n<p><b class=" << R.severityOf(F) << '>' << R.severityOf(F)
       << ":</b> " << text(F.Message) << "<br><small>"
       << text(Files.place(F.Where));
    if (!F.Function.empty())
      OS << ", in " << text(F.Function);
    OS << "</small></p>\n";
    if (std::optional<RacePicture> Picture = pictureOf(F))
      printPicture(*Picture);
    std::vector<StringRef> Shown = {F.Where.File};
    for (const Note &N : F.Notes)
      if (!is_contained(Shown, N.Where.File))
        Shown.emplace_back(N.Where.File);
    for (StringRef File : Shown)
      printSource(F, File);
    OS << "</article>\n";
  }

  std::string code(StringRef File, unsigned Line, bool Trim = false) {
    // Generated files have lines of megabytes.
    constexpr size_t MaxLength = 400;
    StringRef Code = Files.line(File, Line);
    return "<code>" + text((Trim ? Code.trim() : Code).take_front(MaxLength)) +
           (Code.size() > MaxLength ? "&hellip;" : "") + "</code>";
  }

  void printPicture(const RacePicture &Picture) {
    bool HasBarriers = !Picture.Opening.empty();
    OS << "<figure><div class='lanes" << (HasBarriers ? " between" : "")
       << "'>\n";
    for (auto [Index, Lane] : enumerate(Picture.Lanes)) {
      StringRef Row = Index ? "second" : "first";
      OS << "<div class='actor " << Row << "'>" << text(Lane.Actor)
         << "</div><div class='track " << Row << "'></div><div class='work "
         << Row << "'>" << code(Lane.Where.File, Lane.Where.Line, true)
         << "<small>" << text(Files.place(Lane.Where)) << "</small></div>\n";
    }
    if (HasBarriers)
      OS << "<div class='barrier opening'>" << Picture.Opening
         << "</div><div class='barrier closing'>" << Picture.Closing
         << "</div>\n";
    OS << "<small class=time>time &rarr;</small></div>\n<figcaption>"
       << text(Picture.Caption) << "</figcaption></figure>\n";
  }

  /// The lines around each of F's places in File, with the notes under them.
  void printSource(const Finding &F, StringRef File) {
    constexpr unsigned Context = 2;
    std::map<unsigned, std::vector<StringRef>> Lines;
    auto Show = [&](unsigned Line) {
      unsigned Last = std::min(Line + Context, Files.lineCount(File));
      for (unsigned Near = Line > Context ? Line - Context : 1; Near <= Last;
           ++Near)
        Lines.try_emplace(Near);
      return &Lines[Line];
    };
    if (F.Where.File == File)
      Show(F.Where.Line);
    for (const Note &N : F.Notes)
      if (N.Where.File == File)
        Show(N.Where.Line)->emplace_back(N.Message);

    OS << "<div class=source><div class=file>" << text(Files.name(File))
       << "</div>\n";
    for (const auto &[Line, Notes] : Lines) {
      bool Skips = Line != Lines.begin()->first && !Lines.contains(Line - 1);
      bool IsFlagged = F.Where.File == File && F.Where.Line == Line;
      OS << "<div class='line" << (Skips ? " skips" : "")
         << (IsFlagged ? " flagged" : "") << "'><span class=number>" << Line
         << "</span>" << code(File, Line) << "</div>\n";
      for (StringRef Message : Notes)
        OS << "<div class=note>" << text(Message) << "</div>\n";
    }
    OS << "</div>\n";
  }

  const Report &R;
  Sources &Files;
  raw_ostream &OS;
  std::map<std::string, std::map<std::string, std::vector<const Finding *>>>
      ByCheck;
};

} // namespace

void printHtml(const Report &R, Sources &Files, raw_ostream &OS) {
  Page(R, Files, OS).print();
}

} // namespace cudatidy::report
