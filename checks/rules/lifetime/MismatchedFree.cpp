#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class MismatchedFreeCheck : public Check {
public:
  using Check::Check;

  void onMisplacedMemory(const MisplacedMemory &M) override {
    Activation In{M.MadeBy->In};
    const FlowGraph::Call &Release = *M.ReleasedBy;
    report({&In, M.MadeBy->At}, quoted(nameOf(*M.Member), "") +
                                    " is given pageable host memory by " +
                                    callName(M.MadeBy->Row->Name) +
                                    ", but the host never uses it, and " +
                                    Release.Row->Name + " cannot release it")
        .note(Release.In->M->locate(Release.At->Where), "it is released here")
        .advise("allocate it with cudaMalloc");
  }

  void onCall(const LibraryCall &C, ProgramPoint &Now) override {
    const Pointer *P = C.find(models::Role::Pointer);
    if (C.Row->Does != models::Action::Release || !P || !P->Block ||
        C.Row->Owner == models::Family::Private)
      return;
    std::string Releases = callName(C.Row->Name);
    bool IsCudas = isCudas(C.Row->Owner);
    if (!accepts(C.Row->Owner, P->Kind))
      report(C.At,
             nameOf(*P) + " points to " + describe(P->Kind) + ", which " +
                 Releases + " cannot release; " +
                 (IsCudas ? "the call fails with cudaErrorInvalidValue"
                          : "the program crashes"),
             causeOf(*P->Block))
          .origin(P->Block)
          .advise(advice(*P));
    else if (IsCudas && P->Kind != Space::Unknown && P->Id &&
             Now.values().bounds(P->Offset).Min > 0)
      report(C.At,
             nameOf(*P) + " points into the middle of its block, so " +
                 Releases + " fails with cudaErrorInvalidValue",
             causeOf(*P->Block))
          .origin(P->Block)
          .advise("keep the pointer that the allocation returned, and release "
                  "that");
  }

private:
  /// Mixing up free and delete is a matter for other tools.
  static bool accepts(models::Family Releaser, Space Kind) {
    bool IsHosts = models::isPageable(Kind) || Kind == Space::Registered;
    bool IsDevices = commonSpace(Kind, Space::Device) != Space::Unknown;
    if (Releaser == models::Family::CudaHost)
      return !IsHosts && !IsDevices;
    if (isDevices(Releaser))
      return !IsHosts && Kind != Space::Pinned;
    return !IsDevices && Kind != Space::Pinned;
  }

  static std::string advice(const Pointer &P) {
    static constexpr llvm::StringRef Releasers[] = {
        "",         "free",         "delete",        "delete[]",
        "cudaFree", "cudaFreeHost", "cudaFreeAsync", ""};
    llvm::StringRef Right = Releasers[static_cast<size_t>(P.Block->Owner)];
    if (Right.empty())
      return "leave it to its owner";
    return (P.Kind == Space::Registered
                ? "call cudaHostUnregister, then release it with "
                : "release it with ") +
           Right.str();
  }
};

} // namespace

const CheckDefinition checks::MismatchedFree = {
    {"cuda-mismatched-free", Level::Bug,
     "Memory is released by the wrong function, or through a pointer into its "
     "block."},
    create<MismatchedFreeCheck>};

} // namespace cudatidy
