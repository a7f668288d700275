#include "report/Baseline.h"
#include "files/Paths.h"
#include "files/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudatidy::report {
namespace {

constexpr int64_t Version = 1;
constexpr StringLiteral VersionKey = "cuda-tidy-baseline";

struct Entry {
  Identity Id;
  int Count = 0;
};

bool fromJSON(const json::Value &Value, Entry &E, json::Path Place) {
  json::ObjectMapper Fields(Value, Place);
  int64_t Count = 0;
  if (!(Fields && Fields.map("file", E.Id.File) &&
        Fields.map("function", E.Id.Function) &&
        Fields.map("check", E.Id.Check) && Fields.map("code", E.Id.Code) &&
        Fields.map("count", Count)))
    return false;
  if (Count < 1 || Count > INT_MAX) {
    Place.field("count").report("expected a count of 1 or more");
    return false;
  }
  E.Count = Count;
  return true;
}

Error refuse(StringRef Path, const Twine &Why) {
  return createStringError("cannot use the baseline '" + Path + "': " + Why);
}

} // namespace

// Without Git the root is wherever the user stands, so a file is also known by
// its path from the baseline's folder. The shorter name comes first: it holds
// the least of the checkout's own path.
std::vector<Identity> Baseline::identities(const Finding &F,
                                           Sources &Files) const {
  std::vector<Identity> Result{identify(F, Files)};
  if (auto Name = pathUnder(sys::path::parent_path(Path), F.Where.File)) {
    Identity Other = Result.front();
    Other.File = asUtf8(*Name);
    bool IsShorter = Other.File.size() < Result.front().File.size();
    Result.insert(IsShorter ? Result.begin() : Result.end(), Other);
  }
  return Result;
}

Baseline Baseline::of(ArrayRef<Finding> Findings, StringRef Path,
                      Sources &Files) {
  Baseline Result(Path);
  for (const Finding &F : Findings)
    ++Result.Counts[Result.identities(F, Files).front()];
  return Result;
}

bool Baseline::take(const Finding &F, Sources &Files) {
  for (const Identity &Id : identities(F, Files))
    if (auto Match = Counts.find(Id); Match != Counts.end()) {
      if (--Match->second == 0)
        Counts.erase(Match);
      return true;
    }
  return false;
}

unsigned Baseline::removeAccepted(std::vector<Finding> &Findings,
                                  Sources &Files) const {
  Baseline Left = *this;
  return std::erase_if(Findings,
                       [&](const Finding &F) { return Left.take(F, Files); });
}

Baseline Baseline::unmatched(
    ArrayRef<Finding> Findings, Sources &Files,
    function_ref<bool(StringRef, const std::string &)> IsStale) const {
  Baseline Left = *this;
  for (const Finding &F : Findings)
    Left.take(F, Files);
  std::erase_if(Left.Counts, [&](const auto &Counted) {
    const Identity &Id = Counted.first;
    // Its file is named from either folder.
    return !IsStale(realPath(absolutePath(Id.File, Files.root())), Id.Check) ||
           !IsStale(realPath(absolutePath(
                        Id.File, sys::path::parent_path(absolutePath(Path)))),
                    Id.Check);
  });
  return Left;
}

Baseline Baseline::without(const Baseline &Part) const {
  Baseline Rest = *this;
  for (const auto &[Id, Count] : Part.Counts) {
    Rest.Counts[Id] -= Count;
    if (Rest.Counts[Id] == 0)
      Rest.Counts.erase(Id);
  }
  return Rest;
}

uint64_t Baseline::size() const {
  return sum_of(make_second_range(Counts), uint64_t(0));
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef Path) {
  Expected<json::Value> Value = parseJson(Text);
  if (!Value)
    return refuse(Path, "it is not valid JSON: " + toString(Value.takeError()));
  const json::Object *Top = Value->getAsObject();
  std::optional<int64_t> Stored =
      Top ? Top->getInteger(VersionKey) : std::nullopt;
  if (!Stored)
    return refuse(Path, "it is not a cuda-tidy baseline");
  if (*Stored != Version)
    return refuse(Path, "it has format version " + Twine(*Stored) +
                            ", and this cuda-tidy reads version " +
                            Twine(Version));

  std::vector<Entry> Entries;
  json::Path::Root Place("baseline");
  if (!json::ObjectMapper(*Value, Place).map("findings", Entries))
    return refuse(Path, toString(Place.getError()));
  Baseline Result(Path);
  for (const Entry &E : Entries)
    Result.Counts[E.Id] += E.Count;
  return Result;
}

Expected<Baseline> Baseline::read(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return refuse(Path, Buffer.getError().message());
  return parse((*Buffer)->getBuffer(), Path);
}

std::string Baseline::print() const {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{\n  \"" << VersionKey << "\": " << Version << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const auto &Counted : Counts) {
    OS << Comma << "\n    ";
    json::OStream Line(OS);
    Line.object([&] {
      Line.attribute("file", Counted.first.File);
      Line.attribute("function", Counted.first.Function);
      Line.attribute("check", Counted.first.Check);
      Line.attribute("code", Counted.first.Code);
      Line.attribute("count", Counted.second);
    });
  }
  OS << "\n  ]\n}\n";
  return Text;
}

bool Baseline::looksLikeOne(StringRef Text) {
  return Text.trim().empty() || Text.contains(VersionKey);
}

Error Baseline::write() const { return writeFile(Path, print()); }

} // namespace cudatidy::report
