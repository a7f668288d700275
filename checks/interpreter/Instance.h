// An object on which the members of a class run where no caller is in view. It
// is as the constructor leaves it, less all that any other member may change.
// So a finding needs no particular order of calls, and no order can prevent it.
#pragma once

#include "interpreter/Interpreter.h"
#include "program/Classes.h"
#include <set>

namespace cudatidy::engine {

class Instance {
public:
  Instance(Interpreter &Runner, Interface Class)
      : Runner(Runner), M(Runner.machine()), Class(std::move(Class)) {}

  /// False if that costs too much, or the constructor never returns.
  bool construct();
  /// It is a part of the construction, and so cannot be run on the object.
  bool constructsWith(const Routine &Member) const {
    return &Member == Initializer;
  }
  void run(const Routine &Member);

private:
  struct Change {
    enum Kinds : uint8_t { Bytes, Lifetime, Escape, Loss } Kind;
    RegionId Of;
    int64_t Offset = 0, Size = 0;

    auto operator<=>(const Change &) const = default;
  };

  bool runConstructor();
  /// Where the constructor makes nothing, the one member that does must follow
  /// it.
  bool runInitializer();
  bool holdsResource();
  void settle();
  /// Makes the state that of the object after any members but Except.
  void restore(const Routine *Except);
  void noteChanges(const State &Before, std::set<Change> &Into);

  Interpreter &Runner;
  Machine &M;
  Interface Class;
  RegionId Self = 0;
  const Routine *Initializer = nullptr;
  /// The regions from this one on were made after the constructor.
  RegionId FirstLater = 0;
  State Constructed;
  /// In the order of the members.
  std::vector<std::set<Change>> Changes;
  uint64_t Allowance = limits::StepsInRehearsal;
};

} // namespace cudatidy::engine
