#include "check/Wording.h"
#include "torch/TensorCheck.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy {

using namespace engine;

namespace {

class EmptyAccumulationCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onAccess(const Access &A, ProgramPoint &Now) override {
    const OpenTensor *T = A.Launched ? tensorIn(A.Target.Id) : nullptr;
    if (T && !A.Writes) {
      ReadOn[{A.Target.Raw.Terms, A.Target.Raw.Constant}] = Now.path();
      return;
    }
    auto Read = ReadOn.find({A.Target.Raw.Terms, A.Target.Raw.Constant});
    bool Accumulates = (A.Footprint.IsAtomic && !A.Via.contains("Exch") &&
                        !A.Via.contains("CAS")) ||
                       (Read != ReadOn.end() &&
                        Now.values().Logic.implies(Now.path(), Read->second));
    if (T && Accumulates && !MayBeWritten.contains(A.Target.Id) &&
        !hasEscaped(A.Target.Id, Now) &&
        read(*T, LifeField::IsUnwritten, Now).is(1))
      report(placeOf(A),
             describe(*A.During) + " accumulates into " + T->Name +
                 ", which nothing has filled; the result depends on what the "
                 "memory held before",
             std::to_string(A.Target.Id))
          .note(A.At.location(), "it is read and written here")
          .origin(A.Target.Block)
          .advise("make it with torch::zeros or zeros_like");
    else if (A.Writes)
      MayBeWritten.insert_range(blocksOf(A.Target.Raw, Now));
  }

  void afterLaunch(const Launch &L, ProgramPoint &Now) override {
    MayBeWritten.insert_range(blocksOf(L, Now));
    ReadOn.clear();
  }

private:
  void startRun() override {
    MayBeWritten.clear();
    ReadOn.clear();
  }

  void onOtherCall(const LibraryCall &C, ProgramPoint &Now) override {
    for (const Pointer &P : C.Arguments)
      MayBeWritten.insert_range(blocksOf(P.Raw, Now));
  }

  static bool hasEscaped(RegionId Block, ProgramPoint &Now) {
    const Object *O = Now.get<Memory>().find(Block);
    return O && O->HasEscaped;
  }

  /// On any path so far.
  llvm::DenseSet<RegionId> MayBeWritten;
  /// The addresses that the running kernel has read, each with its path.
  std::map<std::pair<TermsId, int64_t>, Condition> ReadOn;
};

} // namespace

const CheckDefinition checks::EmptyAccumulation = {
    {"cuda-torch-empty-accumulation", Level::Bug,
     "A kernel adds into a tensor from torch::empty that nothing has filled."},
    create<EmptyAccumulationCheck>};

} // namespace cudatidy
