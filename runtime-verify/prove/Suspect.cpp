#include "prove/Suspect.h"
#include "verify/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::prove {
namespace {

struct Argument {
  std::string Name;
  int64_t Value = 0;
};

bool fromJSON(const json::Value &V, Argument &A, json::Path P) {
  json::ObjectMapper Fields(V, P);
  return Fields && Fields.map("name", A.Name) && Fields.map("value", A.Value);
}

} // namespace

static bool fromJSON(const json::Value &V, Place &At, json::Path P) {
  json::ObjectMapper Fields(V, P);
  return Fields && Fields.map("file", At.File) && Fields.map("line", At.Line) &&
         Fields.map("column", At.Column) && Fields.map("message", At.Message);
}

static bool fromJSON(const json::Value &V, Witness &W, json::Path P) {
  json::ObjectMapper Fields(V, P);
  std::vector<Argument> Arguments;
  if (!(Fields && Fields.map("kernel", W.Kernel) &&
        Fields.map("gridDim", W.Grid) && Fields.map("blockDim", W.Block) &&
        Fields.map("sharedBytes", W.SharedBytes) &&
        Fields.map("arguments", Arguments)))
    return false;
  for (const Argument &A : Arguments)
    W.Arguments[A.Name] = A.Value;
  if (const json::Object *Address = V.getAsObject()->getObject("address"))
    W.Memory = Address->getString("memory").value_or("");
  return true;
}

std::string Suspect::pathOf(const Place &P) const {
  return sys::path::is_absolute(P.File) ? P.File : Root + "/" + P.File;
}

Expected<Suspect> readSuspect(StringRef ReportFile, StringRef Wanted,
                              StringRef Root) {
  auto Refuse = [&](const Twine &Why) {
    return createStringError("cannot use '" + ReportFile + "': " + Why);
  };
  Expected<std::string> Text = verify::readFile(ReportFile);
  if (!Text)
    return Text.takeError();
  std::optional<json::Value> Report = expectedToOptional(json::parse(*Text));
  const json::Object *Top = Report ? Report->getAsObject() : nullptr;
  if (!Top || Top->getInteger("version") != 1 || !Top->getArray("findings"))
    return Refuse("it is not the output of `cuda-tidy --format=json`");
  if (Root.empty())
    Root = Top->getString("root").value_or("");
  SmallString<256> RealRoot;
  if (sys::fs::real_path(Root, RealRoot))
    return Refuse("there is no folder '" + Root + "'; give --source-root");

  std::vector<Suspect> Matches;
  for (const json::Value &Entry : *Top->getArray("findings")) {
    Suspect S{std::string(RealRoot)};
    std::string Fingerprint;
    json::Path::Root Where("finding");
    json::ObjectMapper Fields(Entry, Where);
    if (!(fromJSON(Entry, S.At, Where) && Fields.map("check", S.Check) &&
          Fields.map("notes", S.Notes) && Fields.map("witness", S.Replayed) &&
          Fields.map("fingerprint", Fingerprint)))
      return Refuse(toString(Where.getError()));
    if (Fingerprint == Wanted ||
        ("/" + S.At.name()).ends_with("/" + Wanted.str()))
      Matches.push_back(std::move(S));
  }
  if (Matches.empty())
    return Refuse("it has no finding at '" + Wanted + "'");
  if (Matches.size() > 1)
    return Refuse("it has several findings at '" + Wanted +
                  "'; give the fingerprint of one");
  return std::move(Matches.front());
}

} // namespace cudatidy::prove
