#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class NumelOverflowCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onNarrowing(const Narrowing &N, ProgramPoint &Now) override {
    auto It = Counts.find(N.From.Terms);
    Values &V = Now.values();
    if (It == Counts.end() || !Now.canHold(V.less(Value::of(N.Most), N.From)))
      return;
    reportOnce(N.At,
               "the element count of " + It->second.Name +
                   " is narrowed to 32 bits, so it wraps for a tensor of 2^" +
                   llvm::Twine(llvm::bit_width(uint64_t(N.Most))) +
                   " elements",
               Now)
        .note(It->second.At, "the count is taken here")
        .advise("keep it in an int64_t, or reject such a tensor with "
                "TORCH_CHECK");
  }

private:
  void startRun() override { Counts.clear(); }

  void onNote(llvm::StringRef Kind, Site At, Arguments A,
              ProgramPoint &) override {
    if (Kind == "extent" && A[2].Raw.is(-1) && A[1].Raw.isTracked() &&
        !A[1].Raw.isConstant())
      Counts[A[1].Raw.Terms] = {At, quoted(A[0].Text, "a tensor")};
  }

  struct Count {
    Site At;
    std::string Name;
  };
  std::map<TermsId, Count> Counts;
};

} // namespace

const CheckDefinition checks::NumelOverflow = {
    {"cuda-torch-numel-overflow", Level::Portability, "The number of elements in a tensor is narrowed to 32 bits."},
    create<NumelOverflowCheck>};

} // namespace cudatidy
