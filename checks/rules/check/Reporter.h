// Collects findings: one for each cause, and one for each place.
#pragma once

#include "check/CheckInfo.h"
#include "interpreter/Events.h"
#include <deque>
#include <set>

namespace cudatidy {

/// A finding, and what it may yet be taken back by.
struct Draft : Finding {
  std::string Cause;
  /// The cause of the block that it is about.
  std::string Block;
};

/// A finding under construction. For a repeat, all of this does nothing.
class Report {
public:
  explicit Report(Draft *Made, engine::Site At = {}) : Made(Made), At(At) {}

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

private:
  Draft *Made;
  engine::Site At;
};

class Reporter {
public:
  Report report(const CheckInfo &Info, engine::Site At,
                const llvm::Twine &Message, const std::string &Cause);
  void add(const Finding &F);
  /// Takes back the findings with this cause, past and future.
  void withdraw(const CheckInfo &Info, const std::string &Cause) {
    Withdrawn.insert({Info.Name.str(), Cause});
  }

  /// The same, for the findings about a block.
  void doubt(const engine::Region &Block);

  /// Sorted by place.
  std::vector<Finding> take();

private:
  bool claim(const Location &Where, llvm::StringRef Check, bool IsBug);

  std::deque<Draft> Findings;
  std::set<std::string> Doubted;
  std::set<std::pair<Location, std::string>> Places;
  std::set<std::tuple<llvm::StringRef, std::string, std::string>> Causes;
  std::set<std::pair<std::string, std::string>> Withdrawn;
};

/// Tells apart places, and the calls that lead to them.
std::string causeOf(engine::Site At);
std::string causeOf(const engine::Region &Block);

} // namespace cudatidy
