#include "report/Baseline.h"
#include "Checkout.h"
#include <gmock/gmock.h>
#include <random>

namespace cudatidy::report {
namespace {

using testing::HasSubstr;

std::string baselineOf(Checkout &C, llvm::ArrayRef<Finding> Findings) {
  Sources Files(C.Root);
  return Baseline::of(Findings, C.Root + "/base.json", Files).print();
}

std::vector<Finding> newIn(Checkout &C, std::vector<Finding> Findings,
                           llvm::StringRef Text) {
  Sources Files(C.Root);
  llvm::cantFail(Baseline::parse(Text, C.Root + "/base.json"))
      .removeAccepted(Findings, Files);
  return Findings;
}

std::string refusal(llvm::StringRef Text) {
  return llvm::toString(Baseline::parse(Text, "base.json").takeError());
}

TEST(Baseline, SurvivesMovedLinesReformattingAndAnotherCheckout) {
  Checkout Old, New;
  std::string Text = baselineOf(Old, Old.write("src/a.cu", "use(@p, 1);\n"));
  auto Moved = New.write("src/a.cu", "// new\r\n\r\n\tuse( @p,1 );\r\n");
  Moved[0].Message = "reworded";
  EXPECT_TRUE(newIn(New, Moved, Text).empty());
  EXPECT_TRUE(newIn(New, New.write("src/a.cu", "\xEF\xBB\xBFuse(@p, 1);"), Text)
                  .empty());
}

TEST(Baseline, SurvivesAMovedLambda) {
  Checkout C;
  auto Found = C.write("a.cu", "@use(p);\n");
  Found[0].Function = "run<(lambda at /x (1)/a.cu:3:9)>";
  std::string Text = baselineOf(C, Found);
  Found[0].Function = "run<(lambda at /y/a.cu:40:2)>";
  EXPECT_TRUE(newIn(C, Found, Text).empty());
}

TEST(Baseline, KeepsWhatDiffersInFileFunctionCheckOrCode) {
  Checkout C;
  auto Found = C.write("a.cu", "@use(p);\n@use(q);\n");
  std::string Text = baselineOf(C, Found[0]);
  Finding InFunction = Found[0], OfCheck = Found[0];
  InFunction.Function = "g";
  OfCheck.Check = "cuda-b";
  for (const Finding &F :
       {Found[1], InFunction, OfCheck, C.write("sub/a.cu", "@use(p);\n")[0]})
    EXPECT_EQ(newIn(C, {F}, Text).size(), 1u);
}

TEST(Baseline, CountsIdenticalFindings) {
  Checkout C;
  auto Found = C.write("a.cu", "@use(p);\n@use(p);\n@use(p);\n");
  auto New = newIn(C, Found, baselineOf(C, llvm::ArrayRef(Found).drop_back()));
  ASSERT_EQ(New.size(), 1u);
  EXPECT_EQ(New[0].Where.Line, 3u);
}

TEST(Baseline, DoesNotDependOnWhereTheUserStands) {
  Checkout C;
  auto Found = C.write("top/src/a.cu", "@use(p);\n");
  std::string Path = C.Root + "/top/base.json";
  for (const char *Writer : {"", "/top", "/top/build"})
    for (const char *Reader : {"", "/top", "/top/build", "/top/src"}) {
      Sources Then(C.Root + Writer), Now(C.Root + Reader);
      auto Left = Found;
      EXPECT_EQ(Baseline::of(Found, Path, Then).removeAccepted(Left, Now), 1u)
          << Writer << " " << Reader;
    }
}

TEST(Baseline, IsSortedWhateverTheOrderOfFindings) {
  Checkout C;
  auto B = C.write("b.cu", "@y;"), A = C.write("a.cu", "@x; // caf\xE9");
  EXPECT_EQ(baselineOf(C, {B[0], A[0]}), R"({
  "cuda-tidy-baseline": 1,
  "findings": [
    {"file":"a.cu","function":"f","check":"cuda-a","code":"x;//caf�","count":1},
    {"file":"b.cu","function":"f","check":"cuda-a","code":"y;","count":1}
  ]
}
)");
}

TEST(Baseline, SaysWhyItRefusesAFile) {
  EXPECT_THAT(refusal(""), HasSubstr("'base.json': it is not valid JSON"));
  EXPECT_THAT(refusal("[]"), HasSubstr("not a cuda-tidy baseline"));
  EXPECT_THAT(refusal(std::string(1 << 20, '[')),
              HasSubstr("nests more than 64"));
  EXPECT_THAT(refusal(R"({"cuda-tidy-baseline": 2})"),
              HasSubstr("format version 2"));
  EXPECT_THAT(refusal(R"({"cuda-tidy-baseline": 1, "findings": [{}]})"),
              HasSubstr("findings[0].file"));
  EXPECT_THAT(llvm::toString(Baseline::read("/no/such").takeError()),
              HasSubstr("No such file"));
}

TEST(Baseline, IsToldFromOtherFiles) {
  Checkout C;
  Sources Files(C.Root);
  auto Found = C.write("a.cu", "@use(p);\n");
  std::string Text = Baseline::of(Found, C.Root + "/base.json", Files).print();
  EXPECT_TRUE(Baseline::looksLikeOne(Text));
  EXPECT_TRUE(Baseline::looksLikeOne("<<<<<<< ours\n" + Text));
  EXPECT_FALSE(Baseline::looksLikeOne("use(p);\n"));
}

TEST(Baseline, AcceptsAnyBytesThatItWrote) {
  std::mt19937 Random(1);
  auto Bytes = [&] {
    std::string Text(Random() % 20, ' ');
    for (char &C : Text)
      C = static_cast<char>(Random());
    return Text;
  };
  Checkout C;
  for (int Round = 0; Round < 200; ++Round) {
    auto Found = C.write("a \"\\.cu", Bytes() + "@" + Bytes() + "@" + Bytes());
    Found[0].Function = Bytes();
    EXPECT_TRUE(newIn(C, Found, baselineOf(C, Found)).empty()) << Round;
  }
}

TEST(Baseline, DamagedTextIsRefusedOrReadsBackTheSame) {
  Checkout C;
  std::string Good = baselineOf(C, C.write("a.cu", "@f(\"[\\\");\n@g;\n@g;\n"));
  const char *Pieces[] = {"\"",  "\\",   "[",       "}",    ",", "-",
                          "1e9", "\xFF", "\\ud800", "null", "",  "9999999999"};
  std::mt19937 Random(2);
  unsigned Refused = 0, Read = 0;
  for (int Round = 0; Round < 20000; ++Round) {
    std::string Text = Good;
    for (unsigned Edits = 1 + Random() % 3; Edits; --Edits) {
      size_t At = Random() % Text.size(), Length = Random() % 4;
      Text.replace(At, Length, Pieces[Random() % std::size(Pieces)]);
    }
    auto Parsed = Baseline::parse(Text, "base.json");
    if (!Parsed) {
      ++Refused;
      ASSERT_THAT(llvm::toString(Parsed.takeError()), HasSubstr("base.json"));
      continue;
    }
    ++Read;
    auto Again = Baseline::parse(Parsed->print(), "base.json");
    ASSERT_TRUE(static_cast<bool>(Again)) << Text;
    ASSERT_EQ(Again->print(), Parsed->print());
  }
  EXPECT_GT(Refused, 1000u);
  EXPECT_GT(Read, 100u);
}

} // namespace
} // namespace cudatidy::report
