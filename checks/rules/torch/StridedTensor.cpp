#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class StridedTensorCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onAccess(const Access &A, ProgramPoint &Now) override {
    bool IsIndexed = A.During
                         ? A.Launched && Now.values().varies(A.Target.Offset)
                         : !A.Target.Offset.isConstant();
    Site At = placeOf(A);
    if (IsIndexed && tensorIn(A.Target.Id) &&
        Judged.insert({At.At, A.Target.Id}).second)
      check(At, (A.During ? describe(*A.During) : "the host") + " indexes ",
            A.Target.Id, Now);
  }

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    // A constant size may be that of one element.
    if (T.Bytes.isTracked() && !T.Bytes.isConstant())
      for (const Transfer::End *End : {&T.From, &T.To})
        check(T.At, callName(T.Row->Name) + " takes ", End->At.Id, Now);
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

  void check(Site At, const std::string &Use, RegionId Block,
             ProgramPoint &Now) {
    const OpenTensor *T = tensorIn(Block);
    Values &V = Now.values();
    if (!T || T->StridesFrom.isConstant() || V.hasChoice(T->StridesFrom) ||
        llvm::is_contained(WithStridesRead, T->StridesFrom) ||
        !Now.canHold(V.equal(T->IsDense, Value::of(0))))
      return;
    reportOnce({At,
                Use + T->Name +
                    " as a dense array, so it uses the wrong elements for a "
                    "strided tensor such as x.t()",
                "check is_contiguous() with TORCH_CHECK, or use the tensor "
                "that contiguous() returns",
                T->At, "the pointer of " + T->Name + " is taken here"},
               Now);
  }

  std::vector<Value> WithStridesRead;
  std::set<std::pair<const ir::Instruction *, RegionId>> Judged;
};

} // namespace

const CheckDefinition checks::StridedTensor = {
    {"cuda-torch-strided-tensor", Level::Portability,
     "A tensor is indexed as a dense array, and nothing makes sure that "
     "it is contiguous."},
    create<StridedTensorCheck>};

} // namespace cudatidy
