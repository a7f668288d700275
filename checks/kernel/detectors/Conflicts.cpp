#include "kernel/detectors/Conflicts.h"

namespace cudatidy::kernel {

uint32_t flagsOf(const Access &A) {
  uint16_t Decided =
      A.Control | (A.Address.has(Steered) ? A.Address.Traits : 0);
  auto If = [](bool Holds, Visit::Flag F) { return Holds ? F : 0U; };
  bool IsIncomparable =
      A.Value.has(Lost) || (A.Value.has(Steered) && A.Value.has(Scattered));
  return If(Decided & Guessed, Visit::UnderData) |
         If(Decided & Scattered, Visit::UnderOwnData) |
         If((Decided & Guessed) && (Decided & Varies),
            Visit::UnderVaryingData) |
         If(Decided & Coincidence, Visit::ByCoincidence) |
         If(A.MayBeLocked || (A.Control & Lost), Visit::MayBeLocked) |
         If(A.FollowsAtomics, Visit::FollowsAtomics) |
         If(Decided & Constrained, Visit::UnderStructure) |
         If(A.IsVolatile, Visit::Volatile) |
         If(A.Accumulates, Visit::Accumulates) |
         If(A.IsWarpWide, Visit::WarpWide) |
         If(!A.Value.has(Guessed | Varies), Visit::OfConstant) |
         If(IsIncomparable, Visit::OfUnknown) |
         If(A.Timing == Access::Issued, Visit::Pending) |
         If(A.Address.has(Varies), Visit::AtOwnPlace) |
         If(A.Address.has(Steered), Visit::AtSteeredPlace);
}

/// Whether a thread may come to the read, and later to the write.
static bool looksFirst(const Code &Kernel, StepId Read, StepId Write) {
  return Read < Write ||
         llvm::any_of(
             Kernel.Loops,
             [&](const Loop &L) { return L.Head < Write && Read < L.Repeat; });
}

bool isRace(const Code &Kernel, const Visit &Earlier, const Visit &Later,
            bool IsShared) {
  bool IsOtherBlock = Earlier.Block != Later.Block;
  uint32_t Either = Earlier.Flags | Later.Flags,
           Both = Earlier.Flags & Later.Flags;
  if ((Either & Visit::MayBeLocked) ||
      (!IsShared && (Either & Visit::Volatile) && !(Both & Visit::Updates)))
    return false;
  if ((Either & Visit::WarpWide) && !IsOtherBlock &&
      Earlier.Thread / WarpSize == Later.Thread / WarpSize)
    return false;

  bool LaterWrites =
      Later.Does == AccessKind::Write || Earlier.Does == AccessKind::Read;
  const Visit &Writer = LaterWrites ? Later : Earlier,
              &Other = LaterWrites ? Earlier : Later;
  bool IsRead = Other.Does == AccessKind::Read;
  // A look before an atomic minimum, or before a compare-and-swap, is an idiom.
  if (Writer.Does == AccessKind::Atomic &&
      !(IsRead &&
        ((IsShared && Writer.has(Visit::Accumulates)) ||
         (Other.has(Visit::FollowsAtomics) && !Writer.has(Visit::OfConstant)))))
    return false;
  // So is a flag that whoever finds something raises.
  if (IsRead && Writer.has(Visit::OfConstant) &&
      (IsShared ? Writer.has(Visit::UnderOwnData) &&
                      looksFirst(Kernel, Other.At, Writer.At)
                : Writer.has(Visit::UnderData)))
    return false;
  if (IsRead && Writer.has(Visit::Redundant))
    return false;

  // Data may see to it that only one of the two runs.
  uint32_t Exclusive = IsOtherBlock ? Visit::UnderData
                       : IsRead     ? Visit::UnderOwnData
                                    : Visit::UnderVaryingData;
  if (!(Both & Exclusive))
    return true;
  bool FillsList = IsShared && IsRead && Writer.has(Visit::AtSteeredPlace) &&
                   !Other.has(Visit::AtSteeredPlace);
  return FillsList ||
         (IsRead && Writer.has(Visit::Updates) &&
          !(Either & (Visit::ByCoincidence | Visit::AtSteeredPlace)) &&
          (IsShared || !(Either & Visit::UnderStructure)));
}

} // namespace cudatidy::kernel
