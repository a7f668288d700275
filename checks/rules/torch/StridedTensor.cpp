#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class StridedTensorCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onAccess(const Access &A, ProgramPoint &Now) override {
    const OpenTensor *T = A.Launched ? tensorIn(A.Target.Id) : nullptr;
    Values &V = Now.values();
    if (!T || !V.varies(A.Target.Offset) || T->StridesFrom.isConstant() ||
        V.hasChoice(T->StridesFrom) ||
        llvm::is_contained(WithStridesRead, T->StridesFrom) ||
        !Judged.insert({A.Launched->At.At, A.Target.Id}).second ||
        !Now.canHold(V.equal(T->IsDense, Value::of(0))))
      return;
    reportOnce(A.Launched->At,
               describe(*A.During) + " indexes " + T->Name +
                   " as a dense array, so it uses the wrong elements for a "
                   "strided argument such as x.t()",
               Now)
        .note(T->At, "its pointer is taken here")
        .advise("check is_contiguous() with TORCH_CHECK, or use the tensor "
                "that contiguous() returns");
  }

private:
  void startRun() override {
    WithStridesRead.clear();
    Judged.clear();
  }

  void onNote(llvm::StringRef Kind, Site, Arguments A,
              ProgramPoint &) override {
    if (Kind == "strides" && !llvm::is_contained(WithStridesRead, A[0].Raw))
      WithStridesRead.push_back(A[0].Raw);
  }

  std::vector<Value> WithStridesRead;
  std::set<std::pair<const ir::Instruction *, RegionId>> Judged;
};

} // namespace

const CheckDefinition checks::StridedTensor = {
    {"cuda-torch-strided-tensor", Level::Portability, "A kernel indexes a tensor as a dense array, and nothing makes sure that it is contiguous."},
    create<StridedTensorCheck>};

} // namespace cudatidy
