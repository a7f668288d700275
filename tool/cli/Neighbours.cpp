#include "cli/Neighbours.h"
#include "project/Outline.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

using llvm::StringRef;

SharedFunctions::SharedFunctions(llvm::ArrayRef<Unit> Units) {
  for (const Unit &U : Units) {
    Defined.insert_range(U.Result.Defines);
    Called.insert_range(U.Result.Calls);
    HasMain |= U.Result.HasMain;
  }
  for (StringRef Name : Called.keys())
    if (!Defined.contains(Name))
      Missing.insert(Name);
}

static void forEachNameIn(StringRef File, NameVisitor Visit) {
  if (llvm::sys::fs::is_regular_file(File))
    if (auto Buffer = llvm::MemoryBuffer::getFile(File))
      forEachName((*Buffer)->getBuffer(), Visit);
}

void SharedFunctions::addDefinedIn(StringRef File) {
  forEachNameIn(File, [&](const NameUse &Use) {
    if (Use.Name != "main" && Use.beginsDefinition())
      Defined.insert(Use.Name);
  });
}

bool SharedFunctions::areNamedIn(StringRef File) const {
  bool Found = false;
  forEachNameIn(File, [&](const NameUse &Use) {
    Found |= Defined.contains(Use.Name) || Called.contains(Use.Name);
  });
  return Found;
}

bool SharedFunctions::areLinkedTo(StringRef File) const {
  if (Defined.empty() && Called.empty())
    return false;
  bool DefinesCallee = false;
  // A file with its own function of a name belongs to another program.
  llvm::StringMap<bool> HasOwn;
  forEachNameIn(File, [&](const NameUse &Use) {
    if (Called.contains(Use.Name))
      DefinesCallee |= Use.beginsDefinition();
    if (Defined.contains(Use.Name))
      HasOwn[Use.Name] |= Use.beginsDefinition() && !Use.IsQualified;
  });
  return DefinesCallee ||
         llvm::any_of(HasOwn, [](const auto &Entry) { return !Entry.second; });
}

bool SharedFunctions::areCalledBy(const Unit &Lowered) const {
  return llvm::any_of(Lowered.Result.Calls,
                      [&](StringRef Name) { return Defined.contains(Name); });
}

std::vector<std::string>
SharedFunctions::likeliestAmong(llvm::ArrayRef<std::string> Files) const {
  // Each costs a parse, the first time.
  constexpr size_t MostCallees = 5, MostCallers = 2;
  struct Candidate {
    StringRef File;
    size_t Nearness;
    /// For each name, whether it is defined as a free function.
    llvm::StringMap<bool> Defines;
    llvm::StringSet<> Uses;
    bool IsRival = false, UsesCuda = false;
    size_t Score = 0;
  };
  std::vector<Candidate> Found;
  llvm::StringMap<unsigned> Definitions;
  for (const std::string &File : Files) {
    Candidate C{File, Found.size()};
    forEachNameIn(File, [&](const NameUse &Use) {
      C.UsesCuda |= isCudaName(Use.Name);
      if (Missing.contains(Use.Name) && Use.beginsDefinition())
        C.Defines[Use.Name] |= !Use.IsQualified;
      else if (HasMain && Use.Name == "main")
        C.IsRival |= Use.beginsDefinition();
      else if (!HasMain && Defined.contains(Use.Name) && Use.beginsDefinition())
        C.IsRival |= !Use.IsQualified;
      else if (!HasMain && Defined.contains(Use.Name))
        C.Uses.insert(Use.Name);
    });
    if (C.IsRival)
      continue;
    for (StringRef Name : C.Defines.keys())
      ++Definitions[Name];
    Found.push_back(std::move(C));
  }

  std::vector<std::string> Chosen;
  auto Take = [&](size_t Most, auto ScoreOf) {
    for (Candidate &C : Found)
      C.Score =
          C.IsRival || llvm::is_contained(Chosen, C.File) ? 0 : ScoreOf(C);
    llvm::sort(Found, [](const Candidate &A, const Candidate &B) {
      return std::pair(B.Score, A.Nearness) < std::pair(A.Score, B.Nearness);
    });
    for (const Candidate &C : llvm::ArrayRef(Found).take_front(Most))
      if (C.Score)
        Chosen.push_back(C.File.str());
  };
  // Of two versions of a function, the build may take the other.
  for (Candidate &C : Found)
    C.IsRival = llvm::any_of(C.Defines, [&](const auto &Entry) {
      return Entry.second && Definitions[Entry.first()] > 1;
    });
  Take(MostCallees, [](const Candidate &C) {
    return C.Defines.size() * (C.UsesCuda ? 100 : 1);
  });
  Take(MostCallers, [](const Candidate &C) { return size_t(C.Uses.size()); });
  return Chosen;
}

} // namespace cudatidy
