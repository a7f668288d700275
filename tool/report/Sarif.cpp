// Clang's SarifDocumentWriter needs a SourceManager and has no fixes.
#include "report/Identity.h"
#include "report/Report.h"
#include "report/Witness.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <map>

using namespace llvm;

namespace cudatidy::report {
namespace {

constexpr StringLiteral RootId = "SRCROOT";

std::string uri(StringRef Path) {
  std::string Result = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Result += C;
    else
      Result += "%" + toHex(StringRef(&C, 1));
  return Result;
}

json::Object text(StringRef Text) {
  return json::Object{{"text", asUtf8(Text)}};
}

/// In a message, braces stand for arguments and brackets for links.
std::string escaped(StringRef Text) {
  std::string Result;
  for (char C : Text) {
    if (C == '{' || C == '}')
      Result += C;
    else if (C == '[' || C == ']')
      Result += '\\';
    Result += C;
  }
  return Result;
}

json::Object message(StringRef Text) { return text(escaped(Text)); }

StringRef level(Severity Shown) {
  return Shown == Severity::Warning ? "warning" : "note";
}

class Writer {
public:
  Writer(const Report &R, Sources &Files) : R(R), Files(Files), Prints(Files) {}

  json::Object run() {
    json::Array Rules, Results;
    for (const Rule &Check : R.Rules)
      Rules.push_back(rule(Check));
    for (const Finding &F : R.Findings)
      Results.push_back(result(F));
    json::Object Driver{{"name", "cuda-tidy"},
                        {"version", R.Version},
                        {"rules", std::move(Rules)}};
    json::Object Root{
        {"uri", uri(Files.root() == "/" ? "/" : Files.root() + "/")}};
    return json::Object{
        {"tool", json::Object{{"driver", std::move(Driver)}}},
        {"columnKind", "utf16CodeUnits"},
        {"originalUriBaseIds", json::Object{{RootId, std::move(Root)}}},
        {"invocations", json::Array{invocation()}},
        {"results", std::move(Results)}};
  }

private:
  static json::Object rule(const Rule &Check) {
    return json::Object{
        {"id", Check.Name},
        {"shortDescription", text(Check.Summary)},
        {"fullDescription", text(Check.Summary)},
        {"help", text(Check.Summary)},
        {"defaultConfiguration", json::Object{{"level", level(Check.Shown)}}}};
  }

  json::Object artifact(StringRef File) {
    std::string Name = Files.name(File);
    json::Object Result{{"uri", uri(Name)}};
    if (!Name.starts_with('/'))
      Result["uriBaseId"] = RootId;
    return Result;
  }

  json::Object region(const Location &Where, unsigned Length) {
    Location End = Files.advance(Where, Length);
    return json::Object{{"startLine", Where.Line},
                        {"startColumn", Files.editorColumn(Where)},
                        {"endLine", End.Line},
                        {"endColumn", Files.editorColumn(End)}};
  }

  json::Object location(const Location &Where) {
    json::Object Physical{{"artifactLocation", artifact(Where.File)}};
    if (Where.Line)
      Physical["region"] = region(Where, Files.wordLength(Where));
    return json::Object{{"physicalLocation", std::move(Physical)}};
  }

  json::Object fix(ArrayRef<Edit> Edits) {
    std::map<std::string, json::Array> Replacements;
    for (const Edit &E : Edits) {
      Replacements[E.Where.File].push_back(
          json::Object{{"deletedRegion", region(E.Where, E.Length)},
                       {"insertedContent", text(E.Text)}});
    }
    json::Array Changes;
    for (auto &[File, InFile] : Replacements)
      Changes.push_back(json::Object{{"artifactLocation", artifact(File)},
                                     {"replacements", std::move(InFile)}});
    return json::Object{{"artifactChanges", std::move(Changes)}};
  }

  json::Object result(const Finding &F) {
    json::Array Related;
    // GitHub shows a related location only where the message links to it.
    std::string Message = escaped(F.Message);
    for (const Note &N : F.Notes) {
      json::Object Place = location(N.Where);
      Place["id"] = Related.size() + 1;
      Place["message"] = message(N.Message);
      Related.push_back(std::move(Place));
      Message +=
          "\n[" + escaped(N.Message) + "](" + utostr(Related.size()) + ")";
    }
    // GitHub reads only the second name.
    std::string Print = Prints.next(F);
    json::Object Result{{"ruleId", F.Check},
                        {"level", R.IsError(F) ? "error" : level(F.Shown)},
                        {"message", text(Message)},
                        {"locations", json::Array{location(F.Where)}},
                        {"relatedLocations", std::move(Related)},
                        {"partialFingerprints",
                         json::Object{{"cudaTidy/v1", Print},
                                      {"primaryLocationLineHash", Print}}}};
    for (size_t Index = 0; Index < R.Rules.size(); ++Index)
      if (R.Rules[Index].Name == F.Check)
        Result["ruleIndex"] = Index;
    if (F.Replayed)
      Result["properties"] =
          json::Object{{"witness", describeWitness(*F.Replayed)}};
    if (!F.Fix.empty())
      Result["fixes"] = json::Array{fix(F.Fix)};
    return Result;
  }

  json::Object invocation() {
    json::Array Notifications;
    bool Succeeded = true;
    for (const Failure &F : R.Failures) {
      json::Object Notification{{"level", F.FailsRun ? "error" : "warning"},
                                {"message", message(F.Message)}};
      if (!F.Where.File.empty())
        Notification["locations"] = json::Array{location(F.Where)};
      Notifications.push_back(std::move(Notification));
      Succeeded &= !F.FailsRun;
    }
    // GitHub may refuse all results of a run that was not successful, so one
    // that has some tells of its failures in the notifications alone.
    return json::Object{
        {"executionSuccessful", Succeeded || R.AnalysedSome},
        {"toolExecutionNotifications", std::move(Notifications)}};
  }

  const Report &R;
  Sources &Files;
  Fingerprints Prints;
};

} // namespace

void printSarif(const Report &R, Sources &Files, raw_ostream &OS) {
  json::Object Log{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", json::Array{Writer(R, Files).run()}}};
  OS << formatv("{0:2}\n", json::Value(std::move(Log)));
}

} // namespace cudatidy::report
