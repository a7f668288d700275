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
  Made->Block = causeOf(*Block);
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

Report &Report::asRemark(bool Is) {
  if (Made)
    Made->Shown = Is ? Severity::Remark : Severity::Warning;
  return *this;
}

bool Reporter::claim(const Location &Where, llvm::StringRef Check, bool IsBug) {
  return Places.insert({Where, IsBug ? "" : Check.str()}).second;
}

Report Reporter::report(const CheckInfo &Info, Site At,
                        const llvm::Twine &Message, const std::string &Cause) {
  At = At.inUserCode();
  Location Where = At.location();
  // The same mistake in another function needs a fix of its own.
  if (!Cause.empty() &&
      !Causes
           .insert(
               {Info.Name, Cause,
                Info.Kind == Level::Portability ? "" : functionOf(At).str()})
           .second)
    return Report(nullptr);
  bool IsBug = Info.Kind == Level::Bug;
  if (!claim(Where, Info.Name, IsBug))
    return Report(nullptr);
  Findings.push_back(
      {{Where, Info.Name.str(), IsBug ? Severity::Warning : Severity::Remark,
        Message.str(), functionOf(At).str()},
       Cause});
  return Report(&Findings.back(), At);
}

void Reporter::add(const Finding &F) {
  if (claim(F.Where, F.Check, F.Shown == Severity::Warning))
    Findings.push_back({F});
}

void Reporter::doubt(const engine::Region &Block) {
  Doubted.insert(causeOf(Block));
}

std::vector<Finding> Reporter::take() {
  std::vector<Finding> Kept;
  for (Draft &F : Findings)
    if (!Withdrawn.contains({F.Check, F.Cause}) && !Doubted.contains(F.Block))
      Kept.push_back(std::move(F));
  llvm::sort(Kept);
  return Kept;
}

} // namespace cudatidy
