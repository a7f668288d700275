#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class DeadTensorCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onAccess(const Access &A, ProgramPoint &Now) override {
    // On the host, no stream's order can make up for it.
    if (!A.During)
      if (Report Made = check(A.At, A.Target.Id, "used", Now); A.Target.FreedAt)
        Made.asRemark(false);
  }

private:
  void onWork(const TensorWork &W, ProgramPoint &Now) override {
    for (RegionId Block : W.Blocks)
      check(W.At, Block, "given to " + W.Name, Now);
  }

  Report check(Site At, RegionId Block, const std::string &Use,
               ProgramPoint &Now) {
    const OpenTensor *T = tensorIn(Block);
    if (!T || !read(*T, LifeField::Uses, Now).is(0))
      return Report(nullptr);
    bool IsAlways = read(*T, LifeField::MayBeOriginal, Now).is(0);
    return reportOnce(
        {At,
         "the pointer of " + T->Name + " is " + Use +
             " after that tensor has died" +
             (IsAlways ? "" : ", whenever it had to be a copy, as for x.t()") +
             "; the next tensor may be given its memory",
         "keep the tensor in a named variable until its last use", T->At,
         "the pointer of " + T->Name + " is taken here"},
        Now);
  }
};

} // namespace

const CheckDefinition checks::DeadTensor = {
    {"cuda-torch-dead-tensor", Level::Portability,
     "The pointer of a tensor is used after the tensor has given its memory "
     "back."},
    create<DeadTensorCheck>};

} // namespace cudatidy
