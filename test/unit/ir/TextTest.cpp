#include "ir/Text.h"
#include "Sample.h"
#include "interpreter/Engine.h"
#include "ir/File.h"
#include "ir/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <map>
#include <random>

using namespace cudatidy;
using namespace cudatidy::ir;
using testing::HasSubstr;

namespace {

Module valid(llvm::Expected<Module> Read) {
  if (Read)
    return std::move(*Read);
  ADD_FAILURE() << llvm::toString(Read.takeError());
  return {};
}

std::string errorOf(llvm::Expected<Module> Read) {
  return llvm::toString(Read.takeError());
}

std::string printed(const Module &M) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  print(M, Out);
  return Text;
}

TEST(Text, PrintsWhatItParsed) {
  EXPECT_EQ(printed(valid(parse(Sample))), Sample);
}

TEST(Text, StringsKeepEveryByte) {
  std::mt19937 Random(1);
  std::vector<std::string> Strings = {"\\",   "\"",    "\\\"",    "a\\",
                                      "\\5C", " \r\n", "%1 @2 #3"};
  for (int I = 0; I < 200; ++I)
    std::generate_n(std::back_inserter(Strings.emplace_back()),
                    1 + Random() % 12, [&] { return char(Random()); });
  for (const std::string &Odd : Strings) {
    Module M;
    M.Source = Odd;
    Location Where{Odd, 1, 2, 3};
    M.Findings.push_back({Where,
                          Odd,
                          Severity::Remark,
                          Odd,
                          Odd,
                          {{Where, Odd}},
                          {{Where, 4, Odd}}});
    Module Back = valid(load(save(M, ""), ""));
    EXPECT_EQ(Back.Source, Odd);
    EXPECT_TRUE(Back.Findings == M.Findings) << printed(M);
  }
}

TEST(Text, RefusesWhatCouldNotRun) {
  std::pair<const char *, const char *> Bodies[] = {
      {"frobnicate", "line 2: expected a keyword"},
      {"%1 = const 1 !", "the end of the line"},
      {"%1 = const 99999999999999999999", "a number"},
      {"%1 = global \"g", "a string"},
      {"%1 = global \"\\zz\"", "two hex digits"},
      {"%1 = not %1", "%1 is used before it is set"},
      {"%1 = const\n%1 = const", "%1 cannot be set"},
      {"%4000000000 = const", "cannot be set"},
      {"store 8 %0", "lacks an operand"},
      {"jump 1\nlabel", "out of range"},
      {"%1 = local -8", "out of range"},
      {"stop #1", "out of range"},
      {"statement 1 \"\"", "before its parent"},
      {"loop\nlabel", "no 'repeat'"},
      {"repeat", "outside a loop"},
  };
  for (auto [Body, Why] : Bodies)
    EXPECT_THAT(errorOf(parse("define \"f\" \"f\" host external\n" +
                              std::string(Body))),
                HasSubstr(Why));
  EXPECT_THAT(errorOf(parse("stop")), HasSubstr("line 1"));
}

TEST(File, MovesWithTheCheckout) {
  std::string Bytes = save(valid(parse(Sample, "/old place")), "/old place/");
  EXPECT_THAT(Bytes, testing::Not(HasSubstr("old place")));
  Module Moved = valid(load(Bytes, "/new"));
  ASSERT_EQ(printed(Moved), printed(valid(parse(Sample, "/new"))));
  EXPECT_EQ(Moved.Source, "/new/src/a.cu");
  EXPECT_EQ(Moved.Findings[0].Fix[0].Where.File, "/new/src/a.cu");
  EXPECT_EQ(Moved.text(Moved.Functions[1].Where.File), "/usr/include/a.h");
}

TEST(File, AFolderThatOnlyStartsLikeTheRootStays) {
  Module M;
  M.Source = "/project-old/a.cu";
  EXPECT_EQ(valid(load(save(M, "/project"), "/new")).Source, M.Source);
}

TEST(File, SaysWhyItIsRefused) {
  std::string Bytes = save(valid(parse(Sample)), "");
  EXPECT_THAT(errorOf(load("", "")), HasSubstr("not a cuda-tidy IR file"));
  EXPECT_THAT(errorOf(load(Sample, "")), HasSubstr("not a cuda-tidy IR file"));
  EXPECT_THAT(errorOf(load(Bytes + "\n", "")), HasSubstr("damaged"));
  Bytes.insert(Bytes.find(' ') + 1, "99");
  EXPECT_THAT(errorOf(load(Bytes, "")), HasSubstr("another version"));
}

TEST(File, AnyChangedByteOrLostEndIsRefused) {
  const std::string Bytes = save(valid(parse(Sample)), "");
  for (size_t At = 0; At < Bytes.size(); ++At) {
    std::string Changed = Bytes;
    Changed[At] = char(Changed[At] ^ (1 << At % 8));
    EXPECT_NE(errorOf(load(Changed, "")), "") << At;
    EXPECT_NE(errorOf(load(Bytes.substr(0, At), "")), "") << At;
  }
}

class Mutator {
public:
  explicit Mutator(unsigned Seed) : Random(Seed) {
    for (llvm::StringRef Line : llvm::split(Sample, '\n')) {
      Lines.emplace_back();
      for (llvm::StringRef Word : llvm::split(Line.trim(), ' '))
        Lines.back().push_back(Word.str());
    }
  }

  std::string mutant() {
    for (unsigned Left = 1 + Random() % 4; Left; --Left)
      mutate(any(Lines));
    std::string Text;
    for (const std::vector<std::string> &Line : Lines)
      Text += llvm::join(Line, " ") + "\n";
    return Text;
  }

private:
  template <typename Range> auto any(Range &Items) -> decltype(Items[0]) {
    return Items[Random() % std::size(Items)];
  }

  void mutate(std::vector<std::string> &Line) {
    switch (Random() % 16) {
    case 0:
      return std::swap(Line, any(Lines));
    case 1:
      Line = any(Lines);
      return;
    case 2:
      Line = {""};
      return;
    case 3:
      any(Line) += char(Random());
      return;
    default:
      replace(any(Line));
    }
  }

  /// With a word of the same sort, so that most mutants still parse.
  void replace(std::string &Word) {
    static constexpr llvm::StringLiteral Numbers[] = {"0",
                                                      "1",
                                                      "2",
                                                      "-1",
                                                      "7",
                                                      "64",
                                                      "4294967295",
                                                      "281474976710655",
                                                      "9223372036854775807",
                                                      "-9223372036854775808"};
    static const std::vector<std::string> Calls = [] {
      std::vector<std::string> Names = {"main", "k", "g", "A.f"};
      // One for each kind of row. The table's own order is that of its hashes.
      std::map<std::tuple<models::Action, uint32_t, size_t>, std::string> Kinds;
      for (llvm::StringRef Name : models::Table::builtIn().names()) {
        const models::Function &Row = *models::Table::builtIn().find(Name);
        std::string &Last = Kinds[{Row.Does, Row.Traits, Row.Roles.size()}];
        Last = std::max(Last, Name.str());
      }
      llvm::append_range(Names, llvm::make_second_range(Kinds));
      return Names;
    }();
    llvm::StringRef Old = Word;
    if (Old.starts_with("%"))
      Word = "%" + std::to_string(Random() % 10);
    else if (Old.starts_with("\""))
      Word = '"' + any(Calls) + '"';
    else if (!Old.empty() && llvm::isDigit(Old[0]))
      Word = any(Numbers);
    else if (llvm::is_contained(spelling::FunctionKinds, Old))
      Word = any(spelling::FunctionKinds);
    else if (llvm::is_contained(spelling::Flags, Old))
      Word = any(spelling::Flags);
    else
      Word = any(spelling::Opcodes);
  }

  std::mt19937 Random;
  std::vector<std::vector<std::string>> Lines;
};

TEST(Fuzz, WhateverParsesCanBePrintedAndRun) {
  constexpr unsigned Mutants = 20'000;
  const models::Table NoRows;
  engine::Listener Nobody;
  unsigned Ran = 0;
  for (unsigned Seed = 0; Seed < Mutants; ++Seed) {
    llvm::Expected<Module> M = parse(Mutator(Seed).mutant());
    if (!M) {
      llvm::consumeError(M.takeError());
      continue;
    }
    std::string Text = printed(*M);
    ASSERT_EQ(printed(valid(parse(Text))), Text) << "seed " << Seed;
    Ran += engine::run({{&*M}, {}, NoRows}, {&Nobody}, true).Steps != 0;
  }
  EXPECT_GT(Ran, Mutants / 10);
}

} // namespace
