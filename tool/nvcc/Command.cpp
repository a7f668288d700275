#include "nvcc/Command.h"
#include "files/Paths.h"
#include "nvcc/FileKind.h"
#include "nvcc/Flags.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

namespace cudatidy {

using llvm::Error;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::vector<std::string> splitWords(StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// A comma that is escaped, quoted or in brackets does not split. nvcc does
/// split in brackets, but that breaks a build, and Clang's flags need them.
static std::vector<std::string> splitList(StringRef Text) {
  std::vector<std::string> Items(1);
  int Depth = 0;
  bool Quoted = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (Text.substr(I).starts_with("\\,")) {
      Items.back() += Text[++I];
    } else if (C == ',' && !Quoted && Depth <= 0) {
      Items.emplace_back();
    } else {
      Quoted ^= C == '"';
      // A shift or a comparison opens nothing.
      bool OpensTemplate = C == '<' && Text.substr(I).contains('>') &&
                           !Text.substr(I - (I > 0), 3).contains("<<");
      Depth +=
          (C == '(' || OpensTemplate) - (Depth > 0 && (C == ')' || C == '>'));
      Items.back() += C;
    }
  }
  return Items;
}

/// Drops what comes before the compiler: launchers, their options, variables.
static llvm::ArrayRef<std::string>
fromCompiler(llvm::ArrayRef<std::string> Words) {
  static constexpr llvm::StringLiteral Launchers[] = {
      "buildcache", "ccache", "cmake", "distcc",  "env",
      "icecc",      "nice",   "time",  "sccache", "kokkos_launch_compiler"};
  return Words.drop_while([](StringRef Word) {
    return llvm::is_contained(Launchers, path::stem(Word)) ||
           Word.starts_with("-") || Word.split('/').first.contains('=');
  });
}

namespace {

class CommandReader {
public:
  explicit CommandReader(const Command &C)
      : Source(C), Directory(C.Directory) {}
  llvm::Expected<BuildFlags> read();

private:
  Error readWords(llvm::ArrayRef<std::string> Words, bool AsNvcc);
  Error readFile(StringRef Name, bool AsNvcc);
  Error apply(const FlagInfo &Flag, StringRef Value);
  void addArchitectures(StringRef Value);
  Language language() const;
  std::string resolve(StringRef Path) const {
    return absolutePath(Path, Directory);
  }

  static constexpr unsigned MaxNestedReads = 1000;

  const Command &Source;
  std::string Directory;
  BuildFlags Flags;
  std::string LanguageName;
  std::vector<std::string> OpenFiles;
  unsigned NestedReads = 0;
};

} // namespace

llvm::Expected<BuildFlags> CommandReader::read() {
  llvm::ArrayRef<std::string> Words = fromCompiler(Source.Arguments);
  if (Words.empty())
    return llvm::createStringError("its compile command names no compiler");
  StringRef Compiler = Words.front();
  Flags.File = Source.File;
  Flags.IsNvcc = path::filename(Compiler).contains("nvcc");
  std::string Program =
      Compiler.contains('/') ? resolve(Compiler) : Compiler.str();
  if (!Flags.IsNvcc)
    Flags.HostCompiler = Program;
  else if (Compiler.contains('/'))
    Flags.ToolkitHint = installPrefixOf(Program);
  // Kokkos's wrapper compiles every C++ file as CUDA.
  if (path::filename(Compiler) == "nvcc_wrapper")
    LanguageName = "cu";

  auto AddedByNvcc = [&](StringRef Variable) {
    return splitWords(
        Flags.IsNvcc ? llvm::sys::Process::GetEnv(Variable).value_or("") : "");
  };
  std::vector<std::string> All = AddedByNvcc("NVCC_PREPEND_FLAGS");
  llvm::append_range(All, Words.drop_front());
  llvm::append_range(All, AddedByNvcc("NVCC_APPEND_FLAGS"));
  if (Error E = readWords(All, Flags.IsNvcc))
    return E;
  Directory = absolutePath(".");
  if (Error E = readWords(Source.ExtraFlags, /*AsNvcc=*/true))
    return E;
  Flags.Lang = language();
  llvm::sort(Flags.Architectures);
  Flags.Architectures.erase(llvm::unique(Flags.Architectures),
                            Flags.Architectures.end());
  return std::move(Flags);
}

Language CommandReader::language() const {
  if (LanguageName == "cu" || LanguageName == "cuda")
    return Language::Cuda;
  if (LanguageName == "c++")
    return Language::Cxx;
  if (LanguageName == "c")
    return Language::C;
  switch (kindOf(Source.File)) {
  case FileKind::Cxx:
    return Language::Cxx;
  case FileKind::C:
    return !Flags.IsNvcc && path::filename(Flags.HostCompiler).contains("++")
               ? Language::Cxx
               : Language::C;
  default:
    return Language::Cuda;
  }
}

Error CommandReader::readWords(llvm::ArrayRef<std::string> Words, bool AsNvcc) {
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    if (Word.consume_front("@")) {
      if (Error E = readFile(Word, AsNvcc))
        return E;
      continue;
    }
    if (!Word.starts_with("-"))
      continue;
    auto [Flag, Value] = matchFlag(Word, AsNvcc);
    if (!Flag) {
      Flags.Unknown.push_back(Word.str());
      continue;
    }
    if (Flag->Form != Takes::Nothing && !Value) {
      // As in "-Xclang -include -Xclang FILE".
      if (I + 1 < Words.size() && Words[I + 1] == "-Xclang")
        ++I;
      if (++I == Words.size())
        return llvm::createStringError("the flag '" + Word +
                                       "' lacks its value");
      Value = Words[I];
    }
    std::vector<std::string> Values = {Value.value_or("").str()};
    if (Flag->Form == Takes::List || Flag->Does == Effect::HostFlags)
      Values = splitList(Values.front());
    if (Flag->Does == Effect::HostFlags) {
      // "-Xcompiler -isystem -Xcompiler DIR" is one list.
      while (I + 2 < Words.size() && Words[I + 1] == Word)
        llvm::append_range(Values, splitList(Words[I += 2]));
      Values = {llvm::join(Values, " ")};
    }
    for (const std::string &Item : Values)
      if (Error E = apply(*Flag, Item))
        return E;
  }
  return Error::success();
}

Error CommandReader::readFile(StringRef Name, bool AsNvcc) {
  std::string Path = realPath(resolve(Name));
  if (llvm::is_contained(OpenFiles, Path))
    return llvm::createStringError("the response file '" + Path +
                                   "' includes itself");
  if (++NestedReads > MaxNestedReads)
    return llvm::createStringError("its command reads more than " +
                                   llvm::Twine(MaxNestedReads) +
                                   " response files");
  // CMake writes a module map only when it builds, and it holds no macros.
  if (Name.ends_with(".modmap"))
    return Error::success();
  auto Buffer = fs::exists(Path) && !fs::is_regular_file(Path)
                    ? std::make_error_code(std::errc::invalid_argument)
                    : llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createStringError("cannot read the response file '" + Path +
                                   "': " + Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  OpenFiles.push_back(Path);
  Error Result = readWords(splitWords(Text), AsNvcc);
  OpenFiles.pop_back();
  return Result;
}

void CommandReader::addArchitectures(StringRef Value) {
  if (Value == "all" || Value == "all-major")
    Flags.Targets =
        Value == "all" ? ArchitectureSet::All : ArchitectureSet::AllMajor;
  // In "code=sm_86,arch=compute_80" it is the second that sets the macros.
  if (Value.contains("arch="))
    Value = Value.split("arch=").second;
  StringRef Digits = Value.drop_until(llvm::isDigit).take_while(llvm::isDigit);
  unsigned Capability = 0;
  if (Digits.size() <= 3 && llvm::to_integer(Digits, Capability, 10))
    Flags.Architectures.push_back(Capability);
}

Error CommandReader::apply(const FlagInfo &Flag, StringRef Value) {
  bool NeedsValue = Flag.Form == Takes::Value || Flag.Form == Takes::List;
  if (NeedsValue && Value.empty())
    return Error::success();
  // nvcc hands paths to a shell, which takes their quotes off.
  StringRef Path = Value.trim('"');
  switch (Flag.Does) {
  case Effect::None:
    break;
  case Effect::Define:
    Flags.Macros.push_back(("-D" + Value).str());
    break;
  case Effect::Undefine:
    Flags.Macros.push_back(("-U" + Value).str());
    break;
  case Effect::QuoteDir:
    Flags.QuoteDirs.push_back(resolve(Path));
    break;
  case Effect::IncludeDir:
    Flags.IncludeDirs.push_back(resolve(Path));
    break;
  case Effect::SystemDir:
    Flags.SystemDirs.push_back(resolve(Path));
    break;
  case Effect::AfterDir:
    Flags.AfterDirs.push_back(resolve(Path));
    break;
  case Effect::PreInclude:
    Flags.PreIncludes.push_back(fs::exists(resolve(Path)) ? resolve(Path)
                                                          : Path.str());
    break;
  case Effect::Standard:
    Flags.Standard = Value;
    break;
  case Effect::Language:
    LanguageName = Value;
    break;
  case Effect::Output:
    Flags.Output = resolve(Path);
    break;
  case Effect::Preprocess:
    Flags.OnlyPreprocesses = true;
    break;
  case Effect::Architecture:
    addArchitectures(Value);
    break;
  case Effect::Optimize:
    // Clang's own -O would bring in the C library's inline versions of calls.
    llvm::erase(Flags.Macros, "-D__OPTIMIZE__");
    if (Value != "0")
      Flags.Macros.emplace_back("-D__OPTIMIZE__");
    break;
  case Effect::NoExceptions:
    // Clang's own flag would refuse `throw` in templates that GCC lets pass.
    Flags.Macros.insert(Flags.Macros.end(),
                        {"-U__cpp_exceptions", "-U__EXCEPTIONS"});
    break;
  case Effect::TemplateDepth:
    // Clang counts more kinds of nesting, so a limit is only ever raised.
    if (unsigned Depth = 0; llvm::to_integer(Value, Depth) && Depth > 1024)
      Flags.Forwarded.push_back("-ftemplate-depth=" + std::to_string(Depth));
    break;
  case Effect::HostCompiler:
    Flags.HostCompiler = Path.contains('/') ? resolve(Path) : Path.str();
    break;
  case Effect::HostFlags:
    return readWords(splitWords(Value), /*AsNvcc=*/false);
  case Effect::OptionsFile:
    return readFile(Path, /*AsNvcc=*/true);
  case Effect::ToolkitPath:
    Flags.ToolkitHint = resolve(Path);
    break;
  case Effect::Feature: {
    // The last use of the flag decides.
    std::string Definition = ("-D" + Flag.Macro).str();
    llvm::erase(Flags.Macros, Definition);
    if (!llvm::is_contained({"false", "legacy", "null", "-simd"}, Value))
      Flags.Macros.push_back(Definition);
    break;
  }
  case Effect::Forward:
    Flags.Forwarded.push_back((Flag.Name + Value).str());
    break;
  case Effect::ForwardPath:
    Flags.Forwarded.push_back((Flag.Name + "=" + resolve(Path)).str());
    break;
  }
  return Error::success();
}

llvm::Expected<BuildFlags> readCommand(const Command &C) {
  return CommandReader(C).read();
}

} // namespace cudatidy
