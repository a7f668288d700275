#include "analysis/Coverage.h"
#include "check/Wording.h"
#include "program/Slots.h"
#include "llvm/Demangle/Demangle.h"

using namespace cudatidy::engine;

namespace cudatidy {

static void explain(const Trail &T, Side Expected, BlindSpot &Spot) {
  Spot.LostAt = T.In->locate(T.At);
  std::string Kind = Expected == Side::Host ? "host" : "device";
  auto Annotate = [&](const std::string &Name) {
    Spot.Option = "MemorySpaces";
    Spot.Entry = Name + ": " + Kind;
  };
  if (T.From == Trail::Slot) {
    Annotate(nameOf(*T.Holder));
    Spot.Reason =
        "it is read from " + quoted(nameOf(*T.Holder), "") +
        ", and not all that is stored there is known to be of one kind";
  } else if (T.From == Trail::Parameter) {
    Annotate((T.Function + "(" + T.Name + ")").str());
    Spot.Reason = "it is the parameter " + quoted(T.Name, "") + " of " +
                  quoted(T.Function, "") + ", and no call of that was followed";
  } else if (T.From == Trail::Call) {
    std::string Signature = llvm::demangle(T.Function);
    std::string Name =
        withoutTemplateArguments(llvm::StringRef(Signature).split('(').first);
    Spot.Reason =
        "it comes from " + quoted(Name, "a call") + ", which was not followed";
    if (!Name.empty()) {
      Spot.Option = "LibraryFunctions";
      Spot.Entry = Name + ": allocates-" + Kind + "(...)";
    }
  } else {
    Spot.Reason = "it is read from " + quoted(T.Name, "memory") +
                  ", whose contents are not known";
  }
}

static auto keyOf(Site At) {
  return std::pair(At.module().text(At.At->Where.File), At.At->Where.Offset);
}

void Coverage::count(Places &In, Site At, size_t Index, const Pointer &P,
                     Side Expected, ProgramPoint &Now) {
  llvm::SmallVector<Argument, 0> &Arguments = In[keyOf(At)];
  Arguments.resize(std::max(Arguments.size(), Index + 1));
  Argument &A = Arguments[Index];
  // A model follows its library's block, even where the caller picks the side.
  bool IsModelled = P.Block && P.Block->Owner == models::Family::Private;
  A.IsKnown |= P.Kind != Space::Unknown || P.Raw.is(0) || IsModelled;
  if (A.IsKnown || (A.Unknown && !A.Unknown->Option.empty()))
    return;
  A.Unknown = {At.location(), P.Text.str(), At.location(),
               "it may be one of several kinds, or is computed in a way that "
               "is not followed"};
  if (const Trail *Lost = Now.trailOf(P.Raw))
    explain(*Lost, Expected, *A.Unknown);
}

void Coverage::onLaunch(const Launch &L, ProgramPoint &Now) {
  Site At = L.At.inUserCode();
  if (At.In->Code->In->IsContext)
    return;
  Launches.try_emplace(keyOf(At));
  for (auto [Index, P] : llvm::enumerate(L.Arguments))
    count(Launches, At, Index, P, Side::Device, Now);
}

void Coverage::onTransfer(const Transfer &T, ProgramPoint &Now) {
  Site At = T.At.inUserCode();
  if (At.In->Code->In->IsContext || T.Row->Does == models::Action::Fill)
    return;
  for (size_t Index = 0; const Transfer::End *End : {&T.To, &T.From})
    if (End->IsPresent)
      count(Copies, At, Index++, End->At, End->Claimed, Now);
}

void Coverage::addTo(Statistics &Seen) const {
  Seen.Launches += Launches.size();
  Seen.Copies += Copies.size();
  for (const Places *Kind : {&Launches, &Copies})
    for (const auto &[Place, Arguments] : *Kind)
      for (const Argument &A : Arguments) {
        ++Seen.Pointers;
        Seen.KnownPointers += A.IsKnown;
        if (!A.IsKnown && A.Unknown)
          Seen.BlindSpots.push_back(*A.Unknown);
      }
  llvm::sort(Seen.BlindSpots, [](const BlindSpot &A, const BlindSpot &B) {
    return std::tie(A.Where, A.Pointer, A.LostAt) <
           std::tie(B.Where, B.Pointer, B.LostAt);
  });
}

} // namespace cudatidy
