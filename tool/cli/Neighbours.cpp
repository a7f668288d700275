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
  }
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

} // namespace cudatidy
