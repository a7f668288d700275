// Runs a kernel once for each choice of inputs that is asked for.
#pragma once

#include "kernel/Fault.h"
#include "kernel/search/Caller.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace cudatidy::kernel {

/// What a few blocks of one launch did.
struct Trial {
  Choice Chosen;
  Witness Launch;
  std::map<decltype(Fault().key()), Fault> Faults;
  llvm::BitVector Reached;
  std::bitset<3> GridIsGuessed;
  unsigned Blocks = 0;
  bool HasChoices = false, TestedData = false, IsFinished = true;

  bool reaches(const Fault &F) const {
    return Reached[F.Here.At] &&
           (!F.There || F.Kind == FaultKind::IndexOverflow ||
            Reached[F.There->At]);
  }
  bool shows(const Fault &F) const { return Faults.contains(F.key()); }
};

class Trials {
public:
  Trials(const Code &Kernel, Caller &Host) : Kernel(Kernel), Host(Host) {}

  /// Null if the host code, or an assertion in the kernel, rules it out.
  const Trial *run(const Choice &C);

  uint64_t Steps = 0;

private:
  std::optional<Trial> simulate(const Choice &C);

  const Code &Kernel;
  Caller &Host;
  std::map<Choice, std::optional<Trial>> Done;
};

} // namespace cudatidy::kernel
