#include "init/Init.h"
#include "analysis/Catalog.h"
#include "config/Configuration.h"
#include "files/Paths.h"
#include "files/Text.h"
#include "init/Commands.h"
#include "init/TidyConfig.h"
#include "nvcc/FileKind.h"
#include "nvcc/Installation.h"
#include "project/Database.h"
#include "project/SourceFiles.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace cudatidy::init {
namespace {

constexpr StringLiteral ClangdMark = "# From cuda-tidy --init";
constexpr StringLiteral ClangdSettings =
    R"(: nvcc's commands, as Clang accepts them.
If:
  PathMatch: .*\.cuh?
CompileFlags:
  CompilationDatabase: .cuda-tidy
)";

/// Nothing when there is no such file.
Expected<std::optional<std::string>> readIfThere(const std::string &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (Buffer)
    return (*Buffer)->getBuffer().str();
  if (Buffer.getError() == std::errc::no_such_file_or_directory)
    return std::nullopt;
  return createFileError(Path, Buffer.getError());
}

std::string withClangdSettings(StringRef Text) {
  std::string Result = Text.str();
  if (Text.contains(ClangdMark))
    return Result;
  if (!Text.empty())
    Result += Text.ends_with("\n") ? "---\n" : "\n---\n";
  return Result + ClangdMark.str() + ClangdSettings.str();
}

class Preparer {
public:
  Preparer(std::string Folder, raw_ostream &OS)
      : Folder(std::move(Folder)), OS(OS) {}

  /// Nothing is written until everything has been worked out.
  Error run(const Request &R) {
    chooseSettings(R);
    std::set<std::string> On =
        Configuration("", "").of(Folder + "/any.cu").Analysis.Checks;
    if (Error Fault = plan(".clang-tidy", [&](const auto &Old) {
          return withChecksOn(Old.value_or("InheritParentConfig: true\n"),
                              allChecks(), On);
        }))
      return Fault;
    if (Error Fault = plan(".clangd", [](const auto &Old) {
          return withClangdSettings(Old.value_or(""));
        }))
      return Fault;
    if (Error Fault = planGeneratedFiles())
      return Fault;
    if (Error Fault = writeAll())
      return Fault;
    sayWhatComesNext();
    return Error::success();
  }

private:
  struct Change {
    std::string Name;
    std::optional<std::string> Old;
    std::string New;
  };

  Error
  plan(const Twine &Name,
       function_ref<Expected<std::string>(const std::optional<std::string> &)>
           Update) {
    std::string Path = (Folder + "/" + Name).str();
    auto Old = readIfThere(Path);
    if (!Old)
      return Old.takeError();
    Expected<std::string> New = Update(*Old);
    if (!New)
      return createFileError(Path, New.takeError());
    Changes.push_back({Name.str(), *Old, *New});
    return Error::success();
  }

  /// What an earlier run was told stands, unless this one says otherwise.
  void chooseSettings(const Request &R) {
    Chosen = readSettings(Folder).value_or(Settings());
    if (!R.BuildFolder.empty())
      Chosen.Database = realPath(R.BuildFolder);
    else if (!sys::fs::exists(Chosen.Database))
      Chosen.Database = databaseNamedInClangd();
    if (!R.CudaPath.empty())
      Chosen.CudaPath = realPath(R.CudaPath);
    if (!R.Flags.empty())
      Chosen.Flags = withAbsolutePaths(R.Flags);
  }

  std::string databaseNamedInClangd() const {
    auto Text = MemoryBuffer::getFile(Folder + "/.clangd");
    SmallVector<StringRef> Match;
    if (!Text || !Regex("^[^#]*CompilationDatabase: *([^#}]*)", Regex::Newline)
                      .match((*Text)->getBuffer(), &Match))
      return "";
    SmallString<256> Path(Match[1].trim(" \r'\""));
    if (Path == GeneratedFolder)
      return "";
    sys::path::make_absolute(Folder, Path);
    return sys::fs::exists(Path + "/compile_commands.json") ? realPath(Path)
                                                            : "";
  }

  Expected<std::vector<Command>> translateCommands() {
    Database = Chosen.Database.empty() ? findDatabase(Folder).value_or("")
                                       : Chosen.Database;
    std::vector<Command> Built, Result;
    if (!Database.empty())
      if (Error Fault = loadDatabase(Database).moveInto(Built))
        return Fault;
    std::set<std::string> Files;
    if (Built.empty()) {
      for (const std::string &File : listSourceFiles(Folder, {}).Files)
        if (kindOf(File) == FileKind::Cuda)
          Files.insert(File);
    }
    Project P(Built, Chosen.CudaPath);
    P.addTree(Folder);
    std::vector<std::string> Sources = P.files();
    for (const Command &C : Built) {
      if (!binary_search(Sources, C.File))
        continue;
      if (needsTranslation(C))
        Files.insert(C.File);
      else
        Result.push_back(C);
    }
    if (Files.empty())
      if (Error Fault = findToolkit(Chosen.CudaPath).takeError())
        return Fault;
    for (const std::string &File : Files)
      if (Error Fault =
              commandForClang(P, File, Chosen).moveInto(Result.emplace_back()))
        return createFileError(File, std::move(Fault));
    Translated = Files.size();
    return Result;
  }

  Error planGeneratedFiles() {
    auto Commands = translateCommands();
    if (!Commands)
      return Commands.takeError();
    const std::pair<StringRef, std::string> Files[] = {
        {"compile_commands.json", printDatabase(*Commands)},
        {SettingsFile, print(Chosen)},
        {".gitignore", "*\n"}};
    for (const auto &File : Files)
      if (Error Fault = plan(GeneratedFolder + "/" + File.first,
                             [&](const auto &) { return File.second; }))
        return Fault;
    return Error::success();
  }

  Error writeAll() {
    std::string Generated = (Folder + "/" + GeneratedFolder).str();
    if (std::error_code Fault = sys::fs::create_directory(Generated))
      return createFileError(Generated, Fault);
    for (const Change &C : Changes) {
      if (C.Old == C.New) {
        OS << "unchanged " << C.Name << "\n";
        continue;
      }
      if (Error Fault = writeFile(Folder + "/" + C.Name, C.New))
        return Fault;
      OS << (C.Old ? "updated   " : "wrote     ") << C.Name << "\n";
    }
    return Error::success();
  }

  void sayWhatComesNext() const {
    OS << "\n" << Translated << (Translated == 1 ? " command" : " commands");
    if (Database.empty())
      OS << " inferred from the tree: no compile_commands.json was found.\n"
            "If the build has one, run this again with -p BUILD.\n";
    else
      OS << " of nvcc translated from " << Database << ".\n";
    OS << "\nIn the editor, as clangd's path:\n  " << ownPrefix()
       << "/bin/cuda-tidy-clangd\n";
    // The clang-tidy on PATH is often older than the one that the plugin needs.
    std::string Tools = absolutePath("../../../bin", clangResourceDir());
    if (!sys::fs::exists(Tools + "/clang-tidy"))
      return;
    OS << "With stock Clang tools:\n ";
    for (const std::string &Word : std::vector<std::string>{
             Tools + "/run-clang-tidy", "-clang-tidy-binary",
             Tools + "/clang-tidy", "-p", std::string(GeneratedFolder), "-load",
             ownPrefix() + "/lib/cuda-tidy-plugin.so"})
      sys::printArg(OS << ' ', Word, false);
    OS << "\n";
  }

  std::string Folder, Database;
  raw_ostream &OS;
  Settings Chosen;
  std::vector<Change> Changes;
  size_t Translated = 0;
};

} // namespace

Error prepareProject(const Request &R, raw_ostream &OS) {
  std::string Folder = realPath(R.Folder.empty() ? "." : R.Folder);
  if (!sys::fs::is_directory(Folder))
    return createStringError("'" + Folder + "' is not a folder");
  return Preparer(Folder, OS).run(R);
}

} // namespace cudatidy::init
