#include "pages/Page.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::pages {

static constexpr StringLiteral Opening = "<!-- generated: ";
static constexpr StringLiteral Closing = "<!-- end -->";

Expected<Page> refreshPage(StringRef Markdown, const Sources &From) {
  Page New;
  while (Markdown.contains(Opening)) {
    auto [Before, Marked] = Markdown.split(Opening);
    auto [Marker, Rest] = Marked.split('\n');
    StringRef Request = Marker.split(" -->").first;
    StringRef Old = Rest.split(Closing).first;
    if (!Rest.contains(Closing) || Old.contains(Opening))
      return createStringError("'" + Request + "' has no " + Closing);
    auto Part = generateBlock(Request, From);
    if (!Part)
      return Part.takeError();

    // Markdown wants a blank line between a comment and a list or table.
    std::string Text = "\n" + Part->Markdown + "\n";
    if (Old != Text && !Part->HasUnverified)
      New.Stale.push_back(Request.str());
    New.Markdown += (Before + Opening + Marker + "\n" + Text).str();
    Markdown = Rest.substr(Old.size());
  }
  New.Markdown += Markdown;
  return New;
}

std::vector<std::string> generatedPages(const std::string &Checkout,
                                        const Sources &From) {
  std::vector<std::string> Paths = {Checkout + "/docs/gpu-results.md",
                                    Checkout + "/docs/checks/README.md"};
  for (const CheckInfo *Check : From.Checks)
    Paths.push_back((Checkout + "/docs/checks/" + Check->Name + ".md").str());
  return Paths;
}

static std::string stripMarkup(StringRef Line) {
  std::string Plain;
  while (!Line.empty()) {
    if (Line.starts_with("`")) {
      auto [Code, Rest] = Line.drop_front().split('`');
      Plain += ("`" + Code + "`").str();
      Line = Rest;
    } else if (Line.consume_front("](")) {
      Line = Line.split(')').second;
    } else if (!Line.consume_front("**") && !Line.consume_front("[")) {
      if (Line.size() > 1)
        Line.consume_front("\\");
      Plain += Line.front();
      Line = Line.drop_front();
    }
  }
  return Plain;
}

std::string toPlainText(StringRef Markdown) {
  std::string Plain;
  bool InCode = false;
  for (StringRef Line : split(Markdown.trim(), '\n')) {
    Line = Line.rtrim();
    if (Line.starts_with("```"))
      InCode = !InCode;
    else if (InCode)
      Plain += Line.empty() ? "\n" : ("    " + Line + "\n").str();
    else if (Line.consume_front("## "))
      Plain += Line.upper() + "\n";
    else if (Line.empty() && !StringRef(Plain).ends_with("\n\n"))
      Plain += "\n";
    else if (!Line.empty() && !Line.starts_with("<!--"))
      Plain += stripMarkup(Line) + "\n";
  }
  return StringRef(Plain).trim('\n').str() + "\n";
}

} // namespace cudatidy::pages
