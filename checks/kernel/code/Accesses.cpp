// What each pointer may be derived from. It spares the detectors the reads of
// buffers that nothing writes, and tells which branches guard shared memory.
#include "kernel/code/Passes.h"

namespace cudatidy::kernel {

namespace {

/// One bit for each of the first parameters, and these.
using Roots = uint64_t;
constexpr Roots InShared = 1, InPrivate = 2, Elsewhere = 4,
                Anywhere = ~Roots(0);

} // namespace

static Roots rootsOfConstant(const Draft &D, const Word &W) {
  Space In = D.Objects[W.Object].In;
  return !W.Object              ? 0
         : In == Space::Shared  ? InShared
         : In == Space::Private ? InPrivate
                                : Elsewhere;
}

static std::vector<Roots> findRoots(Draft &D) {
  constexpr size_t FirstParameterBit = 3, Bits = 64;
  std::vector<Roots> Of(D.RegisterCount);
  for (auto [Index, P] : llvm::enumerate(D.kernel().F->Parameters))
    if (P.Holds == ir::Scalar::Pointer && Index + FirstParameterBit < Bits)
      Of[Index + 1] = Roots(1) << (Index + FirstParameterBit);
    else if (P.IsObject || P.Size == PointerSize)
      Of[Index + 1] = Elsewhere;
  for (const auto &[R, W] : D.Known)
    Of[R] = rootsOfConstant(D, W);
  for (bool Grew = true; std::exchange(Grew, false);)
    for (Step &S : D.Steps) {
      Roots From = 0;
      if (S.Does == Do::Load)
        From = !S.has(ir::Address)                ? 0
               : Of[S.A] & (InShared | InPrivate) ? Anywhere
                                                  : Elsewhere;
      else if (S.Does == Do::Index)
        From = Of[S.A];
      else if (S.Does != Do::Less && S.Does != Do::Atomic)
        D.forEachUse(S, [&](Register R) { From |= Of[R]; });
      if (S.Result) {
        Grew |= (From & ~Of[S.Result]) != 0;
        Of[S.Result] |= From;
      }
    }
  return Of;
}

static Roots writtenBy(const Draft &D, const Step &S,
                       const std::vector<Roots> &Of) {
  auto Through = [&](Register R) { return Of[R] ? Of[R] : Anywhere; };
  if (S.Does == Do::Store || S.Does == Do::Copy || S.Does == Do::Zero ||
      S.Does == Do::Atomic || S.Does == Do::Forget)
    return Through(S.A);
  Roots Written = 0;
  if (S.Does == Do::Library)
    for (const LibraryCall::Argument &Each : D.Calls[S.Number].Arguments)
      if (!Each.IsReadOnly ||
          D.Calls[S.Number].Does == models::DeviceAction::AsyncCopy)
        Written |= Of[Each.Value];
  return Written;
}

static void markReadsAfterAtomics(Draft &D, const std::vector<Roots> &Of) {
  // Backwards: what the atomics that may still run can touch.
  Roots Later = 0;
  auto Add = [&](const Step &S) {
    Later |= S.Does == Do::Atomic ? writtenBy(D, S, Of) : 0;
  };
  for (StepId At = D.Steps.size(); At-- > 0;) {
    Step &S = D.Steps[At];
    if (S.Does == Do::Repeat)
      for (StepId In = D.Loops[S.Number].Head; In < At; ++In)
        Add(D.Steps[In]);
    Add(S);
    S.FollowsAtomics = Of[S.A] && !(Of[S.A] & Later);
  }
}

void describeAccesses(Draft &D) {
  std::vector<Roots> Of = findRoots(D);
  std::vector<bool> IsUsed(D.RegisterCount);
  // How many steps before each one may write to shared memory.
  std::vector<uint32_t> SharedWrites = {0};
  Roots Written = InShared | InPrivate;
  bool HasShared = llvm::any_of(
      D.Objects, [](const Object &O) { return O.In == Space::Shared; });
  for (Step &S : D.Steps) {
    Roots Here = writtenBy(D, S, Of);
    Written |= Here;
    S.MayWriteShared = HasShared && (Here & InShared);
    // What only combines cannot give a place its first value.
    bool Combines = S.Does == Do::Atomic && S.Op != ir::Opcode::Access;
    SharedWrites.push_back(SharedWrites.back() +
                           (S.MayWriteShared && !Combines));
    D.forEachUse(S, [&](Register R) { IsUsed[R] = true; });
  }
  for (auto [At, S] : llvm::enumerate(D.Steps)) {
    Register From = S.Does == Do::Copy ? S.B : S.A;
    S.IsOfInput = Of[From] && !(Of[From] & Written);
    S.IsUnused = S.Result && !IsUsed[S.Result];
    S.GuardsSharedWrite =
        S.isBranch() && SharedWrites[S.Until] > SharedWrites[At];
  }
  markReadsAfterAtomics(D, Of);
}

} // namespace cudatidy::kernel
