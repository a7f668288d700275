#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class NumelOverflowCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onNarrowing(const Narrowing &N, ProgramPoint &Now) override {
    Values &V = Now.values();
    // A multiple of the count, such as its bytes, wraps even sooner.
    for (const Count &C : Counts)
      if (int64_t Factor =
              V.stride(N.From) / std::max<int64_t>(V.stride(C.Is), 1);
          Factor > 0 && V.scale(C.Is, Factor).Terms == N.From.Terms)
        return Narrowed.push_back(
            {N.At, C,
             V.Logic.both(Now.path(), V.less(Value::of(N.Most), N.From)),
             llvm::bit_width(uint64_t(N.Most / Factor))});
  }

private:
  struct Count {
    Value Is;
    std::string Name;
  };
  struct Loss {
    Site At;
    Count Of;
    Condition When;
    int Bits;
  };

  void startRun() override {
    Counts.clear();
    Narrowed.clear();
  }

  void onNote(llvm::StringRef Kind, Site, Arguments A,
              ProgramPoint &) override {
    if (Kind != "extent" || !A[2].Raw.is(-1) || !A[1].Raw.isTracked() ||
        A[1].Raw.isConstant())
      return;
    llvm::erase_if(Counts, [&](const Count &C) { return C.Is == A[1].Raw; });
    Counts.push_back({A[1].Raw, quoted(A[0].Text, "a tensor")});
  }

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    // No wider type would help a grid.
    llvm::erase_if(Narrowed, [&](const Loss &Each) {
      return Each.Bits == 32 && llvm::any_of(L.Grid, [&](Value Axis) {
               return Axis.Terms == Each.Of.Is.Terms;
             });
    });
    judge(Now);
  }
  void onWork(const TensorWork &, ProgramPoint &Now) override { judge(Now); }

  /// Until the device is given work, a check of the size may still come.
  void judge(ProgramPoint &Now) {
    for (const Loss &L : std::exchange(Narrowed, {}))
      if (Now.canHold(L.When))
        reportOnce(
            {L.At,
             "the element count of " + L.Of.Name +
                 " is narrowed to 32 bits, so it wraps for a tensor of 2^" +
                 std::to_string(L.Bits) + " elements",
             "keep it in an int64_t, or reject such a tensor with TORCH_CHECK"},
            Now);
  }

  std::vector<Count> Counts;
  std::vector<Loss> Narrowed;
};

} // namespace

const CheckDefinition checks::NumelOverflow = {
    {"cuda-torch-numel-overflow", Level::Portability,
     "The number of elements in a tensor is narrowed to 32 bits."},
    create<NumelOverflowCheck>};

} // namespace cudatidy
