#include "interpreter/Engine.h"
#include "interpreter/Instance.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StableHashing.h"
#include <set>

namespace cudatidy::engine {

/// Each module has a copy of the inline functions in its headers; one is
/// enough.
static auto identityOf(const Routine &R) {
  return std::tuple(R.M->text(R.F->Symbol), R.M->text(R.F->Where.File),
                    R.F->Body.size());
}

/// A digest of what R does, in which no name or place has a part.
static uint64_t shapeOf(const Routine &R) {
  uint64_t Sum = 0;
  for (const ir::Instruction &I : R.F->Body)
    if (I.Op != ir::Opcode::Label && !ir::leadsToLabel(I.Op) &&
        I.Op != ir::Opcode::Not)
      Sum += llvm::stable_hash_combine(uint64_t(I.Op), I.OperandCount);
  return Sum;
}

static bool isCandidate(const Linked &All, const Routine &R) {
  return All.Effects.usesCuda(R) && All.Effects.reachesFocus(R);
}

/// The functions that a run may start in, callers first. What is followed
/// depends on what the earlier runs have spent, so their order must not be that
/// of the source.
static std::vector<const Routine *> candidatesOf(const Linked &All) {
  std::vector<unsigned> Depths = All.Effects.depths();
  std::vector<std::tuple<unsigned, uint64_t, unsigned>> Keys;
  for (const Routine &R : All.Code.routines())
    if (isCandidate(All, R))
      Keys.emplace_back(Depths[R.Index], shapeOf(R), R.Index);
  llvm::sort(Keys);
  std::vector<const Routine *> Sorted;
  Sorted.reserve(Keys.size());
  for (auto [Depth, Shape, Index] : Keys)
    Sorted.push_back(&All.Code.routines()[Index]);
  return Sorted;
}

namespace {

/// Starts runs, at most one in each function.
class Driver {
public:
  using Filter = llvm::function_ref<bool(const Routine &)>;

  Driver(Linked &All, llvm::ArrayRef<Listener *> Listeners)
      : All(All), Listeners(Listeners), Candidates(candidatesOf(All)),
        Types(All.Code) {}

  void runAll(ir::FunctionKind Kind, Filter IsEntry) {
    for (const Routine *R : Candidates)
      if (R->F->Kind == Kind && IsEntry(*R) && claim(*R) &&
          !runWithSiblings(*R, IsEntry)) {
        Interpreter Runner(All, *R, Listeners);
        Runner.run();
        count(Runner);
      }
    for (const Routine *R : Candidates)
      if (R->F->Kind == ir::FunctionKind::Host && All.Costs.wasFollowed(*R))
        Covered.insert(identityOf(*R));
  }

  Effort Spent;

private:
  bool claim(const Routine &R) {
    return &R == R.In->Main ||
           (Covered.insert(identityOf(R)).second && All.Costs.admits(R));
  }

  void count(Interpreter &Runner) {
    ++Spent.EntryPoints;
    Spent.Steps += Runner.steps();
  }

  /// The members of a class share the work of constructing an object.
  bool runWithSiblings(const Routine &First, Filter IsEntry) {
    llvm::StringRef Name = First.M->text(First.F->Class);
    if (Name.empty() || Unconstructed.contains(Name))
      return false;
    std::optional<Interface> Class = Types.interfaceOf(First);
    if (!Class)
      return false;
    llvm::sort(Class->Members, [&](const Routine *A, const Routine *B) {
      return std::tuple(A != &First, shapeOf(*A), A->Index) <
             std::tuple(B != &First, shapeOf(*B), B->Index);
    });
    Interpreter Runner(All, First, Listeners);
    Instance Object(Runner, *Class);
    if (!Object.construct()) {
      Unconstructed.insert(Name);
      return false;
    }
    for (const Routine *R : Class->Members)
      if (!Object.constructsWith(*R) &&
          (R == &First || (R->F->Kind == First.F->Kind &&
                           isCandidate(All, *R) && IsEntry(*R) && claim(*R)))) {
        Object.run(*R);
        count(Runner);
      }
    return !Object.constructsWith(First);
  }

  Linked &All;
  llvm::ArrayRef<Listener *> Listeners;
  std::vector<const Routine *> Candidates;
  Classes Types;
  llvm::DenseSet<std::tuple<llvm::StringRef, llvm::StringRef, size_t>> Covered;
  llvm::DenseSet<llvm::StringRef> Unconstructed;
};

} // namespace

Effort run(const Program &P, llvm::ArrayRef<Listener *> Listeners,
           bool KernelsAlone) {
  Linked All(P);
  Driver Runs(All, Listeners);
  Effort &Spent = Runs.Spent;
  for (const ForgottenMember &F : findForgottenMembers(P, All.PointsTo.flows()))
    for (Listener *L : Listeners)
      L->onForgottenMember(F);
  for (const MisplacedMemory &Found : findMisplacedMemory(All.PointsTo))
    for (Listener *L : Listeners)
      L->onMisplacedMemory(Found);

  using enum ir::FunctionKind;
  Runs.runAll(Host, [](const Routine &R) { return &R == R.In->Main; });
  Runs.runAll(Host, [&](const Routine &R) {
    return !All.Effects.isCalled(R) && !All.Costs.wasFollowed(R);
  });
  // What no run has reached: callbacks, virtual functions, and calls that were
  // cut.
  Runs.runAll(Host,
              [&](const Routine &R) { return !All.Costs.wasFollowed(R); });
  if (KernelsAlone)
    Runs.runAll(Kernel, [](const Routine &) { return true; });

  std::set<std::string> GivenUp;
  for (const Routine &R : P.routines())
    if (All.Costs.isGivenUp(R))
      GivenUp.insert(R.M->text(R.F->Name).str());
  Spent.GivenUp.assign(GivenUp.begin(), GivenUp.end());
  return Spent;
}

} // namespace cudatidy::engine
