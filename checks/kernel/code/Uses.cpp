// Where each access's address comes from, and where each load's value goes.
#include "kernel/code/Passes.h"

namespace cudatidy::kernel {

static void findIndexedPointers(Draft &D) {
  std::vector<Register> Indexed(D.RegisterCount);
  for (Step &S : D.Steps)
    if (S.Does == Do::Index)
      Indexed[S.Result] = S.A;
    else if (S.Does == Do::Field)
      Indexed[S.Result] = Indexed[S.A];
    else if (S.Does == Do::Load || S.Does == Do::Store)
      S.C = Indexed[S.A];
}

static bool onlyComputes(const Draft &D, const Step &S) {
  if (S.Does != Do::Library)
    return S.Does <= Do::Assign;
  const LibraryCall &Call = D.Calls[S.Number];
  return Call.Does == models::DeviceAction::Compute && S.Result &&
         Call.Outputs.empty() &&
         llvm::none_of(Call.Arguments,
                       std::mem_fn(&LibraryCall::Argument::IsPointer));
}

void describeUses(Draft &D) {
  using Range = std::pair<StepId, StepId>;
  std::vector<Range> UsedIn(D.RegisterCount, {D.Steps.size() - 1, 0});
  for (bool Grew = true; std::exchange(Grew, false);)
    for (StepId At = D.Steps.size(); At-- > 0;) {
      Step &S = D.Steps[At];
      Range Here = onlyComputes(D, S) ? UsedIn[S.Result] : Range(At, At);
      D.forEachUse(S, [&](Register R) {
        Range Wider(std::min(UsedIn[R].first, Here.first),
                    std::max(UsedIn[R].second, Here.second));
        Grew |= std::exchange(UsedIn[R], Wider) != Wider;
      });
    }
  for (Step &S : D.Steps)
    if (S.Does == Do::Load && S.Result)
      std::tie(S.Target, S.Until) = UsedIn[S.Result];
  findIndexedPointers(D);
}

} // namespace cudatidy::kernel
