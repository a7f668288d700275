#include "project/Revision.h"
#include "files/Paths.h"
#include "project/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {

using llvm::StringRef;

llvm::Expected<Revision> Revision::open(StringRef Folder, StringRef Name) {
  auto Top = askGit(Folder, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  auto Hash = llvm::expectedToOptional(
      askGit(Folder, {"rev-parse", "--verify", "--end-of-options",
                      (Name + "^{commit}").str()}));
  if (!Hash)
    return llvm::createStringError(
        "the checkout has no such commit; a shallow clone must fetch it first");
  Revision Result;
  Result.Root = realPath(StringRef(*Top).rtrim('\n'));
  Result.Commit = StringRef(*Hash).rtrim();
  if (llvm::Error E = Result.compare())
    return E;
  return Result;
}

llvm::Error Revision::compare() {
  // Unlike `git diff`, this never refreshes the index.
  auto Differences =
      askGit(Root, {"diff-index", "-z", "--name-status", "--find-renames",
                    "--ignore-submodules=untracked", Commit, "--"});
  if (!Differences)
    return Differences.takeError();
  std::vector<std::string> Fields = splitGitFields(*Differences);
  for (size_t I = 0; I + 1 < Fields.size();) {
    char Status = Fields[I++].front();
    std::string Then = absolutePath(Fields[I++], Root);
    std::string Now = Status == 'R' ? absolutePath(Fields[I++], Root) : Then;
    if (Status == 'A' || llvm::sys::fs::is_directory(Now))
      Added.push_back(Now);
    else if (!llvm::sys::fs::is_symlink_file(Now))
      Changed[Then] = llvm::sys::fs::exists(Now) ? Now : "";
  }

  auto Untracked =
      askGit(Root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();
  for (const std::string &Name : splitGitFields(*Untracked))
    if (std::string File = absolutePath(Name, Root); !Changed.contains(File))
      Added.push_back(File);
  return llvm::Error::success();
}

bool Revision::lacks(StringRef File) const {
  return llvm::any_of(Added,
                      [&](StringRef New) { return isWithin(File, New); });
}

llvm::Expected<std::string> Revision::textOf(StringRef File) const {
  StringRef Name = File.drop_front(Root.size()).ltrim('/');
  return askGit(Root, {"cat-file", "blob", Commit + ":" + Name.str()});
}

} // namespace cudatidy
