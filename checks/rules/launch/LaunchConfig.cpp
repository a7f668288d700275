#include "check/Check.h"
#include "check/Defaults.h"
#include "check/Wording.h"
#include "models/DeviceProperties.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class LaunchConfigCheck : public Check {
public:
  using Check::Check;

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    withDefaults(Now, {L.Grid[0], L.Grid[1], L.Block[0], L.Block[1]}, [&] {
      Launch Resolved{L.At, L.Kernel};
      for (unsigned Axis = 0; Axis < 3; ++Axis) {
        Resolved.Grid[Axis] = Now.values().resolve(L.Grid[Axis], Now.path());
        Resolved.Block[Axis] = Now.values().resolve(L.Block[Axis], Now.path());
      }
      checkShape(Resolved, Now);
    });
    checkOrder(L, Now);
  }

  void afterLaunch(const Launch &L, ProgramPoint &Now) override {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      checkRounding(L, Axis, Now);
    int64_t Dynamic = Now.values().bounds(L.SharedBytes).Min,
            Static = L.StaticSharedBytes;
    if (Dynamic <= 0 || Dynamic <= models::DefaultSharedLimit - Static ||
        !Now.get<History>().isKnownInFull() ||
        Now.get<Devices>().mayHaveRaisedSharedLimit(L.Kernel))
      return;
    std::string What = "bytes of dynamic shared memory";
    if (Static)
      What += " beside " + std::to_string(Static) + " static ones";
    reject(L, "it asks for " + over(Dynamic, What, models::DefaultSharedLimit),
           "raise the limit first, with cudaFuncSetAttribute and "
           "cudaFuncAttributeMaxDynamicSharedMemorySize");
  }

  void onAccess(const Access &A, ProgramPoint &Now) override {
    if (A.Target.Kind != Space::DynamicShared || !A.Launched)
      return;
    Values &V = Now.values();
    Value Given = A.Launched->SharedBytes;
    // A little past the end may land in padding; a size in elements is far
    // short.
    bool IsFarShort =
        Given.isTracked() && A.Footprint.Size.isTracked() &&
        A.Footprint.Offset.is(0) &&
        V.hasNoNegativePart(V.subtract(A.Footprint.Size, V.scale(Given, 2))) &&
        Now.canHold(V.less(Given, A.Footprint.Size));
    if (!Given.is(0) && !IsFarShort)
      return;
    report(A.Launched->At,
           describe(*A.During) +
               " uses dynamic shared memory, but the launch gives it " +
               (Given.is(0) ? "none" : "too little") +
               ", so it runs out of bounds")
        .note(A.At.location(),
              quoted(A.Target.Block->Name, "it") + " is used here")
        .advise("pass its size in bytes as the launch's third argument");
  }

private:
  void checkShape(const Launch &L, ProgramPoint &Now) {
    using models::BlockLimits, models::GridLimits, models::MostThreads;
    Values &V = Now.values();
    int64_t Threads = 1;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      std::string Along = std::string(" along ") + "xyz"[Axis];
      int64_t Block = V.bounds(L.Block[Axis]).Min,
              Grid = V.bounds(L.Grid[Axis]).Min;
      if (L.Grid[Axis].is(0) || L.Block[Axis].is(0))
        return reject(
            L,
            (L.Grid[Axis].is(0) ? "its grid has 0 blocks"
                                : "its blocks have 0 threads") +
                Along,
            "round the division up, as in (n + threads - 1) / threads, and "
            "skip the launch when there is nothing to do");
      if (Block > BlockLimits[Axis])
        return reject(L,
                      "its blocks have " +
                          over(Block, "threads" + Along, BlockLimits[Axis]),
                      FewerThreads);
      if (Grid > GridLimits[Axis])
        return reject(
            L, "its grid has " + over(Grid, "blocks" + Along, GridLimits[Axis]),
            "put the long dimension along x, or loop in the kernel");
      Threads *= std::max<int64_t>(Block, 1);
    }
    if (Threads > MostThreads)
      return reject(L,
                    "its blocks have " + over(Threads, "threads", MostThreads),
                    FewerThreads);
    if (int64_t Bound = L.Kernel ? L.Kernel->F->MaxThreads : 0;
        Bound && Threads > Bound)
      return reject(L,
                    "its blocks have " + over(Threads, "threads", Bound) +
                        " by its __launch_bounds__",
                    "use fewer threads, or raise the bound");
  }

  /// Some input makes the launch fail; else only a caller that is not in view
  /// can.
  static bool isProved(Value Size, ProgramPoint &Now) {
    return Now.values().isOfInputs(Size);
  }

  /// The count of blocks, (n + threads - 1) / threads, is given as the block.
  void checkOrder(const Launch &L, ProgramPoint &Now) {
    Values &V = Now.values();
    const Symbol *Count = V.loneSymbol(L.Block[0]);
    if (Count && Count->Op == ir::Opcode::Div && L.Grid[0].isConstant() &&
        L.Grid[0].Constant % models::WarpSize == 0 && Count->B == L.Grid[0] &&
        (Count->A.Constant == L.Grid[0].Constant - 1 ||
         L.Block[0].Constant == 1) &&
        Now.canHold(V.less(Value::of(models::MostThreads), L.Block[0])))
      report(L.At, "the grid and the block are swapped, so the launch fails "
                   "for more than " +
                       llvm::Twine(models::MostThreads * L.Grid[0].Constant) +
                       " elements")
          .asRemark(!isProved(L.Block[0], Now))
          .advise(
              "put the number of blocks first, as in <<<blocks, threads>>>");
  }

  /// The kernel's own test of its index asks for a block that the grid lacks.
  void checkRounding(const Launch &L, unsigned Axis, ProgramPoint &Now) {
    Values &V = Now.values();
    Value Count = L.GuardedCount[Axis];
    if (!Count.isTracked() || !L.Block[Axis].isTracked() ||
        V.apply(ir::Opcode::Div, Count, L.Block[Axis]) != L.Grid[Axis])
      return;
    Value Rest = V.apply(ir::Opcode::Rem, Count, L.Block[Axis]);
    if (Now.canHold(V.less(Value::of(0), Rest)))
      report(L.At, "kernel " +
                       quoted(L.Kernel->M->text(L.Kernel->F->Name), "") +
                       " has no thread for its last " +
                       (Rest.isConstant()
                            ? std::to_string(Rest.Constant) + " elements"
                            : "elements unless their number is a multiple of "
                              "the block's size") +
                       ", because the grid is rounded down" +
                       (Axis ? std::string(" along ") + "xyz"[Axis] : ""))
          .asRemark(!isProved(Rest, Now))
          .advise("round the division up, as in (n + threads - 1) / threads");
  }

  static constexpr llvm::StringRef FewerThreads =
      "use smaller blocks and more of them; the grid comes first in <<<grid, "
      "block>>>";

  static std::string over(int64_t Count, const std::string &What,
                          int64_t Limit) {
    return std::to_string(Count) + " " + What + ", over the limit of " +
           std::to_string(Limit);
  }

  void reject(const Launch &L, const std::string &Why, llvm::StringRef Advice) {
    llvm::StringRef Name = L.Kernel ? L.Kernel->M->text(L.Kernel->F->Name) : "";
    report(L.At, quoted(Name, "this kernel") + " never runs: " + Why)
        .advise(Advice);
  }
};

} // namespace

const CheckDefinition checks::LaunchConfig = {
    {"cuda-launch-config", Level::Bug,
     "A launch has an empty or oversized grid or block, or too little dynamic "
     "shared memory."},
    create<LaunchConfigCheck>};

} // namespace cudatidy
