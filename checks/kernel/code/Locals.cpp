#include "kernel/code/Passes.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {

static bool coversExactly(const Step &S, const Object &Local) {
  return (S.Does == Do::Load || S.Does == Do::Store || S.Does == Do::Forget) &&
         S.Number == Local.Size;
}

/// Gives each object in memory its place: a frame's come after its caller's.
static void layOut(Draft &D, const std::vector<bool> &InMemory) {
  std::vector<uint32_t> Words(D.Frames.size()), First(D.Frames.size());
  for (auto [Id, O] : llvm::enumerate(D.Objects))
    if (O.In == Space::Private && InMemory[Id]) {
      O.FirstWord = Words[O.Frame];
      Words[O.Frame] += llvm::divideCeil(O.Size.value_or(0), 4);
    }
  for (auto [Index, F] : llvm::enumerate(D.Frames)) {
    First[Index] = Index ? First[F.Caller] + Words[F.Caller] : 0;
    D.PrivateWords = std::max(D.PrivateWords, First[Index] + Words[Index]);
  }
  for (Object &O : D.Objects)
    O.FirstWord += First[O.Frame];
}

void promoteLocals(Draft &D) {
  std::vector<ObjectId> LocalAt(D.RegisterCount);
  std::vector<bool> InMemory(D.Objects.size());
  // The first load or store of each: one that is read as two types stays.
  std::vector<const Step *> FirstUse(D.Objects.size());
  for (Step &S : D.Steps) {
    if (S.Does == Do::Declare) {
      LocalAt[S.A] = S.Number;
      continue;
    }
    D.forEachUse(S, [&](Register &R) {
      ObjectId Id = LocalAt[R];
      bool IsWhole = &R == &S.A && coversExactly(S, D.Objects[Id]) &&
                     S.Number <= PointerSize;
      bool IsUse = IsWhole && S.Does != Do::Forget;
      if (IsUse && !FirstUse[Id])
        FirstUse[Id] = &S;
      if (!IsWhole || (IsUse && FirstUse[Id]->has(ir::Data) != S.has(ir::Data)))
        InMemory[Id] = true;
    });
  }

  for (Step &S : D.Steps) {
    Register Local = S.A;
    if (!LocalAt[Local] || InMemory[LocalAt[Local]])
      continue;
    D.Known.erase(Local);
    D.IsVariable[Local] = true;
    if (S.Does == Do::Load) {
      S.Does = Do::Read;
      continue;
    }
    // A declaration, like a forget, leaves it lost.
    S.A = S.Does == Do::Store ? S.B : 0;
    S.Does = S.Does == Do::Declare ? Do::Read : Do::Assign;
    S.B = 0;
    S.Result = Local;
  }
  layOut(D, InMemory);
}

} // namespace cudatidy::kernel
