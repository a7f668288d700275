// Every thread of a block keeps its registers at once, so they must be few.
#include "kernel/code/Passes.h"
#include <numeric>

namespace cudatidy::kernel {

namespace {

struct LiveRange {
  StepId First = ~StepId(0), Last = 0;
};

} // namespace

/// A value that comes into a loop lives until the loop ends.
static std::vector<LiveRange> findLiveRanges(Draft &D) {
  std::vector<LiveRange> Ranges(D.RegisterCount);
  llvm::SmallVector<const Loop *> Around;
  for (StepId At = 0; At < D.Steps.size(); ++At) {
    Step &S = D.Steps[At];
    auto Touch = [&](Register R) {
      LiveRange &Range = Ranges[R];
      Range.First = std::min(Range.First, At);
      const auto *Entered = llvm::find_if(
          Around, [&](const Loop *L) { return L->Head > Range.First; });
      Range.Last = std::max(Range.Last,
                            Entered == Around.end() ? At : (*Entered)->Repeat);
    };
    D.forEachUse(S, Touch);
    Touch(S.Result);
    if (S.Does == Do::Loop)
      Around.push_back(&D.Loops[S.Number]);
    else if (S.Does == Do::Repeat)
      Around.pop_back();
  }
  return Ranges;
}

/// Lets the users of a read take the variable itself, where it does not change
/// before they run. Returns which steps are then of no use.
static std::vector<bool> forwardReads(Draft &D) {
  std::vector<LiveRange> Ranges = findLiveRanges(D);
  std::vector<StepId> NextWrite(D.RegisterCount, ~StepId(0));
  std::vector<Register> Same(D.RegisterCount);
  std::iota(Same.begin(), Same.end(), 0);
  std::vector<bool> IsIdle(D.Steps.size());
  for (StepId At = D.Steps.size(); At-- > 0;) {
    const Step &S = D.Steps[At];
    if (S.Does == Do::Read && S.A && !D.IsVariable[S.Result] &&
        Ranges[S.Result].Last <= NextWrite[S.A]) {
      IsIdle[At] = true;
      if (S.Result)
        Same[S.Result] = S.A;
    } else {
      NextWrite[S.Result] = At;
    }
  }
  for (Step &S : D.Steps)
    D.forEachUse(S, [&](Register &R) { R = Same[R]; });
  return IsIdle;
}

static void dropSteps(Draft &D, const std::vector<bool> &IsIdle) {
  std::vector<StepId> NewId;
  std::vector<Step> Kept;
  for (auto [At, S] : llvm::enumerate(D.Steps)) {
    NewId.push_back(Kept.size());
    if (!IsIdle[At])
      Kept.push_back(S);
  }
  for (Step &S : Kept) {
    S.Target = NewId[S.Target];
    S.Until = NewId[S.Until];
  }
  for (Loop &L : D.Loops)
    for (StepId *At : {&L.Head, &L.Repeat, &L.Exit})
      *At = NewId[*At];
  D.Steps = std::move(Kept);
}

void allocateRegisters(Draft &D) {
  dropSteps(D, forwardReads(D));
  std::vector<LiveRange> Ranges = findLiveRanges(D);
  std::vector<Register> Place(D.RegisterCount);
  std::vector<std::vector<Register>> Ending(D.Steps.size());
  for (Register R = 0; R < D.RegisterCount; ++R) {
    auto Value = D.Known.find(R);
    if (R == 0 || D.isParameter(R) || Value != D.Known.end()) {
      Place[R] = D.Constants.size();
      D.Constants.push_back(Value == D.Known.end() ? Word::lost()
                                                   : Value->second);
    } else {
      Ending[Ranges[R].Last].push_back(R);
    }
  }

  // The first of a thread's own registers takes the results that nothing uses.
  Register Scratch = D.Constants.size();
  D.RegisterCount = Scratch + 1;
  std::vector<Register> Free;
  for (auto [At, S] : llvm::enumerate(D.Steps)) {
    if (S.Does == Do::Assign)
      S.Until = Ranges[S.Result].Last;
    if (S.Result && !Place[S.Result]) {
      Place[S.Result] = Free.empty() ? D.RegisterCount++ : Free.back();
      Free.resize(std::max<size_t>(Free.size(), 1) - 1);
    }
    S.Result = S.Result ? Place[S.Result] : Scratch;
    D.forEachUse(S, [&](Register &R) { R = Place[R]; });
    for (Register R : Ending[At])
      if (Place[R])
        Free.push_back(Place[R]);
  }
  for (Loop &L : D.Loops)
    for (Register &R : llvm::concat<Register>(L.Inductions, L.Changed))
      R = Place[R];
}

} // namespace cudatidy::kernel
