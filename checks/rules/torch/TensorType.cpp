#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class TensorTypeCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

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
               (IsInArm ? " when the dispatch is on " + nameOfType(*Arm, Now)
                        : llvm::Twine()),
           Name)
        .asRemark(IsInArm)
        .advise("open it with its own type, or give it the dtype that you "
                "need; sum and cumsum of integers give int64");
  }

  /// Empty where the path does not say.
  static llvm::StringRef nameOfType(Value Type, ProgramPoint &Now) {
    // In the order of c10::ScalarType.
    static constexpr llvm::StringRef Names[] = {
        "uint8",     "int8",       "int16",   "int32",
        "int64",     "float16",    "float32", "float64",
        "complex32", "complex64",  "complex128", "bool",
        "qint8",     "quint8",     "qint32",  "bfloat16"};
    Values &V = Now.values();
    for (auto [Number, Name] : llvm::enumerate(Names))
      if (V.decide(V.equal(Type, Value::of(int64_t(Number))), Now.path()) ==
          true)
        return Name;
    return Type.isConstant() ? "another type" : "";
  }

  std::vector<Value> Dispatched;
};

} // namespace

const CheckDefinition checks::TensorType = {
    {"cuda-torch-dtype", Level::Bug, "A tensor is opened as an array of another type than its dtype."},
    create<TensorTypeCheck>};

} // namespace cudatidy
