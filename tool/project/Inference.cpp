#include "project/Inference.h"
#include "files/Paths.h"
#include "nvcc/FileKind.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include <deque>

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Keeps a folder of data from costing more than the parse. The walk goes level
/// by level, so it is the deepest files that are left out.
static constexpr unsigned MaxEntries = 200000;

bool isNearer(StringRef A, StringRef B, StringRef Target) {
  auto Rank = [&](StringRef Path) {
    const char *End =
        std::mismatch(Path.begin(), Path.end(), Target.begin(), Target.end())
            .first;
    return std::tuple(-std::count(Path.begin(), End, '/'), Path.count('/'),
                      Path);
  };
  return Rank(A) < Rank(B);
}

/// The tree of a file outside any checkout.
static std::string looseRoot(StringRef Folder,
                             llvm::ArrayRef<std::string> Named) {
  llvm::SmallString<256> Home;
  path::home_directory(Home);
  StringRef Root = Folder;
  std::string Current = realPath(".");
  // The usual layout has include/ beside src/.
  for (StringRef Up = Folder; path::has_relative_path(Up) && Up != Home;
       Up = path::parent_path(Up))
    if (Up == Current || llvm::is_contained(Named, Up) ||
        (Up == path::parent_path(Folder) && fs::is_directory(Up + "/include")))
      Root = Up;
  return Root.str();
}

const SourceTrees::Index &SourceTrees::indexAround(StringRef File) {
  StringRef Folder = path::parent_path(File);
  std::string &Root = RootOfFolder[Folder];
  if (Root.empty())
    Root = projectRoot(Folder);
  if (Root.empty())
    Root = looseRoot(Folder, Named);
  auto [Entry, IsNew] = Indexes.try_emplace(Root);
  std::deque<std::string> Folders(IsNew, Root);
  for (unsigned Count = 0; !Folders.empty(); Folders.pop_front()) {
    std::error_code Failure;
    for (fs::directory_iterator It(Folders.front(), Failure, false), End;
         It != End && !Failure && ++Count < MaxEntries; It.increment(Failure)) {
      StringRef Name = path::filename(It->path());
      if (Name.starts_with(".") || Name == "CMakeFiles")
        continue;
      if (It->type() == fs::file_type::directory_file)
        Folders.push_back(It->path());
      else
        Entry->second[Name].push_back(It->path());
    }
  }
  return Entry->second;
}

std::string SourceTrees::includeDirFor(const Reach::Gap &Gap,
                                       StringRef Source) {
  const Index &Files = indexAround(Source);
  auto Found = Files.find(path::filename(Gap.Wanted.Name));
  if (Found == Files.end())
    return "";
  StringRef Best;
  for (StringRef Candidate : Found->second)
    // A header that wraps a library's often has the same name.
    if (Candidate != Gap.Includer && Candidate.consume_back(Gap.Wanted.Name) &&
        Candidate.ends_with("/") &&
        (Best.empty() || isNearer(Candidate, Best, Source)))
      Best = Candidate;
  return Best.rtrim('/').str();
}

std::vector<std::string> SourceTrees::sourcesAround(StringRef File) {
  std::vector<std::string> Sources;
  for (const auto &[Name, Paths] : indexAround(File))
    if (isSource(Name))
      llvm::append_range(Sources, Paths);
  return Sources;
}

} // namespace cudatidy
