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
  if (Error E = loadSuite(Checkout + "/test/fixtures", All.Fixtures))
    return E;
  if (Error E = loadSuite(Checkout + "/test/model", All.Rules))
    return E;
  auto OfTorch = verify::findFixtures({Checkout + "/test/torch/fixtures"});
  if (!OfTorch)
    return OfTorch.takeError();
  append_range(All.Fixtures.Programs, *OfTorch);
  return All;
}

} // namespace cudatidy::pages
