#include "llvm/Support/JSON.h"
#include "report/Identity.h"
#include "report/Report.h"
#include "report/Witness.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy::report {

json::Object withPlace(const Location &Where, const Sources &Files,
                       json::Object Fields) {
  Fields["file"] = Where.File.empty() ? "" : asUtf8(Files.name(Where.File));
  Fields["line"] = Where.Line;
  Fields["column"] = Where.Column;
  return Fields;
}

void printJson(const Report &R, Sources &Files, raw_ostream &OS) {
  Fingerprints Prints(Files);
  json::Array Findings, Failures;
  for (const Finding &F : R.Findings) {
    json::Array Notes, Fix;
    for (const Note &N : F.Notes)
      Notes.push_back(withPlace(N.Where, Files,
                                json::Object{{"message", asUtf8(N.Message)}}));
    for (const Edit &E : F.Fix)
      Fix.push_back(withPlace(E.Where, Files,
                              json::Object{{"offset", E.Where.Offset},
                                           {"length", E.Length},
                                           {"text", asUtf8(E.Text)}}));
    Findings.push_back(withPlace(F.Where, Files,
                                 json::Object{{"check", F.Check},
                                              {"severity", R.severityOf(F)},
                                              {"message", asUtf8(F.Message)},
                                              {"function", asUtf8(F.Function)},
                                              {"fingerprint", Prints.next(F)},
                                              {"notes", std::move(Notes)},
                                              {"fix", std::move(Fix)}}));
    if (F.Replayed)
      (*Findings.back().getAsObject())["witness"] =
          describeWitness(*F.Replayed);
  }
  for (const Failure &F : R.Failures)
    Failures.push_back(withPlace(F.Where, Files,
                                 json::Object{{"message", asUtf8(F.Message)}}));
  json::Object All{{"version", 1},
                   {"root", asUtf8(Files.root())},
                   {"findings", std::move(Findings)},
                   {"failures", std::move(Failures)}};
  if (R.Coverage)
    All["coverage"] = json::Object(*R.Coverage);
  OS << formatv("{0:2}\n", json::Value(std::move(All)));
}

} // namespace cudatidy::report
