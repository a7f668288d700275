#include "models/Table.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::models {

static constexpr llvm::StringLiteral RoleSpellings[] = {
#define ROLE(Name, Spelling) Spelling,
#include "models/Roles.def"
};

static void expandInto(const std::string &Prefix, llvm::StringRef Pattern,
                       std::vector<std::string> &Names) {
  auto [Before, Open] = Pattern.split('{');
  if (Open.empty()) {
    Names.push_back(Prefix + Before.str());
    return;
  }
  auto [Choices, After] = Open.split('}');
  llvm::SmallVector<llvm::StringRef> Parts;
  Choices.split(Parts, ',');
  for (llvm::StringRef Part : Parts)
    expandInto((Prefix + Before + Part).str(), After, Names);
}

std::vector<std::string> expandNames(llvm::StringRef Patterns) {
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::SplitString(Patterns, Parts);
  std::vector<std::string> Names;
  for (llvm::StringRef Pattern : Parts)
    expandInto("", Pattern, Names);
  return Names;
}

static bool dropSuffix(llvm::StringRef &Name) {
  return llvm::any_of(
      std::array{"_ptsz", "_ptds", "_64", "_v2", "_v3", "_v4"},
      [&](llvm::StringRef Suffix) { return Name.consume_back(Suffix); });
}

llvm::StringRef plainName(llvm::StringRef Name) {
  while (dropSuffix(Name)) {
  }
  return Name;
}

llvm::Error Table::add(const Row &R, llvm::StringRef Name) {
  Function F{"", R.Does, {}, R.Traits, R.Memory, R.Owner};
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(R.Parameters, Words, " ,\t");
  for (llvm::StringRef Word : Words) {
    const auto *Found = llvm::find(RoleSpellings, Word);
    if (Found == std::end(RoleSpellings))
      return llvm::createStringError("'" + Word + "' in the row for '" + Name +
                                     "' is not a parameter's role");
    F.Roles.push_back(static_cast<Role>(Found - std::begin(RoleSpellings)));
  }
  auto [It, IsNew] = Functions.try_emplace(Name, std::move(F));
  if (!IsNew)
    return llvm::createStringError("'" + Name + "' has two rows");
  It->second.Name = plainName(It->first());
  return llvm::Error::success();
}

const Table &Table::builtIn() {
  static const Table Known = [] {
    Table T;
    for (llvm::ArrayRef<Row> Rows :
         {runtimeRows(), otherRuntimeRows(), driverRows(), cublasRows(),
          cufftRows(), curandRows(), ncclRows(), libcRows(), containerRows()})
      for (const Row &R : Rows)
        for (const std::string &Name : expandNames(R.Names))
          llvm::cantFail(T.add(R, Name));
    return T;
  }();
  return Known;
}

const Function *Table::find(llvm::StringRef Name) const {
  do {
    if (auto It = Functions.find(Name); It != Functions.end())
      return &It->second;
  } while (dropSuffix(Name));
  return nullptr;
}

/// Here Names is the effect's name, and Parameters the role it cannot lack.
static constexpr Row UserEffects[] = {
    {"allocates-device", Action::Allocate, "", 0, Space::Device,
     Family::Private},
    {"allocates-pinned", Action::Allocate, "", 0, Space::Pinned,
     Family::Private},
    {"allocates-managed", Action::Allocate, "", 0, Space::Managed,
     Family::Private},
    {"allocates-host", Action::Allocate, "", 0, Space::Heap, Family::Private},
    {"frees", Action::Release, "ptr", 0, Space::Unknown, Family::Private},
    {"copies", Action::Copy, "dst", Blocks},
    {"copies-async", Action::Copy, "dst", Async},
    {"runs-on-device", Action::Compute, "", Async},
    {"runs-on-host", Action::Touch},
    {"waits-for-stream", Action::WaitForStream, "stream"},
    {"waits-for-event", Action::WaitForEvent, "event"},
    {"waits-for-device", Action::WaitForDevice},
    {"does-not-wait", Action::Neutral},
};

llvm::Expected<Table> Table::parse(llvm::StringRef Text) {
  Table T;
  llvm::SmallVector<llvm::StringRef> Lines;
  llvm::SplitString(Text, Lines, ";\r\n");
  for (llvm::StringRef Line : Lines) {
    Line = Line.trim();
    if (Line.empty())
      continue;
    auto [Name, Call] = Line.rsplit(':');
    auto [Effect, Roles] = Call.split('(');
    auto Effects =
        llvm::map_range(UserEffects, [](const Row &R) { return R.Names; });
    auto Found = llvm::find(Effects, Effect.trim());
    if (Name.trim().empty() || Found == Effects.end())
      return llvm::createStringError(
          "'" + Line +
          "' is not NAME: EFFECT(ROLE, ...), where EFFECT is one of " +
          llvm::join(Effects, ", "));
    Row R = *Found.getCurrent();
    llvm::SmallVector<llvm::StringRef> Given;
    llvm::SplitString(Roles, Given, " ,\t)");
    if (!R.Parameters.empty() && !llvm::is_contained(Given, R.Parameters))
      return llvm::createStringError("'" + Line + "' needs a '" + R.Parameters +
                                     "' parameter");
    R.Parameters = Roles.rtrim(')');
    R.Traits |= NoStatus;
    if (llvm::Error E = T.add(R, Name.trim()))
      return E;
  }
  return T;
}

} // namespace cudatidy::models
