#include "nvcc/ClangCommand.h"
#include "nvcc/Flags.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <gmock/gmock.h>
#include <random>

using namespace cudatidy;
using namespace testing;

namespace {

class NvccCommand : public Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Made;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("nvcc-test", Made));
    Folder = Made.str();
  }
  void TearDown() override {
    std::ignore = llvm::sys::fs::remove_directories(Folder);
  }
  void write(const std::string &Name, llvm::StringRef Text) {
    std::error_code Failure;
    llvm::raw_fd_ostream(Folder + "/" + Name, Failure) << Text;
  }
  llvm::Expected<BuildFlags> tryRead(llvm::StringRef Line,
                                     const char *File = "/p/a.cu") {
    return readCommand({Folder, File, splitWords(Line)});
  }
  BuildFlags read(llvm::StringRef Line, const char *File = "/p/a.cu") {
    llvm::Expected<BuildFlags> Flags = tryRead(Line, File);
    if (Flags)
      return *Flags;
    ADD_FAILURE() << toString(Flags.takeError());
    return {};
  }
  std::string errorOf(llvm::StringRef Line) {
    return toString(tryRead(Line).takeError());
  }

  std::string Folder;
  Toolkit Cuda{"/cuda", {"/cuda/include"}, 13, 0};
};

TEST_F(NvccCommand, ReadsLongShortAndJoinedForms) {
  EXPECT_THAT(
      read("nvcc -DA -D B -D=C --define-macro D=1 --define-macro=E -UF").Macros,
      ElementsAre("-DA", "-DB", "-DC", "-DD=1", "-DE", "-UF"));
}

TEST_F(NvccCommand, SplitsListsAsNvccDoes) {
  EXPECT_THAT(read(R"(nvcc -DA=1,B=2 '-DC=1\\,2' '-DS="a,b"')").Macros,
              ElementsAre("-DA=1", "-DB=2", "-DC=1,2", "-DS=\"a,b\""));
  EXPECT_THAT(read("nvcc -I/a,b").IncludeDirs,
              ElementsAre("/a", Folder + "/b"));
  EXPECT_THAT(read("g++ -DA=1,2").Macros, ElementsAre("-DA=1,2"));
}

TEST_F(NvccCommand, ReadsHostFlags) {
  BuildFlags Flags = read("nvcc -Xcompiler '-DQ,-fopenmp -Wall' -Xcompiler "
                          "-isystem -Xcompiler /lib -Xptxas -DNO");
  EXPECT_THAT(Flags.Macros, ElementsAre("-DQ", "-D_OPENMP=201511"));
  EXPECT_THAT(Flags.SystemDirs, ElementsAre("/lib"));
}

TEST_F(NvccCommand, ReadsWhatCMakeWrites) {
  write("includes.rsp", "\xEF\xBB\xBF-I\"/with space\" -isystem=/sys\r\n");
  BuildFlags Flags = read(
      "ccache /opt/k/bin/nvcc -forward-unknown-to-host-compiler -ccbin=g++-12 "
      "--options-file includes.rsp -std=c++17 -lineinfo -O3 -MD -MT x -MF x.d "
      "'--generate-code=arch=compute_80,code=[compute_80,sm_86]' -arch sm_90a "
      "-x cu -c /p/a.cpp -o a.o",
      "/p/a.cpp");
  EXPECT_EQ(Flags.Lang, Language::Cuda);
  EXPECT_EQ(Flags.ToolkitHint, "/opt/k");
  EXPECT_EQ(Flags.HostCompiler, "g++-12");
  EXPECT_EQ(Flags.Output, Folder + "/a.o");
  EXPECT_THAT(Flags.IncludeDirs, ElementsAre("/with space"));
  EXPECT_THAT(Flags.SystemDirs, ElementsAre("/sys"));
  EXPECT_THAT(Flags.Architectures, ElementsAre(80, 90));
  EXPECT_THAT(Flags.Unknown, IsEmpty());
}

TEST_F(NvccCommand, TheLastUseOfAFeatureDecides) {
  EXPECT_THAT(
      read("nvcc -rdc=true --default-stream per-thread -rdc false").Macros,
      ElementsAre("-DCUDA_API_PER_THREAD_DEFAULT_STREAM"));
}

TEST_F(NvccCommand, SetsTheMacrosThatNvccSets) {
  EXPECT_THAT(read("nvcc -dlto -O2 -noeh").Macros,
              ElementsAre("-D__CUDACC_RDC__", "-D__OPTIMIZE__",
                          "-U__cpp_exceptions", "-U__EXCEPTIONS"));
  EXPECT_THAT(read("g++ -O2 -O0").Macros, IsEmpty());
  EXPECT_THAT(read("nvcc -DA=1<<4,B=8>>1").Macros,
              ElementsAre("-DA=1<<4", "-DB=8>>1"));
  EXPECT_THAT(read("nvcc -gencode code=sm_86,arch=compute_80").Architectures,
              ElementsAre(80));
  EXPECT_THAT(
      translate(read("nvcc -arch=all-major -ftemplate-depth 2000"), Cuda)
          .Arguments,
      IsSupersetOf({"-D__CUDA_TIDY_ARCH_LIST__=750,800,900,1000,1100,1200",
                    "-ftemplate-depth=2000"}));
}

TEST_F(NvccCommand, TakesFlagsFromTheEnvironment) {
  setenv("NVCC_PREPEND_FLAGS", "-DA", 1);
  setenv("NVCC_APPEND_FLAGS", "-DC", 1);
  EXPECT_THAT(read("nvcc -DB").Macros, ElementsAre("-DA", "-DB", "-DC"));
  EXPECT_THAT(read("g++ -DB").Macros, ElementsAre("-DB"));
  unsetenv("NVCC_PREPEND_FLAGS");
  unsetenv("NVCC_APPEND_FLAGS");
}

TEST_F(NvccCommand, RefusesWhatCannotBeRead) {
  write("a.rsp", "@b.rsp");
  write("b.rsp", "-optf ./a.rsp");
  EXPECT_THAT(errorOf("nvcc @a.rsp"), HasSubstr("a.rsp' includes itself"));
  EXPECT_THAT(errorOf("nvcc @gone"),
              HasSubstr("cannot read the response file"));
  EXPECT_THAT(errorOf("nvcc -I"), HasSubstr("'-I' lacks its value"));
  EXPECT_THAT(errorOf("ccache"), HasSubstr("names no compiler"));
}

TEST_F(NvccCommand, PassesOnNothingThatLoadsOrWrites) {
  BuildFlags Flags = read(
      "clang++ -Xclang -load -Xclang x.so -fplugin=x.so --config x.cfg -MF x.d "
      "-Xclang -include-pch -Xclang x.pch -ivfsoverlay x.yaml -B x.dir -o x.o");
  EXPECT_THAT(translate(Flags, Cuda).Arguments,
              Each(Not(ContainsRegex("x\\.(so|cfg|d|pch|yaml|o)"))));
}

TEST_F(NvccCommand, DrawsTheLineBetweenProjectAndLibrary) {
  for (const char *Dir : {"/.git", "/own", "/third_party/x", "/lib/thrust"})
    ASSERT_FALSE(llvm::sys::fs::create_directories(Folder + Dir));
  write("lib/thrust/version.h", "");
  ClangCommand C = translate(read("nvcc -isystem own,third_party/x -Ilib",
                                  (Folder + "/src/a.cu").c_str()),
                             Cuda);
  EXPECT_THAT(C.ProjectDirs, ElementsAre(Folder + "/own"));
  EXPECT_THAT(C.LibraryDirs,
              IsSupersetOf({Folder + "/lib", Folder + "/third_party/x"}));
}

TEST_F(NvccCommand, EveryRowIsFoundByBothNames) {
  for (const FlagInfo &Flag : nvccFlags())
    for (llvm::StringRef Name : {Flag.Name, Flag.ShortName})
      EXPECT_TRUE(Name.empty() ||
                  matchFlag(Name, /*AsNvcc=*/true).Flag == &Flag)
          << Name.str();
}

// Whatever the words, Clang only ever gets flags from a short list.
TEST_F(NvccCommand, SurvivesRandomCommands) {
  write("loop", "-Xcompiler @loop");
  write("flags", "-DX '-I a b' \"");
  std::vector<std::string> Pieces = {
      "=",     ",",      " ",       " ",     " ",         "\"",  "'", "\\",
      "@loop", "@flags", "@",       "-",     "(",         "x",   "9", "/",
      "..",    "\xff",   "-Xclang", "-load", "-fplugin=", "-Wp,"};
  size_t Plain = Pieces.size();
  for (const FlagInfo &Flag : nvccFlags())
    if (Flag.Does != Effect::None)
      Pieces.insert(Pieces.end(),
                    {" " + Flag.Name.str(), " " + Flag.ShortName.str()});
  std::mt19937 Random(1);
  unsigned Accepted = 0;
  for (int Round = 0; Round < 5000; ++Round) {
    std::string Line = Round % 2 ? "nvcc " : "clang++ ";
    for (unsigned Count = Random() % 24; Count > 0; --Count)
      Line += Pieces[Random() % (Random() % 2 ? Plain : Pieces.size())];
    auto Flags = llvm::expectedToOptional(tryRead(Line));
    if (!Flags)
      continue;
    ++Accepted;
    std::vector<std::string> Words = translate(*Flags, Cuda).Arguments;
    for (size_t I = 5; I < Words.size(); ++I) {
      if (Words[I] == "-include") {
        I += 2;
        continue;
      }
      bool IsKnown = false;
      for (llvm::StringRef Start :
           {"-D", "-U", "-I/", "-isystem/", "-idirafter/", "-std=", "-Xclang",
            "-resource-dir=", "--cuda-", "-nocuda", "-Wno-", "-target-sdk",
            "-fgpu-rdc", "-fcuda-allow", "--gcc-install-dir="})
        IsKnown |= llvm::StringRef(Words[I]).starts_with(Start);
      ASSERT_TRUE(IsKnown && Words[I].size() > 2)
          << Words[I] << " from " << Line;
    }
  }
  EXPECT_GT(Accepted, 2500U);
}

} // namespace
