#include "models/ShortRows.h"
#include "models/RowFile.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::models {

namespace {
struct Effect {
  llvm::StringRef Name;
  Action Does;
  /// The role that it cannot do without.
  llvm::StringRef Needs = "";
  uint32_t Traits = 0;
  Space Memory = Space::Unknown;
};
} // namespace

static constexpr Effect Effects[] = {
    {"allocates-device", Action::Allocate, "", 0, Space::Device},
    {"allocates-pinned", Action::Allocate, "", 0, Space::Pinned},
    {"allocates-managed", Action::Allocate, "", 0, Space::Managed},
    {"allocates-host", Action::Allocate, "", 0, Space::Heap},
    {"frees", Action::Release, "ptr"},
    {"copies", Action::Copy, "dst", Blocks},
    {"copies-async", Action::Copy, "dst", Async},
    {"runs-on-device", Action::Compute, "", Async},
    {"runs-on-host", Action::Touch},
    {"waits-for-stream", Action::WaitForStream, "stream"},
    {"waits-for-event", Action::WaitForEvent, "event"},
    {"waits-for-device", Action::WaitForDevice},
    {"does-not-wait", Action::Neutral},
};

static llvm::Expected<Row> readShortRow(llvm::StringRef Line) {
  auto [Name, Call] = Line.rsplit(':');
  auto [EffectName, Words] = Call.split('(');
  auto Names = llvm::map_range(Effects, [](const Effect &E) { return E.Name; });
  auto Found = llvm::find(Names, EffectName.trim());
  if (Name.trim().empty() || Found == Names.end())
    return llvm::createStringError(
        "'" + Line +
        "' is not NAME: EFFECT(ROLE, ...), where EFFECT is one of " +
        llvm::join(Names, ", "));

  const Effect &E = *Found.getCurrent();
  Row R{Name.trim().str(),
        "",
        {.Does = E.Does, .Traits = E.Traits | NoStatus, .Memory = E.Memory}};
  if (E.Does == Action::Allocate || E.Does == Action::Release)
    R.Is.Owner = Family::Private;
  if (llvm::Error Mistake = readRoles(Words.rtrim(')')).moveInto(R.Is.Roles))
    return llvm::createStringError("'" + Line +
                                   "': " + llvm::toString(std::move(Mistake)));
  for (Role Needed : llvm::cantFail(readRoles(E.Needs)))
    if (!R.Is.has(Needed))
      return llvm::createStringError("'" + Line + "' needs a '" + E.Needs +
                                     "' parameter");
  return R;
}

llvm::Expected<std::vector<Row>> readShortRows(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Lines;
  llvm::SplitString(Text, Lines, ";\r\n");
  std::vector<Row> Rows;
  for (llvm::StringRef Line : Lines)
    if (!Line.trim().empty())
      if (llvm::Error E =
              readShortRow(Line.trim()).moveInto(Rows.emplace_back()))
        return E;
  return Rows;
}

} // namespace cudatidy::models
