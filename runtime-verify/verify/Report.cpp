#include "verify/Report.h"
#include "verify/Files.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy::verify {

static constexpr int FormatVersion = 1;

const Result *Report::find(const Fixture &F) const {
  auto Found = std::ranges::find(Results, F.Name, &Result::Name);
  return Found != Results.end() && Found->Hash == F.Hash ? &*Found : nullptr;
}

static json::Value toJSON(const Result &R) {
  json::Object Fields{{"name", json::fixUTF8(R.Name)},
                      {"check", json::fixUTF8(R.Check)},
                      {"hash", R.Hash},
                      {"verdict", verdictName(R.Found.Is)},
                      {"detail", json::fixUTF8(R.Found.Detail)},
                      {"expected", verdictName(R.Expected)}};
  if (!R.Sanitizer.empty())
    Fields["sanitizer"] = json::fixUTF8(R.Sanitizer);
  return Fields;
}

static bool fromJSON(const json::Value &V, Verdict &Out, json::Path P) {
  for (Verdict Known : {Verdict::Confirmed, Verdict::NotReproduced,
                        Verdict::Inconclusive, Verdict::Compiled})
    if (V.getAsString() == verdictName(Known)) {
      Out = Known;
      return true;
    }
  P.report("expected a verdict");
  return false;
}

static bool fromJSON(const json::Value &V, Result &R, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", R.Name) && O.map("check", R.Check) &&
         O.map("hash", R.Hash) && O.map("verdict", R.Found.Is) &&
         O.map("detail", R.Found.Detail) && O.map("expected", R.Expected) &&
         O.mapOptional("sanitizer", R.Sanitizer);
}

static bool fromJSON(const json::Value &V, Report &R, json::Path P) {
  json::ObjectMapper O(V, P);
  int Version = 0;
  if (!O || !O.map("version", Version))
    return false;
  if (Version != FormatVersion) {
    P.report("written by another version of cuda-tidy-verify");
    return false;
  }
  return O.map("gpu", R.Gpu) && O.map("toolkit", R.Toolkit) &&
         O.map("runs", R.Runs) && O.map("results", R.Results) &&
         O.mapOptional("pytorch", R.PyTorch);
}

std::string printReport(const Report &R) {
  json::Value Root = json::Object{{"version", FormatVersion},
                                  {"gpu", R.Gpu},
                                  {"toolkit", R.Toolkit},
                                  {"runs", R.Runs},
                                  {"results", R.Results}};
  if (!R.PyTorch.empty())
    (*Root.getAsObject())["pytorch"] = R.PyTorch;
  return formatv("{0:2}\n", Root);
}

Expected<Report> parseReport(StringRef Text) {
  return json::parse<Report>(Text, "report");
}

Expected<Report> readReport(const Twine &Path) {
  auto Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  auto Parsed = parseReport(*Text);
  if (!Parsed)
    return createFileError(Path, Parsed.takeError());
  return Parsed;
}

} // namespace cudatidy::verify
