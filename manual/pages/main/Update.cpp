// update-pages CHECKOUT
//
// Rewrites the generated parts of the documentation.

#include "analysis/Catalog.h"
#include "pages/Page.h"
#include "verify/Files.h"

using namespace llvm;
using namespace cudatidy;

int main(int Argc, char **Argv) {
  ExitOnError Must("update-pages: ");
  if (Argc != 2)
    Must(createStringError("usage: update-pages CHECKOUT"));
  pages::Evidence Runs = Must(pages::Evidence::load(Argv[1]));
  pages::Sources From{Runs, allChecks()};

  for (const std::string &Path : pages::generatedPages(Argv[1], From)) {
    Must.setBanner("update-pages: " + Path + ": ");
    std::string Old = Must(verify::readFile(Path));
    std::string New = Must(pages::refreshPage(Old, From)).Markdown;
    if (New == Old)
      continue;
    Must(verify::writeFile(Path, New));
    outs() << "updated " << Path << "\n";
  }
}
