#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class DeadTensorCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    for (const Pointer &P : L.Arguments)
      check(L.At, P, "given to " + describeKernel(L), Now);
  }

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    for (const Transfer::End *End : {&T.To, &T.From})
      check(T.At, End->At, "given to " + callName(T.Row->Name), Now);
  }

  void onAccess(const Access &A, ProgramPoint &Now) override {
    check(placeOf(A), A.Target, "used", Now);
  }

private:
  void check(Site At, const Pointer &P, const llvm::Twine &Use,
             ProgramPoint &Now) {
    const OpenTensor *T = tensorIn(P.Id);
    if (!T || !read(*T, LifeField::Uses, Now).is(0))
      return;
    bool IsAlways = read(*T, LifeField::MayBeOriginal, Now).is(0);
    reportOnce(At,
               "the pointer of " + T->Name + " is " + Use +
                   " after that tensor has died" +
                   (IsAlways ? ""
                             : ", whenever it had to be a copy, as for x.t()") +
                   "; the next tensor may be given its memory",
               Now)
        .note(T->At, "the pointer is taken here")
        .advise("keep the tensor in a named variable until its last use");
  }
};

} // namespace

const CheckDefinition checks::DeadTensor = {
    {"cuda-torch-dead-tensor", Level::Portability, "The pointer of a tensor is used after the tensor has given its memory back."},
    create<DeadTensorCheck>};

} // namespace cudatidy
