#include "check/Reporter.h"
#include "check/Wording.h"
#include "ir/Limits.h"

namespace cudatidy {

using engine::Site;

static std::string placeOf(const Location &L) {
  return L.File + ":" + std::to_string(L.Offset) + ":" +
         std::to_string(L.Line) + " ";
}

std::string causeOf(Site At) {
  std::string Key;
  for (unsigned Calls = 0; At && Calls < limits::CallsInCause;
       At = At.In->Caller, ++Calls)
    Key += placeOf(At.location());
  return Key;
}

std::string causeOf(const engine::Region &Block) {
  return Block.Origin ? causeOf(Block.Origin) : placeOf(Block.location());
}

static llvm::StringRef functionOf(Site At) {
  return At.module().text(At.function().Name);
}

Report &Report::note(const Location &Where, const llvm::Twine &Message) {
  if (Made && Where.Line)
    Made->Notes.push_back({Where, Message.str()});
  return *this;
}

Report &Report::note(Site Where, const llvm::Twine &Message) {
  if (!Made || !Where)
    return *this;
  Where = Where.inUserCode();
  note(Where.location(), Message);
  // In a helper, the line says little until one sees which call of it is meant.
  auto LeadsToFinding = [&](const engine::Activation *Call) {
    for (Site S = At; S; S = S.In->Caller)
      if (S.In == Call)
        return true;
    return false;
  };
  Site Callee, Call = Where;
  for (; Call && !LeadsToFinding(Call.In);
       Call = Call.In->Caller ? Call.In->Caller.inUserCode() : Site())
    Callee = Call;
  if (Call && Callee && Call.location() != Made->Where)
    note(Call.location(),
         "by way of '" + functionOf(Callee) + "', called here");
  return *this;
}

Report &Report::origin(const engine::Region *Block) {
  if (!Made || !Block || Block->Kind == engine::Space::Unknown)
    return *this;

  return Block->Origin ? note(Block->Origin, originOf(*Block))
                       : note(Block->location(), originOf(*Block));
}

Report &Report::advise(const llvm::Twine &Message,
                       const std::optional<Location> &Where) {
  if (!Made)
    return *this;
  Site Inner = At;
  for (unsigned Shown = 0; Inner.In->Caller && Shown < limits::CallsShown;
       ++Shown) {
    Site Outer = Inner.In->Caller.inUserCode();
    note(Outer.location(), "in '" + functionOf(Inner) + "', called here");
    Inner = Outer;
  }
  return note(Where.value_or(Made->Where), Message);
}

Report &Report::insertBefore(const ir::Module &M, const ir::Statement &S,
                             const llvm::Twine &Code) {
  if (Made)
    Made->Fix.push_back(
        {M.locate(S.Begin), 0, (Code + M.text(S.Separator)).str()});
  return *this;
}

Report &Report::insert(const Location &Where, const llvm::Twine &Text) {
  if (Edit New{Where, 0, Text.str()};
      Made && !llvm::is_contained(Made->Fix, New))
    Made->Fix.push_back(std::move(New));
  return *this;
}

Report &Report::extend(const llvm::Twine &Message, const Location &Where,
                       const llvm::Twine &Note) {
  if (Made) {
    Made->Message = Message.str();
    Made->Notes.insert(Made->Notes.end() - 1, {Where, Note.str()});
  }
  return *this;
}

Report &Report::asRemark(bool Is) {
  if (Made)
    Made->Shown = Is ? Severity::Remark : Severity::Warning;
  return *this;
}

void Reporter::onRun(engine::ProgramPoint *Point) {
  Now = Point;
  Places.clear();
  Causes.clear();
  Unproved.clear();
  PastDecided = engine::Never;
}

void Reporter::onCall(const engine::LibraryCall &C, engine::ProgramPoint &) {
  if (!Decided.empty() && C.Row->Does == models::Action::Allocate &&
      Decided.contains(C.At.location()))
    addThisPath(PastDecided);
}

bool Reporter::hasWitness() {
  if (!Now)
    return true;
  if (!Unproved.contains(Now->path()) && Now->canHold(engine::Always))
    return true;
  Unproved.insert(Now->path());
  return false;
}

bool Reporter::follows(engine::Condition Reported) const {
  return (Now ? Now->values().Logic.both(Reported, Now->state().Path)
              : Reported) != engine::Never;
}

void Reporter::addThisPath(engine::Condition &Reported) const {
  engine::Conditions *Logic = Now ? &Now->values().Logic : nullptr;
  Reported = Logic && Logic->weight(Reported) <= limits::PathWeight
                 ? Logic->either(Reported, Now->state().Path)
                 : engine::Always;
}

Report Reporter::report(const CheckInfo &Info, Site At,
                        const llvm::Twine &Message, const std::string &Cause) {
  At = At.inUserCode();
  Location Where = At.location();
  bool IsBug = Info.Kind == Level::Bug;
  // The same mistake in another function, or in the other arm of a test, needs
  // a fix of its own.
  engine::Condition None = engine::Never;
  engine::Condition &OfCause =
      Cause.empty()
          ? None
          : Causes[{Info.Name, Cause,
                    Info.Kind == Level::Portability ? ""
                                                    : functionOf(At).str()}];
  if (follows(OfCause) || !hasWitness())
    return Report(nullptr);
  addThisPath(OfCause);
  if (IsBug) {
    if (Decided.contains(Where) || follows(Places[Where]) ||
        (Info.RestsOnAbsence && follows(PastDecided)))
      return Report(nullptr);
    // What is merely unset must not hide a crash at the same place.
    if (!Info.RestsOnAbsence)
      addThisPath(Places[Where]);
  }

  // A check for a bug may give a remark on one path and a warning on another.
  const Finding *&Last = Latest[{Where, Info.Name}];
  if (Last && (!IsBug || Last->Shown == Severity::Warning))
    return Report(nullptr);
  Last = &Findings.emplace_back(Finding{
      Where, Info.Name.str(), IsBug ? Severity::Warning : Severity::Remark,
      Message.str(), functionOf(At).str()});
  return Report(&Findings.back(), At);
}

void Reporter::add(const Finding &F) {
  if (F.Shown == Severity::Remark || Decided.insert(F.Where).second)
    Findings.push_back(F);
}

std::vector<Finding> Reporter::take() {
  std::vector<Finding> Sorted(std::move_iterator(Findings.begin()),
                              std::move_iterator(Findings.end()));
  llvm::sort(Sorted);
  Sorted.erase(llvm::unique(Sorted,
                            [](const Finding &A, const Finding &B) {
                              return A.Where == B.Where && A.Check == B.Check;
                            }),
               Sorted.end());
  return Sorted;
}

} // namespace cudatidy
