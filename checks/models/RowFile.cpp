#include "models/RowFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"

using namespace cudatidy::models;

LLVM_YAML_IS_SEQUENCE_VECTOR(Row)
LLVM_YAML_STRONG_TYPEDEF(uint32_t, TraitSet)

namespace llvm::yaml {

template <> struct ScalarEnumerationTraits<Action> {
  static void enumeration(IO &In, Action &Does) {
#define ACTION(Name, Spelling, Scope) In.enumCase(Does, Spelling, Action::Name);
#include "models/Actions.def"
  }
};

template <> struct ScalarEnumerationTraits<Space> {
  static void enumeration(IO &In, Space &Memory) {
    In.enumCase(Memory, "stack", Space::Stack);
    In.enumCase(Memory, "heap", Space::Heap);
    In.enumCase(Memory, "pinned", Space::Pinned);
    In.enumCase(Memory, "managed", Space::Managed);
    In.enumCase(Memory, "device", Space::Device);
    In.enumCase(Memory, "blocking-stream", Space::BlockingStream);
    In.enumCase(Memory, "non-blocking-stream", Space::NonBlockingStream);
    In.enumCase(Memory, "event", Space::Event);
    In.enumCase(Memory, "handle", Space::Handle);
  }
};

template <> struct ScalarEnumerationTraits<Family> {
  static void enumeration(IO &In, Family &Owner) {
    In.enumCase(Owner, "malloc", Family::Malloc);
    In.enumCase(Owner, "new", Family::New);
    In.enumCase(Owner, "new-array", Family::NewArray);
    In.enumCase(Owner, "cuda-device", Family::CudaDevice);
    In.enumCase(Owner, "cuda-host", Family::CudaHost);
    In.enumCase(Owner, "cuda-pool", Family::CudaPool);
    In.enumCase(Owner, "private", Family::Private);
  }
};

template <> struct ScalarBitSetTraits<TraitSet> {
  static void bitset(IO &In, TraitSet &Set) {
#define TRAIT(Name, Spelling) In.bitSetCase(Set, Spelling, uint32_t(Name));
#include "models/Traits.def"
  }
};

template <> struct MappingTraits<Row> {
  static void mapping(IO &In, Row &R) {
    std::string Parameters;
    TraitSet Traits = 0;
    In.mapRequired("names", R.Names);
    In.mapRequired("does", R.Is.Does);
    In.mapOptional("parameters", Parameters);
    In.mapOptional("memory", R.Is.Memory);
    // A release that names no family must not be taken for the host's free.
    In.mapOptional("family", R.Is.Owner,
                   R.Is.Does == Action::Release ? Family::Private
                                                : Family::None);
    In.mapOptional("traits", Traits);
    In.mapOptional("unit", R.Is.Unit);
    In.mapOptional("units", R.Units);
    In.mapOptional("shapes", R.Is.Shapes);
    In.mapOptional("released-by", R.Is.ReleasedBy);
    In.mapOptional("shown", R.Shown);
    R.Is.Traits = Traits;
    if (Error E = readRoles(Parameters).moveInto(R.Is.Roles))
      In.setError(toString(std::move(E)));
  }
};

} // namespace llvm::yaml

namespace cudatidy::models {

llvm::Expected<llvm::SmallVector<Role, 8>> readRoles(llvm::StringRef Words) {
  static constexpr llvm::StringLiteral Spellings[] = {
#define ROLE(Name, Spelling) Spelling,
#include "models/Roles.def"
  };
  llvm::SmallVector<llvm::StringRef> Parts;
  llvm::SplitString(Words, Parts, " ,\t");
  llvm::SmallVector<Role, 8> Roles;
  for (llvm::StringRef Word : Parts) {
    const auto *Found = llvm::find(Spellings, Word);
    if (Found == std::end(Spellings))
      return llvm::createStringError("'" + Word +
                                     "' is not a parameter's role");
    Roles.push_back(static_cast<Role>(Found - std::begin(Spellings)));
  }
  return Roles;
}

llvm::Expected<std::vector<Row>> readRows(llvm::StringRef Yaml) {
  std::string Mistake;
  llvm::yaml::Input In(
      Yaml, nullptr,
      [](const llvm::SMDiagnostic &D, void *Context) {
        if (auto &First = *static_cast<std::string *>(Context); First.empty())
          First = ("line " + llvm::Twine(D.getLineNo()) + ", '" +
                   D.getLineContents().trim() + "': " + D.getMessage())
                      .str();
      },
      &Mistake);
  std::vector<Row> Rows;
  In >> Rows;
  if (In.error())
    return llvm::createStringError(Mistake);
  return Rows;
}

} // namespace cudatidy::models
