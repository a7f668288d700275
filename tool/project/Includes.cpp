#include "project/Includes.h"
#include "files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace cudatidy {

using llvm::StringRef;

const SourceOutline &IncludeGraph::outlineOf(StringRef File) {
  auto [Entry, IsNew] = Outlines.try_emplace(File);
  if (IsNew && llvm::sys::fs::is_regular_file(File))
    if (auto Buffer = llvm::MemoryBuffer::getFile(File))
      Entry->second = outline((*Buffer)->getBuffer());
  return Entry->second;
}

const std::string &IncludeGraph::lookUp(StringRef Dir, StringRef Name) {
  std::string Path =
      Name.starts_with("/") ? Name.str() : (Dir + "/" + Name).str();
  auto [Entry, IsNew] = Lookups.try_emplace(Path);
  if (IsNew && llvm::sys::fs::is_regular_file(Path))
    Entry->second = realPath(Path);
  return Entry->second;
}

Reach IncludeGraph::reach(const ClangCommand &C) {
  auto Search = [&](llvm::ArrayRef<std::string> Dirs, StringRef Name) {
    for (const std::string &Dir : Dirs)
      if (const std::string &Found = lookUp(Dir, Name); !Found.empty())
        return StringRef(Found);
    return StringRef();
  };
  struct Step {
    StringRef Includer;
    Include Wanted;
  };
  std::vector<Step> Stack = {{C.File, {C.File, false, true}}};
  for (const std::string &Name : llvm::reverse(C.PreIncludes))
    Stack.push_back({C.File, {Name, false, true}});

  Reach Result;
  llvm::StringSet<> Seen;
  while (!Stack.empty()) {
    auto [Includer, Wanted] = std::move(Stack.back());
    Stack.pop_back();
    StringRef File;
    if (!Wanted.IsAngled)
      File = lookUp(llvm::sys::path::parent_path(Includer), Wanted.Name);
    if (!Wanted.IsAngled && File.empty())
      File = Search(C.QuoteDirs, Wanted.Name);
    if (File.empty())
      File = Search(C.ProjectDirs, Wanted.Name);
    if (File.empty()) {
      StringRef Library = Search(C.LibraryDirs, Wanted.Name);
      if (Library.empty())
        Result.Missing.push_back({Includer.str(), Wanted});
      else if (Wanted.IsCertain && Seen.insert(Library).second)
        Result.Libraries.push_back(Wanted.Name);
      continue;
    }
    if (!Seen.insert(File).second)
      continue;
    Result.Files.push_back(File.str());
    const SourceOutline &Outline = outlineOf(File);
    Result.MayUseCuda |= Outline.MentionsCuda || Outline.HasComputedInclude;
    for (Include Next : llvm::reverse(Outline.Includes)) {
      Next.IsCertain &= Wanted.IsCertain;
      Stack.push_back({File, std::move(Next)});
    }
  }
  return Result;
}

} // namespace cudatidy
