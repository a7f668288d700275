#include "cli/Coverage.h"
#include "cli/SourceView.h"
#include <map>

using namespace llvm;

namespace cudatidy {

namespace {
struct Remedy {
  std::string Option, Entry;
  size_t Pointers = 0;
};
} // namespace

/// The entry that the most trails end at.
static std::optional<Remedy> bestRemedy(const Statistics &Seen) {
  std::map<std::pair<std::string, std::string>, size_t> Counts;
  for (const BlindSpot &B : Seen.BlindSpots)
    if (!B.Option.empty())
      ++Counts[{B.Option, B.Entry}];
  auto Best = max_element(Counts, less_second());
  if (Best == Counts.end())
    return std::nullopt;
  return Remedy{Best->first.first, Best->first.second, Best->second};
}

void printCoverage(const Statistics &Seen, raw_ostream &OS) {
  auto At = [&](const Location &Where) -> raw_ostream & {
    return OS << displayName(Where.File) << ':' << Where.Line << ':'
              << Where.Column << ": ";
  };
  for (const BlindSpot &B : Seen.BlindSpots) {
    At(B.Where) << "coverage: the memory of "
                << (B.Pointer.empty() ? "a pointer" : "'" + B.Pointer + "'")
                << " is not known\n";
    At(B.LostAt) << "trail: " << B.Reason << '\n';
  }
  OS << "coverage: the memory of " << Seen.KnownPointers << " of "
     << Seen.Pointers << " pointers is known\n";
  if (std::optional<Remedy> Best = bestRemedy(Seen))
    OS << "coverage: if it is true, this entry in .clang-tidy recovers the "
          "most, up to "
       << Best->Pointers << ":\n  CheckOptions:\n    " << Best->Option
       << ": >\n      " << Best->Entry << '\n';
}

json::Object describeCoverage(const Statistics &Seen,
                              const report::Sources &Files) {
  json::Array Unknown;
  for (const BlindSpot &B : Seen.BlindSpots)
    Unknown.push_back(report::withPlace(
        B.Where, Files,
        json::Object{
            {"pointer", report::asUtf8(B.Pointer)},
            {"trail",
             report::withPlace(
                 B.LostAt, Files,
                 json::Object{{"message", report::asUtf8(B.Reason)}})}}));
  json::Object All{{"pointers", Seen.Pointers},
                   {"known", Seen.KnownPointers},
                   {"unknown", std::move(Unknown)}};
  if (std::optional<Remedy> Best = bestRemedy(Seen))
    All["suggestion"] = json::Object{{"option", Best->Option},
                                     {"entry", report::asUtf8(Best->Entry)},
                                     {"pointers", Best->Pointers}};
  return All;
}

} // namespace cudatidy
