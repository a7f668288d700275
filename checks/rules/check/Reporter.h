// Collects findings: along any path, one for each cause and one for each place.
// A finding needs a witness of its path, and once made is never withdrawn.
#pragma once

#include "check/CheckInfo.h"
#include "interpreter/Events.h"
#include <deque>
#include <map>
#include <set>

namespace cudatidy {

/// A finding under construction. For a repeat, all of this does nothing.
class Report {
public:
  explicit Report(Finding *Made, engine::Site At = {}) : Made(Made), At(At) {}

  Report &note(const Location &Where, const llvm::Twine &Message);
  /// Followed by the call that leads there, where that tells more.
  Report &note(engine::Site Where, const llvm::Twine &Message);
  /// Where the memory or the handle comes from.
  Report &origin(const engine::Region *Block);
  /// What to do. It ends the finding, after the calls that lead to it.
  Report &advise(const llvm::Twine &Message,
                 const std::optional<Location> &Where = {});
  Report &insertBefore(const ir::Module &M, const ir::Statement &S,
                       const llvm::Twine &Code);
  Report &asRemark(bool Is = true);
  /// Adds an edit to the fix, unless it is there already.
  Report &insert(const Location &Where, const llvm::Twine &Text);
  /// Adds another place with the same mistake to a finding that is finished.
  Report &extend(const llvm::Twine &Message, const Location &Where,
                 const llvm::Twine &Note);
  explicit operator bool() const { return Made != nullptr; }

private:
  Finding *Made;
  engine::Site At;
};

class Reporter : public engine::Listener {
public:
  Report report(const CheckInfo &Info, engine::Site At,
                const llvm::Twine &Message, const std::string &Cause);
  void add(const Finding &F);
  void onRun(engine::ProgramPoint *Point) override;
  void onCall(const engine::LibraryCall &C, engine::ProgramPoint &) override;

  /// Sorted by place.
  std::vector<Finding> take();

private:
  /// Whether a path to here has had a finding among those on Reported.
  bool follows(engine::Condition Reported) const;
  void addThisPath(engine::Condition &Reported) const;
  bool hasWitness();

  std::deque<Finding> Findings;
  engine::ProgramPoint *Now = nullptr;
  /// The places that their syntax has given a warning, which names the cause.
  std::set<Location> Decided;
  /// The paths that have passed such an allocation, which explains what is
  /// unset or lost after it.
  engine::Condition PastDecided = engine::Never;
  /// The last finding of each check at each place.
  std::map<std::pair<Location, llvm::StringRef>, const Finding *> Latest;
  /// In the run in progress, the paths on which each place has had a warning,
  /// and each cause a finding.
  std::map<Location, engine::Condition> Places;
  std::map<std::tuple<llvm::StringRef, std::string, std::string>,
           engine::Condition>
      Causes;
  /// The paths that the run in progress has no witness of.
  std::set<engine::Condition> Unproved;
};

/// Tells apart places, and the calls that lead to them.
std::string causeOf(engine::Site At);
std::string causeOf(const engine::Region &Block);

} // namespace cudatidy
