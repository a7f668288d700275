#include "project/Project.h"
#include "files/Paths.h"
#include "nvcc/FileKind.h"
#include "project/Torch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {

using llvm::StringRef;

Project::Project(std::vector<Command> Database, std::string CudaPath)
    : CudaPath(std::move(CudaPath)) {
  for (Command &C : Database) {
    // Bear also records the steps that nvcc takes, on its temporary files.
    bool IsByNvcc = llvm::any_of(C.Arguments, [](StringRef Word) {
      return llvm::sys::path::filename(Word) == "nvcc";
    });
    bool IsStep = StringRef(C.File).contains("/tmpxft_") ||
                  (!IsByNvcc && llvm::is_contained(C.Arguments, "-D__NVCC__"));
    bool IsCalledCuda = llvm::is_contained(C.Arguments, "cu") ||
                        llvm::is_contained(C.Arguments, "-x=cu");
    if (IsStep || (kindOf(C.File) == FileKind::Other && !IsCalledCuda))
      continue;
    std::vector<Command> &Known = Commands[C.File];
    Known.push_back(std::move(C));
  }
}

std::vector<std::string> Project::files() const {
  auto Keys = llvm::make_first_range(Commands);
  return {Keys.begin(), Keys.end()};
}

std::vector<std::string> Project::sourcesNear(StringRef File) {
  std::vector<std::string> Sources = Trees.sourcesAround(File);
  llvm::sort(Sources,
             [&](StringRef A, StringRef B) { return isNearer(A, B, File); });
  return Sources;
}

bool Project::isOnlyIncluded(StringRef File) {
  if (!isSource(File) || Commands.contains(File))
    return isHeader(File);
  auto Includes = [&](StringRef Folder) {
    auto [Entry, IsNew] = IncludedFrom.try_emplace(Folder);
    if (IsNew)
      for (const std::string &Other : folderEntries(Folder))
        if (kindOf(Other) != FileKind::Other)
          for (const Include &Wanted : Graph.outlineOf(Other).Includes)
            if (std::string Path = absolutePath(Wanted.Name, Folder);
                isSource(Path) && Path != Other)
              Entry->second.insert(Path);
    return Entry->second.contains(File);
  };
  StringRef Folder = llvm::sys::path::parent_path(File);
  return Includes(Folder) || Includes(llvm::sys::path::parent_path(Folder));
}

llvm::Expected<BuildFlags> Project::readFlags(Command C,
                                              Words ExtraFlags) const {
  C.ExtraFlags = ExtraFlags;
  return readCommand(C);
}

/// Those of File's own command, of its nearest neighbour's, or nvcc's defaults.
llvm::Expected<BuildFlags> Project::borrowFlags(StringRef File,
                                                Words ExtraFlags) const {
  auto Own = Commands.find(File);
  if (Own != Commands.end())
    return readFlags(Own->second.front(), ExtraFlags);
  FileKind Kind = isSource(File) ? kindOf(File) : FileKind::Cuda;
  const Command *Nearest = nullptr;
  for (const auto &[Other, Known] : Commands)
    if (kindOf(Other) == Kind &&
        (!Nearest || isNearer(Other, Nearest->File, File)))
      Nearest = &Known.front();
  Command Borrowed =
      Nearest
          ? *Nearest
          : Command{absolutePath("."),
                    "",
                    {"nvcc", "--extended-lambda", "--expt-relaxed-constexpr"}};
  if (!Nearest && Kind != FileKind::Cuda)
    Borrowed.Arguments = {"gcc"};
  Borrowed.File = File;
  llvm::Expected<BuildFlags> Flags = readFlags(Borrowed, ExtraFlags);
  if (Flags && Nearest)
    Flags->Output.clear();
  return Flags;
}

/// False when Flags has it already.
bool Project::addGuess(const std::string &Dir, bool IsAngled,
                       BuildFlags &Flags) {
  auto Add = [](std::vector<std::string> &Dirs, const std::string &New) {
    bool IsNew = !New.empty() && !llvm::is_contained(Dirs, New);
    if (IsNew)
      Dirs.push_back(New);
    return IsNew;
  };
  // Thrust, CUB and libcu++ only work in matching versions.
  if (holdsThrust(Dir)) {
    for (StringRef Mark : ThrustMarks)
      Add(Flags.IncludeDirs,
          Trees.includeDirFor({"", {Mark.str()}}, Flags.File));
    return Add(Flags.SystemDirs, Dir);
  }
  std::string Root = projectRoot(llvm::sys::path::parent_path(Flags.File));
  if (!Root.empty() && isVendored(Dir, Root) && !isVendored(Flags.File, Root))
    return Add(Flags.SystemDirs, Dir);
  // Stand-ins for the system's headers are meant for another platform.
  if (IsAngled &&
      llvm::any_of(std::array{"unistd.h", "sys/time.h", "pthread.h"},
                   [&](StringRef Name) {
                     return llvm::sys::fs::exists(Dir + "/" + Name);
                   }))
    return Add(Flags.AfterDirs, Dir);
  // A guess for a quoted name must not hide a library's header.
  return Add(IsAngled ? Flags.IncludeDirs : Flags.QuoteDirs, Dir);
}

llvm::Expected<Compilation> Project::compile(BuildFlags &Flags, bool Infer) {
  llvm::Expected<Toolkit> Cuda = findToolkit(CudaPath, Flags);
  if (!Cuda)
    return Cuda.takeError();
  // The environment that an extension was built in may be gone.
  if (!llvm::is_contained(Flags.Macros, "-DTORCH_API_INCLUDE_EXTENSION_H") ||
      !addTorch(Flags, *Cuda))
    completeTorchFlags(Flags, *Cuda);
  Compilation Result{translate(Flags, *Cuda), Flags.Output, "", Flags.Unknown,
                     !Infer};
  // A header that is found may ask for more.
  for (bool Grew = Infer; Grew;) {
    Grew = false;
    for (const Reach::Gap &Gap : Graph.reach(Result.Clang).Missing) {
      if (!isTorchHeader(Gap.Wanted.Name) || !addTorch(Flags, *Cuda)) {
        std::string Dir = Trees.includeDirFor(Gap, Flags.File);
        if (Dir.empty() || !addGuess(Dir, Gap.Wanted.IsAngled, Flags))
          continue;
      }
      Result.Clang = translate(Flags, *Cuda);
      Grew = true;
      break;
    }
  }
  return Result;
}

const Project::Reader &Project::readerOf(StringRef Source, Words ExtraFlags) {
  auto [Entry, IsNew] = Readers.try_emplace(Source);
  if (!IsNew)
    return Entry->second;
  // A file whose command is broken says so when it is analysed itself.
  if (auto Flags = llvm::expectedToOptional(borrowFlags(Source, ExtraFlags)))
    if (auto How = llvm::expectedToOptional(
            compile(*Flags, !Commands.contains(Source))))
      Entry->second = {std::move(*Flags), Graph.reach(How->Clang).Files};
  return Entry->second;
}

llvm::Expected<Compilation> Project::compileHeader(StringRef Header,
                                                   Words ExtraFlags) {
  std::vector<std::string> Candidates = files();
  if (Candidates.empty())
    Candidates = Trees.sourcesAround(Header);
  llvm::sort(Candidates, [&](StringRef A, StringRef B) {
    bool IsCuda = kindOf(A) == FileKind::Cuda;
    return IsCuda != (kindOf(B) == FileKind::Cuda) ? IsCuda
                                                   : isNearer(A, B, Header);
  });
  for (const std::string &Source : Candidates) {
    if (isOnlyIncluded(Source))
      continue;
    const Reader &Candidate = readerOf(Source, ExtraFlags);
    if (!llvm::is_contained(Candidate.Files, Header))
      continue;
    BuildFlags Flags = Candidate.Flags;
    Flags.File = Header;
    Flags.Output.clear();
    llvm::Expected<Compilation> Result = compile(Flags, /*Infer=*/true);
    if (Result)
      Result->Includer = Source;
    return Result;
  }
  llvm::Expected<BuildFlags> Flags = borrowFlags(Header, ExtraFlags);
  if (!Flags)
    return Flags.takeError();
  return compile(*Flags, /*Infer=*/true);
}

llvm::Expected<std::vector<Compilation>>
Project::compilationsOf(StringRef Named, Words ExtraFlags) {
  std::string File = realPath(Named);
  std::vector<Compilation> Result;
  auto Own = Commands.find(File);
  if (Own == Commands.end()) {
    llvm::Expected<BuildFlags> Flags = borrowFlags(File, ExtraFlags);
    if (!Flags)
      return Flags.takeError();
    // Some projects give CUDA files the names of C++ ones.
    if (Flags->Lang == Language::Cxx && Graph.outlineOf(File).HasDeviceCode)
      Flags->Lang = Language::Cuda;
    llvm::Expected<Compilation> Guessed = isOnlyIncluded(File)
                                              ? compileHeader(File, ExtraFlags)
                                              : compile(*Flags, /*Infer=*/true);
    if (!Guessed)
      return Guessed.takeError();
    Result.push_back(std::move(*Guessed));
    return Result;
  }
  for (const Command &C : Own->second) {
    llvm::Expected<BuildFlags> Flags = readFlags(C, ExtraFlags);
    if (!Flags)
      return Flags.takeError();
    // Older builds run nvcc a second time, to list dependencies.
    if (Flags->OnlyPreprocesses &&
        (!Result.empty() || &C != &Own->second.back()))
      continue;
    llvm::Expected<Compilation> Built = compile(*Flags, /*Infer=*/false);
    if (!Built)
      return Built.takeError();
    if (llvm::none_of(Result, [&](const Compilation &Other) {
          return Other.Clang.Arguments == Built->Clang.Arguments &&
                 Other.Output == Built->Output;
        }))
      Result.push_back(std::move(*Built));
  }
  return Result;
}

} // namespace cudatidy
