#include "models/Table.h"
#include "models/RowFile.h"
#include "models/ShortRows.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::models {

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

llvm::Error Table::add(llvm::Expected<std::vector<Row>> Rows) {
  if (!Rows)
    return Rows.takeError();
  for (const Row &R : *Rows)
    for (auto [Index, Name] : llvm::enumerate(expandNames(R.Names))) {
      auto [It, IsNew] = Functions.try_emplace(Name, R.Is);
      if (!IsNew)
        return llvm::createStringError("'" + Name + "' has two rows");
      if (Index < R.Units.size())
        It->second.Unit = R.Units[Index];
      It->second.Name = R.Shown.empty()
                            ? plainName(It->first())
                            : ShownNames.insert(R.Shown).first->first();
    }
  return llvm::Error::success();
}

const Table &Table::builtIn() {
  static const Table Known = [] {
    static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral>
        Files[] = {
#include "BuiltInRows.inc"
        };
    Table T;
    for (auto [Name, Yaml] : Files)
      if (llvm::Error E = T.add(readRows(Yaml)))
        llvm::reportFatalInternalError(
            llvm::createFileError(Name, std::move(E)));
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

llvm::Expected<Table> Table::parse(llvm::StringRef Yaml,
                                   llvm::StringRef ShortRows) {
  Table T;
  if (llvm::Error E = T.add(readRows(Yaml)))
    return E;
  if (llvm::Error E = T.add(readShortRows(ShortRows)))
    return E;
  return T;
}

} // namespace cudatidy::models
