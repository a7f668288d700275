// embed-pages CHECKOUT OUTPUT PAGE...
//
// Writes the checks' pages as rows of a C++ table, for --explain. Their
// generated parts are made anew, so a fixture that was edited shows at once.

#include "pages/Page.h"
#include "verify/Files.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace cudatidy;

int main(int Argc, char **Argv) {
  ExitOnError Must("embed-pages: ");
  if (Argc < 3)
    Must(createStringError("usage: embed-pages CHECKOUT OUTPUT PAGE..."));
  pages::Evidence Runs = Must(pages::Evidence::load(Argv[1]));

  std::string Rows;
  raw_string_ostream Out(Rows);
  for (StringRef Path : ArrayRef(Argv + 3, Argv + Argc)) {
    Must.setBanner(("embed-pages: " + Path + ": ").str());
    std::string Text = Must(verify::readFile(Path));
    // The title and summary come from the check's own declaration.
    StringRef Sections = StringRef(Text).substr(Text.find("\n## "));
    pages::Page Fresh = Must(pages::refreshPage(Sections, {Runs, {}}));
    Out << "{\"" << sys::path::stem(Path) << "\", \"";
    Out.write_escaped(pages::toPlainText(Fresh.Markdown)) << "\"},\n";
  }
  Must(verify::writeFile(Argv[2], Rows));
}
