// The checkout's own pages, fixtures and reports.

#include "analysis/Catalog.h"
#include "explain/Explain.h"
#include "pages/Page.h"
#include "verify/Files.h"
#include <gmock/gmock.h>

using namespace cudatidy;
using namespace cudatidy::verify;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

namespace {

const llvm::ExitOnError Must;

class Docs : public testing::Test {
protected:
  pages::Evidence Runs = Must(pages::Evidence::load(CHECKOUT));
};

TEST_F(Docs, GeneratedPartsAreCurrent) {
  pages::Sources From{Runs, allChecks()};
  for (const std::string &Path : pages::generatedPages(CHECKOUT, From))
    EXPECT_THAT(Must(pages::refreshPage(Must(readFile(Path)), From)).Stale,
                IsEmpty())
        << Path << ": run `cmake --build build --target docs`";
}

TEST_F(Docs, EveryBugCheckHasThreeConfirmedFixtures) {
  for (const CheckInfo *Check : allChecks()) {
    bool NeedsTwoGpus = Check->Name == "cuda-wrong-device";
    auto Confirms = [&](const Result &R) {
      return R.Check == Check->Name && R.Found.Is == Verdict::Confirmed;
    };
    EXPECT_GE(llvm::count_if(Runs.Fixtures.Seen.Results, Confirms) +
                  llvm::count_if(Runs.Extensions.Seen.Results, Confirms),
              Check->Kind == Level::Bug && !NeedsTwoGpus ? 3 : 0)
        << Check->Name.str();
  }
}

TEST_F(Docs, EveryFixtureIsForACheck) {
  for (const pages::Suite *Suite : Runs.pairs())
    for (const Fixture &F : Suite->Programs) {
      EXPECT_TRUE(findCheck(F.Declared.Check)) << F.Name;
      EXPECT_NE(F.Declared.About, "") << F.Name;
    }
}

TEST_F(Docs, NoUnchangedProgramSurprisedTheGpu) {
  for (const pages::Suite *Suite :
       {&Runs.Fixtures, &Runs.Extensions, &Runs.Rules})
    for (const Fixture &F : Suite->Programs) {
      const Result *R = Suite->Seen.find(F);
      EXPECT_TRUE(!R || R->isAsExpected()) << F.Name;
    }
}

TEST_F(Docs, ExplainHasEverySection) {
  for (const CheckInfo *Check : allChecks()) {
    std::string Text = explain(*Check);
    EXPECT_THAT(Text, HasSubstr(Check->Summary.str()));
    for (const char *Part : {"Wrong: ", "// BUG", "Right:", "WHY IT",
                             "WHAT TO DO", "OPTIONS", "WHAT IT CANNOT SEE"})
      EXPECT_THAT(Text, HasSubstr(Part));
    EXPECT_THAT(Text, Not(HasSubstr("<!--")));
  }
}

TEST_F(Docs, ExplainQuotesWhatWasSeen) {
  for (const pages::Suite *Suite : Runs.pairs())
    for (const Fixture &F : Suite->Programs) {
      const CheckInfo *Check = findCheck(F.Declared.Check);
      ASSERT_TRUE(Check);
      const Result *R = Suite->Seen.find(F);
      std::string Seen = !R ? "unverified"
                         : R->Found.Is == Verdict::Confirmed
                             ? R->Found.Detail
                             : verdictName(R->Found.Is).str();
      EXPECT_THAT(explain(*Check), HasSubstr(F.Declared.About + ": " + Seen));
    }
}

} // namespace
