// A check listens to the engine, looks at one call's syntax, or words a fault
// that was replayed inside a kernel.
#pragma once

#include "check/CheckInfo.h"
#include "check/Reporter.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

namespace lower {
struct SeenCall;
} // namespace lower
namespace kernel {
struct Verdict;
} // namespace kernel

/// The GPUs that the program is meant for.
struct Target {
  bool ImplicitMapHost = true;
  bool PageableMemoryAccess = false;
  bool ConcurrentManagedAccess = true;
};

class Check : public engine::Listener {
public:
  Check(const CheckInfo &Info, Reporter &Out, const Target &Gpu)
      : Gpu(Gpu), Info(Info), Out(Out) {}

protected:
  /// With no Cause, the place is the cause.
  Report report(engine::Site At, const llvm::Twine &Message,
                const std::string &Cause = "") {
    return Out.report(Info, At, Message, Cause);
  }

  const Target &Gpu;

private:
  const CheckInfo &Info;
  Reporter &Out;
};

struct KernelFinding : Finding {
  /// Of the findings of a check that share one, only the first is shown.
  std::string Cause;
};

struct CheckDefinition {
  CheckInfo Info;
  std::unique_ptr<Check> (*Create)(const CheckInfo &, Reporter &,
                                   const Target &) = nullptr;
  std::optional<Finding> (*JudgeCall)(const lower::SeenCall &) = nullptr;
  std::optional<KernelFinding> (*JudgeFault)(const kernel::Verdict &) = nullptr;
  std::vector<Finding> (*JudgeFunction)(const clang::FunctionDecl &) = nullptr;
};

template <typename Kind>
std::unique_ptr<Check> create(const CheckInfo &Info, Reporter &Out,
                              const Target &Gpu) {
  return std::make_unique<Kind>(Info, Out, Gpu);
}

namespace checks {
#define CHECK(Definition) extern const CheckDefinition Definition;
#include "check/Checks.def"
} // namespace checks

} // namespace cudatidy
