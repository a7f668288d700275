// Asynchronous copies: each is told when it starts, and when it is waited for.
#include "ir/Limits.h"
#include "kernel/run/Simulator.h"

namespace cudatidy::kernel {

using models::Group;

static bool isFollowed(const Word &Size, int64_t Most) {
  return !Size.has(Guessed) && Size.Number > 0 && Size.Number <= Most;
}

void Simulator::issueCopy(Thread &T, const Word &To, uint32_t Size,
                          uint32_t Alignment) {
  Access Write = access(T, AccessKind::Write, To, Size, Alignment);
  Write.Timing = Access::Issued;
  tell(&Detector::onAccess, Write);
  Objects.forget(T.Number, To, Size);
  T.Copies.push_back({Write, T.CommittedGroups});
}

void Simulator::copyElement(Thread &T, const LibraryCall &Call) {
  Word To = read(T, Call.Arguments[0].Value), Size = argument(T, Call, 2);
  if (!isFollowed(Size, limits::CopiedBytes))
    return Objects.forget(T.Number, To, 0);
  // With a further operand, it may read less.
  if (Call.Arguments.size() == 3) {
    Access Read = access(T, AccessKind::Read, read(T, Call.Arguments[1].Value),
                         Size.Number, Size.Number);
    Read.IsInnocent = true;
    tell(&Detector::onAccess, Read);
  }
  issueCopy(T, To, Size.Number, Size.Number);
}

/// The threads of a group take its words in turn.
void Simulator::copyRange(Thread &T, const LibraryCall &Call) {
  constexpr int64_t WordSize = 4;
  models::DeviceFunction Of = groupOf(T, Call);
  size_t First = Of.On != Group::None;
  // The form that counts elements has a number before its source.
  if (Of.On == Group::Unknown || Of.On == Group::Grid ||
      Call.Arguments.size() < First + 3 ||
      Objects[read(T, Call.Arguments[First + 1].Value).Object].In !=
          Space::Global)
    return maySynchronize(T);
  Word To = read(T, Call.Arguments[First].Value),
       Size = argument(T, Call, First + 2);
  if (!isFollowed(Size, limits::SharedMemorySize) || !To.Object)
    return maySynchronize(T);
  int64_t Sharers =
      Of.On == Group::Block ? Shape.threads() : std::max(Of.TileSize, 1U);
  for (int64_t At = T.Number % Sharers * WordSize; At < Size.Number;
       At += Sharers * WordSize)
    issueCopy(T, advance(To, Word::of(At, Sharers > 1 ? Varies : 0), 1),
              std::min(WordSize, Size.Number - At), 0);
}

void Simulator::deliverCopies(Thread &T, uint32_t BeforeGroup) {
  llvm::erase_if(T.Copies, [&](PendingCopy Copy) {
    if (Copy.Group >= BeforeGroup)
      return false;
    ++Now;
    Copy.Write.Timing = Access::Delivered;
    tell(&Detector::onAccess, Copy.Write);
    return true;
  });
}

} // namespace cudatidy::kernel
