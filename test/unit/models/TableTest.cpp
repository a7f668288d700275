#include "models/Table.h"
#include "nvcc/Toolkit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include <gmock/gmock.h>

using namespace cudatidy;
using namespace cudatidy::models;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

std::string errorOf(llvm::StringRef Rows) {
  return llvm::toString(Table::parse("", Rows).takeError());
}

TEST(Names, BracesMultiply) {
  EXPECT_THAT(expandNames("a{b,c}d{,e} f"),
              ElementsAre("abd", "abde", "acd", "acde", "f"));
}

TEST(Names, SuffixesThatMacrosAddAreSeenThrough) {
  const Table &Known = Table::builtIn();
  ASSERT_NE(Known.find("cuMemcpyHtoD"), nullptr);
  EXPECT_EQ(Known.find("cuMemcpyHtoD_v2_ptds"), Known.find("cuMemcpyHtoD"));
  EXPECT_EQ(Known.find("cudaMemcpyAsync_ptsz")->Name, "cudaMemcpyAsync");
  EXPECT_EQ(Known.find("cudaMemcpy_mine"), nullptr);
}

TEST(UserRows, GiveEachParameterItsRole) {
  llvm::Expected<Table> Rows =
      Table::parse("", " pool::get : allocates-pinned( out, _, bytes ) ;\r\n"
                       "finish: waits-for-stream(stream)\n\n"
                       "log: does-not-wait;");
  ASSERT_TRUE(bool(Rows)) << llvm::toString(Rows.takeError());
  const Function *Get = Rows->find("pool::get");
  ASSERT_NE(Get, nullptr);
  EXPECT_EQ(Get->Does, Action::Allocate);
  EXPECT_EQ(Get->Memory, Space::Pinned);
  EXPECT_THAT(Get->Roles, ElementsAre(Role::Out, Role::Ignored, Role::Bytes));
  EXPECT_EQ(Rows->find("finish")->Does, Action::WaitForStream);
  EXPECT_EQ(Rows->find("log")->Does, Action::Neutral);
  EXPECT_EQ(Rows->find("get"), nullptr);
}

TEST(UserRows, MayBeYamlLikeTheBuiltInOnes) {
  llvm::Expected<Table> Rows = Table::parse(R"(
- names: acme{Get,Put}
  does: copy
  parameters: dst src count stream
  unit: 4
  traits: [async, to-device])",
                                            "");
  ASSERT_TRUE(bool(Rows)) << llvm::toString(Rows.takeError());
  const Function *Put = Rows->find("acmePut");
  ASSERT_NE(Put, nullptr);
  EXPECT_EQ(Put->Does, Action::Copy);
  EXPECT_EQ(Put->Unit, 4U);
  EXPECT_EQ(Put->Traits, Async | ToDevice);
  EXPECT_THAT(Put->Roles, ElementsAre(Role::Destination, Role::Source,
                                      Role::Count, Role::Stream));
}

TEST(UserRows, MistakesInYamlShowTheirLine) {
  auto ErrorOf = [](llvm::StringRef Yaml) {
    return llvm::toString(Table::parse(Yaml, "").takeError());
  };
  EXPECT_THAT(ErrorOf("- names: f\n  does: alocate"),
              HasSubstr("line 2, 'does: alocate'"));
  EXPECT_THAT(ErrorOf("- {names: f, does: copy, parameters: size}"),
              HasSubstr("'size'"));
  EXPECT_THAT(ErrorOf("- {names: f, does: copy, memroy: heap}"),
              HasSubstr("'memroy'"));
  EXPECT_THAT(ErrorOf("- names: f"), HasSubstr("'does'"));
}

TEST(UserRows, MayBeLeftOut) {
  EXPECT_TRUE(llvm::cantFail(Table::parse("", " \n; ")).empty());
}

TEST(UserRows, ErrorsNameTheMistake) {
  EXPECT_THAT(errorOf("f: allocates(out)"), HasSubstr("allocates-device"));
  EXPECT_THAT(errorOf("f waits-for-device"), HasSubstr("NAME: EFFECT"));
  EXPECT_THAT(errorOf(": waits-for-device"), HasSubstr("NAME: EFFECT"));
  EXPECT_THAT(errorOf("f: copies(dst, size)"), HasSubstr("'size'"));
  EXPECT_THAT(errorOf("f: frees(_)"), HasSubstr("needs a 'ptr'"));
  EXPECT_THAT(errorOf("f: frees(ptr); f: frees(ptr)"), HasSubstr("two rows"));
}

TEST(BuiltIn, HasARowForEveryFunctionOfTheRuntime) {
  llvm::Expected<Toolkit> Cuda = findToolkit("");
  ASSERT_TRUE(bool(Cuda)) << llvm::toString(Cuda.takeError());
  auto Header =
      llvm::MemoryBuffer::getFile(Cuda->IncludeDirs[0] + "/cuda_runtime_api.h");
  ASSERT_TRUE(Header) << Header.getError().message();

  llvm::Regex Declaration("CUDARTAPI +(cuda[A-Za-z0-9_]+) *\\(");
  std::vector<std::string> Declared, WithoutRow;
  for (llvm::StringRef Line : llvm::split((*Header)->getBuffer(), '\n'))
    if (llvm::SmallVector<llvm::StringRef> Parts;
        Line.contains("CUDARTAPI") && Declaration.match(Line, &Parts)) {
      Declared.push_back(Parts[1].str());
      if (!Table::builtIn().find(Parts[1]))
        WithoutRow.push_back(Parts[1].str());
    }
  EXPECT_GT(Declared.size(), 200U);
  EXPECT_EQ(llvm::join(WithoutRow, " "), "");
}

} // namespace
