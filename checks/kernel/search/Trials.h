// Runs a kernel once for each choice of inputs that is asked for.
#pragma once

#include "kernel/Fault.h"
#include "kernel/search/Caller.h"
#include "kernel/search/Replays.h"
#include <map>

namespace cudatidy::kernel {

/// What a few blocks of one launch did.
struct Trial : RunTotals {
  Choice Chosen;
  Witness Launch;
  std::map<decltype(Fault().key()), Fault> Faults;
  llvm::BitVector Reached;
  std::bitset<3> GridIsGuessed;
  bool HasChoices = false;

  bool reaches(const Fault &F) const {
    return Reached[F.Here.At] &&
           (!F.There || F.Kind == FaultKind::IndexOverflow ||
            Reached[F.There->At]);
  }
  bool shows(const Fault &F) const { return Faults.contains(F.key()); }
};

class Trials {
public:
  Trials(const Code &Kernel, Caller &Host, Replays &Earlier)
      : Kernel(Kernel), Host(Host), Earlier(Earlier) {}

  /// Null if the host code, or an assertion in the kernel, rules it out.
  const Trial *run(const Choice &C);

  uint64_t Steps = 0;

private:
  std::optional<Trial> recallOrRun(const Choice &C);

  const Code &Kernel;
  Caller &Host;
  Replays &Earlier;
  std::map<Choice, std::optional<Trial>> Done;
};

} // namespace cudatidy::kernel
