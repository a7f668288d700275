// Whole programs, written in the IR's text.
#include "interpreter/Engine.h"
#include "ir/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>
#include <set>

using namespace cudatidy;
using namespace cudatidy::engine;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

/// Notes events by the operand's text, which the programs use as a label.
class Engine : public testing::Test, public Listener {
protected:
  void onAccess(const Access &A, ProgramPoint &) override {
    if (A.During ? models::isPageable(A.Target.Kind)
                 : A.Target.Kind == Space::Device)
      WrongSide.insert(A.Target.Text.str());
    if (A.Target.FreedAt)
      Freed.insert(A.Target.Text.str());
  }
  void onRace(const Race &R, ProgramPoint &) override {
    Races.insert(R.ByHost ? R.ByHost->Target.Text.str() : R.Later->Name.str());
  }

  void add(const std::string &Text, llvm::StringRef Source = "/p/a.cu",
           llvm::StringRef Output = "") {
    llvm::Expected<ir::Module> M = ir::parse(Text);
    ASSERT_TRUE(bool(M)) << llvm::toString(M.takeError());
    M->Source = Source;
    M->Output = Output;
    Modules.push_back(&Owned.emplace_back(std::move(*M)));
  }
  Effort analyse() { return run({Modules, {}, NoRows}, {this}); }
  Effort analyse(const std::string &Text) {
    Modules.clear();
    add(Text);
    return analyse();
  }

  std::set<std::string> WrongSide, Freed, Races;

private:
  models::Table NoRows;
  std::deque<ir::Module> Owned;
  std::vector<const ir::Module *> Modules;
};

std::string define(llvm::StringRef Name, llvm::StringRef Body) {
  return llvm::formatv("define \"{0}\" \"{0}\" host external\n{1}\n", Name,
                       Body);
}

/// A function that returns 64 bytes from an allocator like cudaMalloc.
std::string allocator(llvm::StringRef Name, llvm::StringRef Call) {
  return define(Name, llvm::formatv(R"(
    %1 = local 8
    %2 = const bytes 64
    call library "{0}" %1 %2
    %3 = load 8 %1
    return %3)",
                                    Call)
                          .str());
}

const std::string Prelude = allocator("device", "cudaMalloc") +
                            allocator("pinned", "cudaMallocHost") +
                            define("download", R"(
    parameter "to" 8
    %2 = call "device"
    %3 = const bytes 64
    %4 = const 2
    %5 = const 0
    call library "cudaMemcpyAsync" %1 %2 %3 %4 %5)");

TEST_F(Engine, FollowsAPointerThroughFieldsCopiesAndCalls) {
  analyse(Prelude + define("second", R"(
    parameter "pair" 8
    %2 = field 8 %1
    %3 = load 8 %2
    load data 4 %3 "second"
    %4 = load 8 %1
    load data 4 %4 "first")") +
          define("main", R"(
    %1 = local 16
    %2 = call "pinned"
    store 8 %1 %2
    %3 = field 8 %1
    %4 = call "device"
    store 8 %3 %4
    %5 = local 16
    copy 16 %5 %1
    call "second" %5)"));
  EXPECT_THAT(WrongSide, ElementsAre("second"));
}

TEST_F(Engine, RunsAKernelOnTheDevicesSide) {
  analyse(Prelude + R"(
    define "k" "k" kernel external
    parameter "h" 8
    parameter "d" 8
    store data 4 %1 "host" %0
    store data 4 %2 "device" %0
    )" + define("main", R"(
    %1 = function "k"
    %2 = local 64
    %3 = call "device"
    %4 = const 0
    launch %1 %0 %0 %4 %4 %2 %3)"));
  EXPECT_THAT(WrongSide, ElementsAre("host"));
}

TEST_F(Engine, TheSameTestSelectsTheSameSpace) {
  analyse(Prelude + define("f", R"(
    parameter "useGpu" 1
    %2 = call "device"
    %3 = call "pinned"
    %4 = select %1 %2 %3
    unless 0 %1
    load data 4 %4 "then"
    return
    label 0
    load data 4 %4 "else")"));
  EXPECT_THAT(WrongSide, ElementsAre("then"));
}

TEST_F(Engine, APathThatStopsDoesNotDiluteTheOthers) {
  analyse(Prelude + define("f", R"(
    parameter "failed" 1
    %2 = call "pinned"
    call "download" %2
    unless 0 %1
    call library "cudaDeviceSynchronize"
    stop
    label 0
    load data 4 %2 "early")"));
  EXPECT_THAT(Races, ElementsAre("early"));
}

TEST_F(Engine, UnseenCodeMayWaitAndMayChangeWhatItIsGiven) {
  analyse(Prelude + define("main", R"(
    %1 = call "device"
    %2 = local 8
    store 8 %2 %1
    %3 = local 8
    store 8 %3 %1
    %4 = call "pinned"
    call "download" %4
    call "unseen" %2
    load data 4 %4 "downloaded"
    %5 = load 8 %2
    load data 4 %5 "given"
    %6 = load 8 %3
    load data 4 %6 "kept")"));
  EXPECT_THAT(Races, IsEmpty());
  EXPECT_THAT(WrongSide, ElementsAre("kept"));
}

TEST_F(Engine, SeesFromOneIterationToTheNextAndPastALongLoop) {
  Effort Spent = analyse(Prelude + define("main", R"(
    %1 = call "pinned"
    %2 = local 4
    zero 4 %2
    loop 0
    %3 = load 4 %2
    %4 = const 1000000
    %5 = lt %3 %4
    while 0 %5
    load data 4 %1 "next"
    call "download" %1
    %6 = const 1
    %7 = add %3 %6
    store 4 %2 %7
    repeat
    label 0
    call library "cudaFreeHost" %1
    load data 4 %1 "after")"));
  EXPECT_THAT(Races, ElementsAre("next"));
  EXPECT_THAT(Freed, ElementsAre("after"));
  EXPECT_LT(Spent.Steps, 1000U);
}

/// Reads what `get`, from another module, returns.
std::string mainThatReads(llvm::StringRef Label) {
  return define("main", "call library \"cudaFree\" %0\n%1 = call \"get\"\n"
                        "load data 4 %1 \"" +
                            Label.str() + '"');
}

using Linking = Engine;

TEST_F(Linking, FindsADefinitionInAnotherModule) {
  add(mainThatReads("main"), "/p/app/main.cu");
  add(allocator("get", "cudaMalloc"), "/p/lib/get.cu");
  analyse();
  EXPECT_THAT(WrongSide, ElementsAre("main"));
}

TEST_F(Linking, EachMainTakesTheDefinitionBesideIt) {
  add(mainThatReads("one"), "/p/one/main.cu");
  add(mainThatReads("two"), "/p/two/main.cu");
  add(allocator("get", "cudaMallocHost"), "/p/one/get.cu");
  add(allocator("get", "cudaMalloc"), "/p/two/get.cu");
  analyse();
  EXPECT_THAT(WrongSide, ElementsAre("two"));
}

TEST_F(Linking, TakesNothingFromAnotherProgram) {
  add(mainThatReads("one"), "/p/one.cu");
  add(allocator("get", "cudaMalloc") + mainThatReads("two"), "/p/two.cu");
  analyse();
  EXPECT_THAT(WrongSide, ElementsAre("two"));
}

TEST_F(Linking, ANameDefinedTwiceIsNotKnown) {
  add(mainThatReads("main"), "/p/main.cu");
  add(allocator("get", "cudaMalloc"), "/p/device.cu");
  add(allocator("get", "cudaMallocHost"), "/p/pinned.cu");
  analyse();
  EXPECT_THAT(WrongSide, IsEmpty());
}

TEST_F(Linking, AFileBuiltTwiceGoesWithItsTarget) {
  add(mainThatReads("gpu"), "/p/main.cu", "/b/gpu.dir/main.o");
  add(mainThatReads("cpu"), "/p/main.cu", "/b/cpu.dir/main.o");
  add(allocator("get", "cudaMallocHost"), "/p/get.cu", "/b/cpu.dir/get.o");
  add(allocator("get", "cudaMalloc"), "/p/get.cu", "/b/gpu.dir/get.o");
  analyse();
  EXPECT_THAT(WrongSide, ElementsAre("gpu"));
}

/// Followed in full, main would make Width^Depth calls before its bug.
std::string callTree(unsigned Depth, unsigned Width) {
  std::string Text = Prelude + define("f0", "call library \"cudaFree\" %0");
  for (unsigned Level = 1; Level <= Depth; ++Level) {
    std::string Calls;
    for (unsigned I = 0; I < Width; ++I)
      Calls += "call \"f" + std::to_string(Level - 1) + "\"\n";
    Text += define("f" + std::to_string(Level), Calls);
  }
  return Text + define("main", "%1 = call \"device\"\ncall \"f" +
                                   std::to_string(Depth) +
                                   "\"\nload data 4 %1 \"bug\"");
}

using Budgets = Engine;

TEST_F(Budgets, AnExponentialCallTreeCostsInProportionToItsCode) {
  Effort Small = analyse(callTree(30, 2));
  WrongSide.clear();
  Effort Large = analyse(callTree(120, 2));
  EXPECT_THAT(WrongSide, ElementsAre("bug"));
  EXPECT_THAT(Large.GivenUp, testing::Not(IsEmpty()));
  EXPECT_LE(Large.Steps, 5 * Small.Steps);
}

TEST_F(Budgets, ADeepChainDoesNotHideTheCallersBug) {
  EXPECT_LT(analyse(callTree(5000, 1)).Steps, 100U * 5000);
  EXPECT_THAT(WrongSide, ElementsAre("bug"));
}

TEST_F(Budgets, RecursionEnds) {
  Effort Spent = analyse(Prelude + define("walk", R"(
    parameter "n" 4
    unless 0 %1
    call library "cudaFree" %0
    call "walk" %0
    call "walk" %0
    label 0)") + define("main", R"(
    %1 = call "device"
    call "walk" %0
    load data 4 %1 "bug")"));
  EXPECT_THAT(WrongSide, ElementsAre("bug"));
  EXPECT_LT(Spent.Steps, 1000U);
}

TEST_F(Budgets, BranchesCostByTheirNumberAndNotByTheirPaths) {
  constexpr unsigned Branches = 500;
  std::string Body = "%1 = call \"device\"\n%2 = local 4\n";
  for (unsigned I = 0; I < Branches; ++I)
    Body += llvm::formatv("%{0} = unknown\nunless {1} %{0}\n"
                          "store 4 %2 %{0}\nlabel {1}\n",
                          I + 3, I);
  Effort Spent = analyse(Prelude + define("main", Body + "load 4 %1 \"bug\""));
  EXPECT_THAT(WrongSide, ElementsAre("bug"));
  EXPECT_LT(Spent.Steps, 100U * Branches);
}

} // namespace
