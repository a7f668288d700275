#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class EmptyGridCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    if (Extents.empty() ||
        (L.Kernel && L.Kernel->F->Kind == ir::FunctionKind::Glue))
      return;
    for (ExtentSource Source : {ExtentSource::Data, ExtentSource::Caller})
      for (Value Count : {L.Grid[0], L.Grid[1], L.Grid[2], L.Block[0]})
        if (const Extent *Cause = emptiedBy(Count, Source, Now);
            Cause && Now.canHold(allAreEmpty(Source, Now)))
          return void(reportOnce(
              {L.At,
               "the launch of " + describeKernel(L) +
                   " is empty, and fails, when " + Cause->When,
               "return before the launch when there is nothing to do",
               Cause->At, "the size of the launch comes from here"},
              Now));
  }

private:
  /// A tensor's number of elements, the size of its first axis, or a count that
  /// it holds.
  struct Extent {
    Site At;
    std::string When;
    ExtentSource Source;
  };

  void startRun() override { Extents.clear(); }

  void onNote(llvm::StringRef Kind, Site At, Arguments A,
              ProgramPoint &Now) override {
    constexpr int64_t Sum = -2;
    if (Kind != "extent" || !A[2].Raw.isConstant() || A[2].Raw.Constant > 0)
      return;
    const Symbol *S = Now.values().loneSymbol(A[1].Raw);
    if (!S || S->Kind != Symbol::Opaque || A[1].Raw.Constant != 0)
      return;
    auto Source = A[3].Raw.isConstant() ? ExtentSource(A[3].Raw.Constant)
                                        : ExtentSource::Elsewhere;
    const char *When = A[2].Raw.is(Sum) ? " has counted nothing"
                       : Source == ExtentSource::Data
                           ? " has selected no element"
                           : " has no elements, as with a batch of 0";
    Extents.try_emplace(
        S->Self, Extent{At, quoted(A[0].Text, "a tensor") + When, Source});
  }

  /// One of the extents from Source, if Count is 0 when those are.
  const Extent *emptiedBy(Value Count, ExtentSource Source,
                          ProgramPoint &Now) const {
    const Extent *Cause = nullptr;
    Values &V = Now.values();
    Value Left = V.rewrite(
        V.resolve(Count, Now.path()),
        [&](const Symbol &S) -> std::optional<Value> {
          auto It = Extents.find(S.Self);
          if (It == Extents.end() || It->second.Source != Source ||
              V.decide(V.equal({0, S.Self}, Value::of(0)), Now.path()) == false)
            return std::nullopt;
          Cause = &It->second;
          return Value::of(0);
        });
    if (!Cause || Left.isConstant())
      return Left.is(0) ? Cause : nullptr;
    // A minimum or a maximum is a choice that the rewrite leaves open.
    Condition HasBlocks = V.Logic.negate(V.equal(Left, Value::of(0)));
    return V.hasChoice(Left) && !Now.canHold(V.Logic.both(
                                    allAreEmpty(Source, Now), HasBlocks))
               ? Cause
               : nullptr;
  }

  /// The sizes of an extension's tensors go together, so a test that one is not
  /// empty is taken for a test of all. One that must be small, as for a vector
  /// of 3, stands apart.
  Condition allAreEmpty(ExtentSource Source, ProgramPoint &Now) const {
    constexpr int64_t Small = 64;
    Values &V = Now.values();
    Condition All = Always;
    for (const auto &[Terms, E] : Extents) {
      Condition IsEmpty = V.equal({0, Terms}, Value::of(0));
      bool StandsApart =
          V.decide(IsEmpty, Now.path()) == false &&
          V.decide(V.less({0, Terms}, Value::of(Small)), Now.path()) == true;
      if (!StandsApart &&
          (Source == ExtentSource::Caller || E.Source != ExtentSource::Caller))
        All = V.Logic.both(All, IsEmpty);
    }
    return All;
  }

  std::map<TermsId, Extent> Extents;
};

} // namespace

const CheckDefinition checks::EmptyGrid = {
    {"cuda-torch-empty-grid", Level::Portability,
     "A tensor with no elements gives a launch with no blocks, which fails."},
    create<EmptyGridCheck>};

} // namespace cudatidy
