#include "pages/Evidence.h"

using namespace llvm;

namespace cudatidy::pages {

static Error loadSuite(const std::string &Folder, Suite &S) {
  if (Error E = verify::findFixtures({Folder}).moveInto(S.Programs))
    return E;
  std::string Path = Folder + "/report.json";
  if (Error E = verify::readReport(Path).moveInto(S.Seen))
    return E;
  if (!S.Seen.Gpu)
    return createFileError(Path, createStringError("not from a run on a GPU"));
  return Error::success();
}

Expected<Evidence> Evidence::load(const std::string &Checkout) {
  Evidence All;
  for (Suite *S : {&All.Fixtures, &All.Extensions, &All.Rules})
    if (Error E = loadSuite(Checkout + "/" + S->Folder, *S))
      return E;
  return All;
}

} // namespace cudatidy::pages
