#include "models/DeviceTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/YAMLTraits.h"
#include <deque>

namespace cudatidy::models {
namespace {

struct DeviceRow {
  std::string Names, With;
  DeviceAction Does = DeviceAction::Compute;
  bool IsOfGroup = false;
  std::vector<llvm::GlobPattern> NamePatterns;
  std::optional<llvm::GlobPattern> SignaturePattern;
};

} // namespace
} // namespace cudatidy::models

using cudatidy::models::DeviceAction;
using cudatidy::models::DeviceRow;

LLVM_YAML_IS_SEQUENCE_VECTOR(DeviceRow)

template <> struct llvm::yaml::ScalarEnumerationTraits<DeviceAction> {
  static void enumeration(IO &In, DeviceAction &Does) {
#define DEVICE_ACTION(Name, Spelling)                                          \
  In.enumCase(Does, Spelling, DeviceAction::Name);
#include "models/DeviceActions.def"
  }
};

template <> struct llvm::yaml::MappingTraits<DeviceRow> {
  static void mapping(IO &In, DeviceRow &Row) {
    In.mapRequired("names", Row.Names);
    In.mapRequired("does", Row.Does);
    In.mapOptional("with", Row.With);
    In.mapOptional("group", Row.IsOfGroup);
  }
};

namespace cudatidy::models {

using llvm::StringRef;

/// A pattern has one level of braces, and refers to its row's text.
static void compilePatterns(DeviceRow &Row) {
  static constexpr size_t MostAlternatives = 256;
  auto Compile = [](StringRef Text) {
    return llvm::cantFail(llvm::GlobPattern::create(Text, MostAlternatives));
  };
  for (StringRef Name : llvm::split(Row.Names, ' '))
    Row.NamePatterns.push_back(Compile(Name));
  if (!Row.With.empty())
    Row.SignaturePattern = Compile(Row.With);
}

static const std::deque<DeviceRow> &rows() {
  static const std::deque<DeviceRow> All = [] {
    static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral>
        Files[] = {
#include "DeviceRows.inc"
        };
    std::deque<DeviceRow> Rows;
    for (auto [Name, Yaml] : Files) {
      std::vector<DeviceRow> Read;
      llvm::yaml::Input In(Yaml);
      if (In >> Read; In.error())
        llvm::reportFatalInternalError(llvm::createFileError(Name, In.error()));
      for (DeviceRow &Row : Read)
        compilePatterns(Rows.emplace_back(std::move(Row)));
    }
    return Rows;
  }();
  return All;
}

static const DeviceRow *findRow(StringRef Name, StringRef Signature) {
  for (const DeviceRow &Row : rows())
    if (llvm::any_of(
            Row.NamePatterns,
            [&](const llvm::GlobPattern &P) { return P.match(Name); }) &&
        (!Row.SignaturePattern || Row.SignaturePattern->match(Signature)))
      return &Row;
  return nullptr;
}

/// The qualified name, less template arguments and the namespaces of versions.
static std::string plainName(const std::string &Symbol) {
  llvm::ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Symbol.c_str()) || !Demangler.isFunction())
    return Symbol;
  using Text = std::unique_ptr<char, void (*)(void *)>;
  Text Context(Demangler.getFunctionDeclContextName(nullptr, nullptr),
               std::free);
  Text Base(Demangler.getFunctionBaseName(nullptr, nullptr), std::free);
  std::string Scopes, Name;
  int Depth = 0;
  for (char C : StringRef(Context.get())) {
    if (Depth == 0 && C != '<')
      Scopes += C;
    Depth += (C == '<') - (C == '>');
  }
  static const llvm::Regex Version("^(__v?[0-9]+|CUB_.*|_V_.*)?$");
  for (StringRef Scope : llvm::split(Scopes, "::"))
    if (!Version.match(Scope))
      Name += (Scope + "::").str();
  Name += StringRef(Base.get());
  return Name;
}

static void findGroup(StringRef Signature, DeviceFunction &F) {
  static const llvm::Regex FirstGroup(
      "(tile[a-z_]*<([0-9]+)u|::thread_block[>: "
      ",]|::grid_group|::[a-z_]+_group[>: ,])");
  llvm::SmallVector<StringRef, 3> Found;
  F.On = Group::Unknown;
  if (!FirstGroup.match(Signature, &Found))
    return;
  if (llvm::to_integer(Found[2], F.TileSize))
    F.On = Group::Tile;
  else if (Found[1].starts_with("::thread_block"))
    F.On = Group::Block;
  else if (Found[1].starts_with("::grid_group"))
    F.On = Group::Grid;
}

DeviceFunction describeDeviceCall(StringRef Symbol) {
  std::string Signature = llvm::demangle(Symbol);
  DeviceFunction F;
  if (const DeviceRow *Row = findRow(plainName(Symbol.str()), Signature)) {
    F.Does = Row->Does;
    if (Row->IsOfGroup)
      findGroup(Signature, F);
  }
  return F;
}

DeviceAction describeInstruction(StringRef Text) {
  const DeviceRow *Row =
      findRow(("ptx:" + llvm::getToken(Text).first).str(), Text);
  return Row ? Row->Does : DeviceAction::MaySynchronize;
}

} // namespace cudatidy::models
