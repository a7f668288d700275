#include "cli/Selection.h"
#include "files/Paths.h"
#include "init/Settings.h"
#include "nvcc/FileKind.h"
#include "project/Database.h"
#include "project/Torch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;

/// Why File is no source text, or empty.
static std::string whyUnreadable(StringRef File) {
  if (fs::exists(File) && !fs::is_regular_file(File))
    return "it is not a regular file";
  auto Buffer = llvm::MemoryBuffer::getFile(File);
  if (!Buffer)
    return Buffer.getError().message();
  StringRef Start = (*Buffer)->getBuffer().take_front(4096);
  if (Start.starts_with("\xFF\xFE") || Start.starts_with("\xFE\xFF"))
    return "it is saved as UTF-16; save it as UTF-8";
  return Start.contains('\0') ? "it is a binary file" : "";
}

llvm::Expected<std::vector<Compilation>>
Selection::compilationsOf(StringRef File) {
  std::vector<std::string> All = Config->of(File).ExtraFlags;
  llvm::append_range(All, Flags);
  auto Models = findModels(Config->of(File).Analysis, File);
  if (!Models)
    return Models.takeError();
  auto Found = Files.compilationsOf(File, All);
  if (Found)
    for (Compilation &Each : *Found)
      Each.Clang.Models = *Models;
  return Found;
}

void Selection::add(const std::string &File, Role Is, bool IsNamed) {
  if (!Added.insert(File).second)
    return;
  auto Fail = [&](const std::string &Cause) {
    Failures.push_back({{File}, Cause});
  };
  if (std::string Cause = whyUnreadable(File); !Cause.empty())
    return Fail(Cause);
  // A file with an unknown suffix was named by the user, and is read as CUDA.
  bool IsCuda = kindOf(File) == FileKind::Cuda ||
                kindOf(File) == FileKind::CudaHeader ||
                kindOf(File) == FileKind::Other ||
                Files.includes().outlineOf(File).MentionsCuda;
  if (isHeader(File) && !IsCuda) {
    PlainHeaders += IsNamed;
    return;
  }
  auto Ways = compilationsOf(File);
  if (!Ways)
    return Fail(toString(Ways.takeError()));
  for (Compilation &How : *Ways) {
    for (const std::string &Flag : How.UnknownFlags)
      S->note((llvm::Twine(File) + ": dropped the unknown flag '" + Flag + "'")
                  .str());
    S->note(llvm::join(How.Clang.Arguments, " ") + " " + File);
    Reach Seen = Files.includes().reach(How.Clang);
    std::string Includer = How.Includer;
    bool IsListed = IsNamed || How.IsInDatabase;
    // An extension for the CPU can be given CUDA tensors.
    bool IsExtension = Files.includes().outlineOf(File).DefinesModule &&
                       llvm::any_of(Seen.Libraries, isTorchHeader);
    bool Matters = IsCuda || Seen.MayUseCuda || How.Clang.IsCuda || IsExtension;
    if (Matters && Is == Role::Subject)
      Reached.insert_range(Seen.Files);
    (Matters ? Units : Plain)
        .push_back({std::move(How), Is, IsListed, std::move(Seen.Libraries)});
    // Templates in a header only come to life in the file that includes it.
    if (!Includer.empty()) {
      Headers.push_back(File);
      add(Includer, Role::Includer, false);
    }
  }
}

void Selection::addUnread(llvm::ArrayRef<Unit> Lowered) {
  llvm::StringSet<> Read;
  for (const Unit &U : Lowered)
    // A file that crashed has been named, and its headers might crash again.
    Read.insert_range(U.Result.IR.empty()
                          ? Files.includes().reach(U.How.Clang).Files
                          : U.Result.Files);
  for (const std::string &File : std::exchange(LeftToIncludes, {}))
    if (!Read.contains(File))
      add(File, Role::Subject, false);
}

std::vector<std::string> Selection::otherCudaFiles() {
  std::vector<std::string> Others = Files.files();
  std::erase_if(Others, [&](const std::string &File) {
    return Added.contains(File) || Excluded.matches(File) ||
           !Files.includes().outlineOf(File).MentionsCuda;
  });
  return Others;
}

std::string Selection::missingSwitchOf(const Unit &U) {
  if (U.How.IsInDatabase)
    return "";
  auto IsDefined = [&](const std::string &Name) {
    return llvm::any_of(U.How.Clang.Arguments,
                        [&](StringRef Flag) {
                          return Flag.split('=').first.ends_with(Name) &&
                                 (Flag.starts_with("-D") ||
                                  Flag.starts_with("-U"));
                        }) ||
           llvm::any_of(U.Result.Files, [&](StringRef File) {
             return llvm::is_contained(
                 Files.includes().outlineOf(File).DefinedSwitches, Name);
           });
  };
  const std::vector<std::string> &Tested =
      Files.includes().outlineOf(U.file()).TestedSwitches;
  auto Missing = llvm::find_if_not(Tested, IsDefined);
  return Missing == Tested.end() ? "" : *Missing;
}

std::vector<Unit> Selection::neighbours(const SharedFunctions &Shared,
                                        StringRef Around) {
  std::vector<std::string> Linked = Files.files();
  bool IsListed = !Linked.empty();
  if (!IsListed && !Shared.areWholeProgram())
    Linked = Files.sourcesNear(Around);
  std::erase_if(Linked, [&](const std::string &File) {
    return Added.contains(File) || Excluded.matches(File) ||
           (IsListed ? !Shared.areLinkedTo(File) : Reached.contains(File));
  });
  // Reading this many takes a few hundredths of a second.
  constexpr size_t MostRead = 120;
  if (!IsListed)
    Linked = Shared.likeliestAmong(llvm::ArrayRef(Linked).take_front(MostRead));

  std::vector<Unit> Found;
  for (const std::string &File : Linked)
    if (auto Ways = llvm::expectedToOptional(compilationsOf(File)))
      for (Compilation &How : *Ways) {
        S->note("also reading " + File + ", which shares a function");
        Reach Seen = Files.includes().reach(How.Clang);
        Found.push_back({std::move(How), Role::Context, IsListed,
                         std::move(Seen.Libraries)});
      }
  return Found;
}

std::vector<std::string> Selection::filesUnder(const std::string &Folder) {
  Files.addTree(Folder);
  SourceListing Found = listSourceFiles(Folder, Excluded);
  for (const auto &[Locked, Cause] : Found.Unreadable)
    Failures.push_back({{Locked}, "cannot read the folder: " + Cause});
  if (Found.Files.empty() && Found.Unreadable.empty())
    Failures.push_back(
        {{Folder}, "the folder holds no C, C++ or CUDA file to analyse"});
  return std::move(Found.Files);
}

/// CMake's FindCUDA and setuptools leave every .cu file out of the database, so
/// then the tree supplies them. Where it lists some, the rest are only named.
void Selection::addUnlisted(StringRef BuildFolder) {
  std::vector<std::string> Listed = Files.files();
  std::string Root = projectRoot(realPath(BuildFolder));
  if (llvm::none_of(Listed, [&](StringRef F) { return isWithin(F, Root); })) {
    StringRef Folder = llvm::sys::path::parent_path(Listed.front());
    Root = projectRoot(Folder);
    if (Root.empty())
      Root = Folder;
  }
  auto IsCuda = [](StringRef File) { return kindOf(File) == FileKind::Cuda; };
  bool ListsCuda = llvm::any_of(Listed, IsCuda);
  for (const std::string &File : listSourceFiles(Root, Excluded).Files) {
    if (!IsCuda(File) || Added.contains(File) || Reached.contains(File) ||
        isVendored(File, Root))
      continue;
    if (!ListsCuda)
      add(File, Role::Subject, false);
    else
      Failures.push_back({{File},
                          "not analysed, as the compile database does not list "
                          "it; name it or its folder to analyse it",
                          /*FailsRun=*/false});
  }
}

llvm::Error Selection::choose(const Arguments &A) {
  for (const std::string &Pattern : A.Excluded)
    if (llvm::Error E = Excluded.add(Pattern))
      return E;
  // Whether each was named.
  std::map<std::string, bool> Chosen;
  if (A.Inputs.empty())
    for (const std::string &File : Files.files())
      Chosen.try_emplace(File);
  for (const std::string &Input : A.Inputs) {
    std::string Path = realPath(Input);
    if (!fs::is_directory(Path))
      Chosen[Path] = true;
    else
      for (const std::string &File : filesUnder(Path))
        Chosen.try_emplace(File);
  }
  if (Chosen.empty() && A.Inputs.empty())
    return llvm::createStringError("the compile database lists no source file");
  std::erase_if(
      Chosen, [&](const auto &Entry) { return Excluded.matches(Entry.first); });

  for (const auto &[File, IsNamed] : Chosen)
    if (!Files.isOnlyIncluded(File))
      add(File, Role::Subject, IsNamed);
  for (const auto &[File, IsNamed] : Chosen) {
    if (!Files.isOnlyIncluded(File))
      continue;
    if (IsNamed || !Reached.contains(File))
      add(File, Role::Subject, IsNamed);
    else
      LeftToIncludes.push_back(File);
  }
  if (A.Inputs.empty())
    addUnlisted(A.BuildFolder);
  return llvm::Error::success();
}

llvm::Expected<Selection>
Selection::make(const Arguments &A, Configuration &Config, const Session &S) {
  std::string Folder =
      realPath(A.Inputs.empty() ? A.BuildFolder : A.Inputs.front());
  if (!fs::is_directory(Folder))
    Folder = llvm::sys::path::parent_path(Folder).str();
  init::Settings Use = init::settingsAround(Folder).value_or(init::Settings());
  if (!A.BuildFolder.empty())
    Use.Database = A.BuildFolder;
  else if (Use.Database.empty() && A.Flags.empty())
    Use.Database = findDatabase(Folder).value_or("");
  if (!A.CudaPath.empty())
    Use.CudaPath = A.CudaPath;
  llvm::append_range(Use.Flags, A.Flags);

  std::vector<Command> Database;
  if (!Use.Database.empty()) {
    S.note("using the compile database '" + Use.Database + "'");
    if (llvm::Error E = loadDatabase(Use.Database).moveInto(Database))
      return E;
  }
  if (!Use.CudaPath.empty())
    if (llvm::Error E = readToolkit(Use.CudaPath).takeError())
      return E;
  Selection Result(Config, S, Project(std::move(Database), Use.CudaPath),
                   Use.Flags);
  if (llvm::Error E = Result.choose(A))
    return E;
  return Result;
}

} // namespace cudatidy
