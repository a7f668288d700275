#include "report/Report.h"
#include "Checkout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace cudatidy::report {
namespace {

class Formats : public testing::Test {
protected:
  std::string print(decltype(printJson) Printer) {
    R.Findings = Found;
    Sources Files(C.Root);
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    Printer(R, Files, OS);
    return Text;
  }

  /// The JSON text at a path such as "runs/0/tool".
  std::string field(decltype(printJson) Printer, llvm::StringRef Path) {
    llvm::json::Value Top = llvm::cantFail(llvm::json::parse(print(Printer)));
    const llvm::json::Value *Here = &Top;
    for (llvm::StringRef Step : llvm::split(Path, '/')) {
      const auto *Items = Here->getAsArray();
      Here = Items ? &(*Items)[std::stoi(Step.str())]
                   : Here->getAsObject()->get(Step);
      if (!Here)
        return "missing";
    }
    std::string Text;
    llvm::raw_string_ostream(Text) << *Here;
    return Text;
  }

  std::string result(const std::string &Path) {
    return field(printSarif, "runs/0/results/" + Path);
  }

  Checkout C;
  std::vector<Finding> Found;
  Report R{"1.2.3", {{"cuda-0", "Zero."}, {"cuda-a", "A."}}};
};

TEST_F(Formats, SarifCountsColumnsAsEditorsDo) {
  Found = C.write("a b#.cu", "\xEF\xBB\xBF/*é😀*/@x;\r\n/*\xE9*/@y;");
  EXPECT_EQ(result("0/locations/0/physicalLocation"),
            R"({"artifactLocation":{"uri":"a%20b%23.cu","uriBaseId":"SRCROOT"})"
            R"(,"region":{"endColumn":9,"endLine":1,)"
            R"("startColumn":8,"startLine":1}})");
  EXPECT_EQ(result("1/locations/0/physicalLocation/region"),
            R"({"endColumn":7,"endLine":2,"startColumn":6,"startLine":2})");
  EXPECT_EQ(result("0/ruleIndex"), "1");
}

TEST_F(Formats, SarifHasNotesAndFixes) {
  Found = C.write("a.cu", "f(@&\n d);");
  Found[0].Notes = {{{"/usr/include/x.h", 7, 3, 90}, "declared here"}};
  Found[0].Fix = {{Found[0].Where, 3, "*"}};
  EXPECT_EQ(result("0/relatedLocations/0/physicalLocation/artifactLocation"),
            R"({"uri":"file:///usr/include/x.h"})");
  EXPECT_EQ(result("0/fixes/0/artifactChanges/0/replacements/0"),
            R"({"deletedRegion":{"endColumn":2,"endLine":2,"startColumn":3,)"
            R"("startLine":1},"insertedContent":{"text":"*"}})");
}

TEST_F(Formats, SarifMessagesLinkToNotesAndKeepTheirText) {
  Found = C.write("a.cu", "@x");
  Found[0].Message = "'a[0]' {1}";
  Found[0].Notes = {{Found[0].Where, "here"}};
  EXPECT_EQ(result("0/message/text"), R"x("'a\\[0\\]' {{1}}\n[here](1)")x");
}

TEST_F(Formats, SarifKeepsResultsUsableBesideAFailure) {
  R.Failures = {{{C.Root + "/a.cu"}, "gone"}};
  R.AnalysedSome = true;
  EXPECT_EQ(field(printSarif, "runs/0/invocations/0/executionSuccessful"),
            "true");
  EXPECT_EQ(field(printSarif,
                  "runs/0/invocations/0/toolExecutionNotifications/0/level"),
            R"("error")");
}

TEST_F(Formats, FingerprintsAreDistinctAndNeverChange) {
  Found = C.write("a.cu", "\n\n  @use(p);\n@use( p );");
  EXPECT_EQ(field(printJson, "findings/0/fingerprint"),
            "\"c6fbf835da206471ee6d9a71d2765f83:1\"");
  EXPECT_EQ(
      result("1/partialFingerprints"),
      R"({"cudaTidy/v1":"c6fbf835da206471ee6d9a71d2765f83:2",)"
      R"("primaryLocationLineHash":"c6fbf835da206471ee6d9a71d2765f83:2"})");
}

TEST_F(Formats, EachHasThreeLevels) {
  Found = C.write("a.cu", "@a @b @c");
  Found[1].Shown = Found[2].Shown = Severity::Remark;
  R.IsError = [](const Finding &F) { return F.Where.Column == 5; };
  EXPECT_EQ(result("0/level") + result("1/level") + result("2/level"),
            R"("warning""note""error")");
  EXPECT_EQ(field(printJson, "findings/1/severity"), R"("remark")");
  EXPECT_EQ(field(printJson, "findings/2/severity"), R"("error")");
  EXPECT_EQ(print(printGithub),
            "::warning file=a.cu,line=1,col=1,title=cuda-a::bad\n"
            "::notice file=a.cu,line=1,col=3,title=cuda-a::bad\n"
            "::error file=a.cu,line=1,col=5,title=cuda-a::bad\n");
}

TEST_F(Formats, GithubKeepsTextFromBecomingACommand) {
  Found = C.write("a,b:\n.cu", "@x");
  Found[0].Message = "100%\n::stop";
  Found[0].Notes = {{Found[0].Where, "here"}};
  EXPECT_EQ(print(printGithub),
            "::warning file=a%2Cb%3A%0A.cu,line=1,col=1,title=cuda-a::"
            "100%25%0A::stop%0Aa,b:%0A.cu:1: here\n");
}

TEST_F(Formats, NoneLooksCleanAfterAFailure) {
  EXPECT_EQ(field(printSarif, "runs/0/invocations/0/executionSuccessful"),
            "true");
  R.Failures = {{{C.Root + "/a.cu"}, "caf\xE9.h not found"}};
  EXPECT_EQ(field(printSarif, "runs/0/invocations/0/executionSuccessful"),
            "false");
  EXPECT_EQ(field(printJson, "failures/0/file"), R"("a.cu")");
  EXPECT_EQ(print(printGithub), "::error file=a.cu,title=cuda-tidy could not "
                                "analyse this::caf�.h not found\n");
}

} // namespace
} // namespace cudatidy::report
