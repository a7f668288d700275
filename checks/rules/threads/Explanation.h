// Builds the finding for a fault inside a kernel.
#pragma once

#include "check/Check.h"
#include "kernel/Fault.h"

namespace cudatidy {

/// "thread 3", "thread (3, 1) of block 2".
std::string threadOf(const kernel::Verdict &V, const kernel::Party &P);
/// "reads", "writes", "atomically updates".
llvm::StringRef verbOf(const kernel::Party &P);
/// "'tile'", as the code at the fault calls it if it has no name of its own.
std::string memoryOf(const kernel::Verdict &V);
/// "element 128 of 'tile'".
std::string elementOf(const kernel::Verdict &V);
/// That of the whole struct, where the access is to a member of an element.
int64_t elementSizeOf(const kernel::Verdict &V);
/// "0xffff".
std::string maskOf(const kernel::Verdict &V);
Location placeOf(const kernel::Verdict &V, const kernel::Party &P);

class Explanation {
public:
  Explanation(const CheckInfo &Info, const kernel::Verdict &V,
              const kernel::Party &At, const llvm::Twine &Message);

  /// With the calls that lead to P, where they are not the finding's own.
  Explanation &note(const kernel::Party &P, const llvm::Twine &Message);
  /// Where the memory is declared or allocated, and its size.
  Explanation &memory();
  Explanation &fix(const std::optional<Edit> &Certain);
  /// Adds the calls, the launch, and what to do. Of the findings with one
  /// cause, only the first is shown.
  KernelFinding advise(const llvm::Twine &Advice,
                       const std::string &Cause = "");

private:
  void noteCalls(const kernel::Party &P);

  const kernel::Verdict &V;
  kernel::Party At;
  Finding Made;
};

} // namespace cudatidy
