#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class TensorTypeCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  /// Wider accesses are vectors and single bytes are copies, but half of each
  /// number is seldom meant.
  void onAccess(const Access &A, ProgramPoint &Now) override {
    const OpenTensor *T = A.Launched ? tensorIn(A.Target.Id) : nullptr;
    if (!T || !(A.Size.is(2) || A.Size.is(4)) ||
        Now.values().stride(A.Target.Offset) != A.Size.Constant)
      return;
    llvm::StringRef Has = nameOfType(T->Type, Now);
    if (A.Size.is(2) ? Has == "float32" : Has == "int64" || Has == "float64")
      report(placeOf(A),
             describe(*A.During) + " uses " + T->Name + ", which holds " + Has +
                 ", as an array of " + llvm::Twine(A.Size.Constant) +
                 "-byte elements",
             T->Name)
          .asRemark()
          .note(T->At, "its pointer is taken here")
          .advise("take the pointer with data_ptr<T>(), which checks the "
                  "dtype, and do not cast it");
  }

private:
  void startRun() override { Dispatched.clear(); }

  void onNote(llvm::StringRef Kind, Site At, Arguments A,
              ProgramPoint &Now) override {
    Values &V = Now.values();
    if (Kind == "dispatch" && !A[0].Raw.isConstant())
      Dispatched.push_back(A[0].Raw);
    if (Kind != "type" ||
        V.decide(V.equal(A[1].Raw, A[2].Raw), Now.path()) != false)
      return;
    // In one arm of a dispatch, only the callers with that dtype fail.
    const auto Arm = llvm::find_if(Dispatched, [&](Value Type) {
      return (Type == A[1].Raw || !nameOfType(Type, Now).empty()) &&
             At.inUserCode().In->Caller;
    });
    bool IsInArm = Arm != Dispatched.end();
    std::string Has = nameOfType(A[1].Raw, Now).str(),
                Name = quoted(A[0].Text, "this tensor");
    report(At,
           Name + (Has.empty() ? " has another dtype" : " holds " + Has) +
               " but is opened as " + nameOfType(A[2].Raw, Now) +
               ", which throws" +
               (IsInArm
                    ? " when the dispatch is on " + nameOfType(*Arm, Now).str()
                    : ""),
           Name)
        .asRemark(IsInArm)
        .advise("open it with its own type, or give it the dtype that you "
                "need; sum and cumsum of integers give int64");
  }

  std::vector<Value> Dispatched;
};

} // namespace

const CheckDefinition checks::TensorType = {
    {"cuda-torch-dtype", Level::Bug,
     "A tensor is opened as an array of another type than its dtype."},
    create<TensorTypeCheck>};

} // namespace cudatidy
