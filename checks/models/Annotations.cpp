#include "models/Annotations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudatidy::models {

bool Annotations::add(llvm::StringRef Name, llvm::StringRef Word) {
  Space Kind = llvm::StringSwitch<Space>(Word.trim())
                   .Case("device", Space::Device)
                   .Case("host", Space::Heap)
                   .Case("pinned", Space::Pinned)
                   .Case("managed", Space::Managed)
                   .Default(Space::Unknown);
  if (Kind != Space::Unknown)
    Spaces.try_emplace(Name, Kind);
  return Kind != Space::Unknown;
}

llvm::Expected<Annotations> Annotations::parse(llvm::StringRef Text) {
  Annotations Read;
  llvm::SmallVector<llvm::StringRef> Lines;
  llvm::SplitString(Text, Lines, ";\r\n");
  for (llvm::StringRef Line : Lines) {
    if (Line.trim().empty())
      continue;
    auto [Name, Word] = Line.rsplit(':');
    if (Name.trim().empty() || Name.ends_with(":") ||
        !Read.add(Name.trim(), Word))
      return llvm::createStringError("'" + Line.trim() +
                                     "' is not NAME: SPACE, where SPACE is "
                                     "device, host, pinned or managed");
  }
  return Read;
}

std::optional<Space> Annotations::find(llvm::StringRef Name) const {
  auto Found = Spaces.find(Name);
  return Found == Spaces.end() ? std::nullopt : std::optional(Found->second);
}

} // namespace cudatidy::models
