#include "project/SourceFiles.h"
#include "files/Paths.h"
#include "nvcc/FileKind.h"
#include "project/Git.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

llvm::Error Exclusions::add(StringRef Pattern) {
  Paths.push_back(realPath(Pattern));
  Pattern.consume_front("./");
  Pattern.consume_front("**/");
  auto Glob = llvm::GlobPattern::create(
      *Texts.emplace_back(std::make_shared<std::string>(Pattern.rtrim('/'))));
  if (!Glob)
    return llvm::createStringError("--exclude='" + Pattern +
                                   "': " + toString(Glob.takeError()));
  Patterns.push_back(std::move(*Glob));
  return llvm::Error::success();
}

bool Exclusions::matches(StringRef Path) const {
  if (Patterns.empty())
    return false;
  for (const std::string &Excluded : Paths)
    if (isWithin(Path, Excluded))
      return true;
  // The folders above the current one are no part of the project's names.
  static const std::string Current = realPath(".");
  StringRef Top = isWithin(Path, Current) ? StringRef(Current) : "/";
  for (; Path.size() > Top.size(); Path = path::parent_path(Path))
    for (const llvm::GlobPattern &Pattern : Patterns) {
      if (Pattern.match(Path) && Pattern.prefix().starts_with("/"))
        return true;
      for (StringRef Tail = Path.substr(Top.size()).ltrim('/'); !Tail.empty();
           Tail = Tail.split('/').second)
        if (Pattern.match(Tail))
          return true;
    }
  return false;
}

/// What `git ls-files` lists. Empty outside a checkout, and without git.
static llvm::StringSet<> listedByGit(StringRef Folder,
                                     llvm::ArrayRef<StringRef> Options) {
  std::vector<StringRef> Words = {"ls-files", "-z"};
  llvm::append_range(Words, Options);
  llvm::StringSet<> Paths;
  if (auto Output = llvm::expectedToOptional(askGit(Folder, Words)))
    for (StringRef Name : splitGitFields(*Output))
      Paths.insert((Folder + "/" + Name.rtrim('/')).str());
  return Paths;
}

/// A link up the tree, or to an installed library, leads out of the project.
static bool leavesProject(StringRef Target, StringRef Top) {
  return isWithin(Top, Target) ||
         llvm::any_of(
             llvm::ArrayRef<StringRef>{"/usr", "/opt", "/proc", "/sys"},
             [&](StringRef System) {
               return isWithin(Target, System) && !isWithin(Top, System);
             });
}

static bool isBuildFolder(StringRef Folder) {
  StringRef Name = path::filename(Folder);
  if (Name == "build" || Name == "_build" || Name == "CMakeFiles" ||
      Name == "node_modules" || Name.starts_with("cmake-build-") ||
      Name.starts_with("bazel-"))
    return true;
  // A build in the source folder has its CMakeLists.txt too.
  return llvm::any_of(
             llvm::ArrayRef<StringRef>{"/CMakeCache.txt", "/meson-private",
                                       "/pyvenv.cfg", "/conda-meta"},
             [&](StringRef Mark) { return fs::exists(Folder + Mark); }) &&
         !fs::exists(Folder + "/CMakeLists.txt");
}

SourceListing listSourceFiles(StringRef Top, const Exclusions &Excluded) {
  llvm::StringSet<> Ignored = listedByGit(
      Top, {"--others", "--ignored", "--exclude-standard", "--directory"});
  SourceListing Result;
  llvm::StringSet<> Visited;
  std::vector<std::string> Folders = {Top.str()};
  while (!Folders.empty()) {
    std::string Folder = std::move(Folders.back());
    Folders.pop_back();
    if (!Visited.insert(realPath(Folder)).second)
      continue;
    std::error_code Failure;
    for (fs::directory_iterator It(Folder, Failure, false), End;
         It != End && !Failure; It.increment(Failure)) {
      const std::string &Path = It->path();
      if (path::filename(Path).starts_with(".") || Ignored.contains(Path) ||
          Excluded.matches(Path))
        continue;
      bool IsLink = It->type() == fs::file_type::symlink_file;
      if (IsLink ? fs::is_directory(Path)
                 : It->type() == fs::file_type::directory_file) {
        if (!isBuildFolder(Path) &&
            !(IsLink && leavesProject(realPath(Path), Top)))
          Folders.push_back(Path);
      } else if (kindOf(Path) != FileKind::Other) {
        Result.Files.push_back(realPath(Path));
      }
    }
    if (Failure)
      Result.Unreadable.emplace_back(Folder, Failure.message());
  }
  llvm::StringSet<> Tracked = listedByGit(Top, {"--", "*.cu"});
  for (StringRef Path : Tracked.keys())
    if (!Excluded.matches(Path) && fs::exists(Path))
      Result.Files.push_back(realPath(Path));
  llvm::sort(Result.Files);
  Result.Files.erase(llvm::unique(Result.Files), Result.Files.end());
  return Result;
}

} // namespace cudatidy
