// Shadow memory: for each word, who wrote it last and who has read it since.
#include "ir/Limits.h"
#include "kernel/detectors/Conflicts.h"
#include "kernel/detectors/Detectors.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {
namespace {

constexpr int64_t WordSize = 4;

struct Cell {
  Visit Write, Atomic, Reads[2];
  uint64_t ValueName = 0;
  /// Two writes have raced, which only matters if the word is read: 1 + an
  /// index into Unread.
  uint32_t Torn = 0;
};

/// Accesses at an index that data gives, kept at the place that zeros would.
struct AnchorCell {
  Visit Read, Write;
};

class RaceDetector : public Detector {
public:
  using Detector::Detector;

  void onAccess(const Access &A) override {
    Space In = Run.Objects[A.Address.Object].In;
    IsShared = In == Space::Shared;
    bool IsCommon = IsShared || In == Space::Global ||
                    (In == Space::Unknown && A.Address.Identity);
    if (!IsCommon || A.IsInnocent || A.Address.has(Lost | Wrapped) ||
        (!IsShared && A.Size > limits::CopiedBytes) ||
        A.Size > limits::SharedMemorySize)
      return;
    Epoch = IsShared ? 0 : A.Epoch;
    if (Blocks.empty() || Blocks.back() != A.By.Block)
      Blocks.push_back(A.By.Block);
    Visit V{Run.Now,
            A.By.At,
            flagsOf(A),
            uint16_t(A.By.Thread),
            uint16_t(A.Array ? mix(A.Array, 0) | 1 : 0),
            uint8_t(Blocks.size() - 1),
            0,
            A.By.Does};
    forEachWord(A.Address.Number, A.Size, V, [&](int64_t Index) {
      visit(cellAt(A.Address, Index), A, V, Index);
    });
    bool HasAnchor = A.Address.has(Data) && A.Address.has(Scattered) &&
                     !A.Address.has(Chosen) && A.Timing == Access::Immediate;
    if (HasAnchor && !A.Epoch &&
        (IsShared ? isSharedAnchor(A)
                  : (A.Address.has(Ticket) && V.Does == AccessKind::Write)))
      forEachWord(A.Address.anchor(), A.Size, V,
                  [&](int64_t Index) { visitAnchor(A, V, Index); });
  }

  void onBarrier(llvm::ArrayRef<Waiter>, llvm::ArrayRef<Waiter>,
                 const Doubts &Unsure) override {
    if (!Unsure.LastPhaseIsImplausible)
      commit();
  }

  void onBlockEnd(const Doubts &Unsure) override {
    if (!Unsure.LastPhaseIsImplausible)
      commit();
    InPhase.clear();
    if (Unsure.UsedFence || Unsure.UnknownSynchronization)
      std::erase_if(Run.Faults, [](const auto &Entry) {
        return Entry.second.Kind == FaultKind::Race &&
               Entry.second.distance() == Distance::OtherBlock;
      });
  }

private:
  using Key = decltype(Fault().key());

  template <typename Visitor>
  static void forEachWord(int64_t Address, uint32_t Size, Visit &V,
                          Visitor Each) {
    for (int64_t Start = Address & (WordSize - 1), Index = Address >> 2,
                 Left = Size;
         Left > 0; ++Index, Start = 0) {
      int64_t Count = std::min(Left, WordSize - Start);
      V.Bytes = llvm::maskTrailingOnes<unsigned>(Count) << Start;
      Each(Index);
      Left -= Count;
    }
  }

  /// Addresses that are equal only for the chosen numbers get separate cells.
  Cell &cellAt(const Word &Address, int64_t Index) {
    int64_t InObject =
        Index - (addressOf(Address.Object, Space::Shared).Number >> 2);
    if (!IsShared || Address.Identity || InObject < 0 ||
        InObject >= limits::SharedMemorySize / WordSize)
      return Sparse[{Index, Address.Identity + (Epoch ? mix(Epoch, 0) : 0)}];
    if (Dense.size() <= Address.Object)
      Dense.resize(Address.Object + 1);
    std::vector<Cell> &Cells = Dense[Address.Object];
    if (Cells.size() <= size_t(InObject))
      Cells.resize(InObject + 1);
    return Cells[InObject];
  }

  bool isUnordered(const Visit &Earlier, const Visit &Later) const {
    if (!Earlier.When || !(Earlier.Bytes & Later.Bytes))
      return false;
    if (Earlier.Block != Later.Block)
      return !IsShared;
    return !Run.Ordering.precedes(Earlier.Thread, Earlier.When,
                                  Earlier.Does != AccessKind::Read,
                                  Later.Thread);
  }

  Fault describe(FaultKind Kind, const Visit &Earlier, const Access &A) const {
    Fault F = Run.faultAt(Kind, A.By, A.Address, A.Size);
    F.There =
        Party{Earlier.At, Earlier.Thread, Blocks[Earlier.Block], Earlier.Does};
    F.IsOfTwoArrays = Earlier.Array && A.Array &&
                      Earlier.Array != uint16_t(mix(A.Array, 0) | 1);
    return F;
  }

  /// Of one pair of steps, threads in two warps make the plainer witness.
  static void keep(std::map<Key, Fault> &Faults, const Fault &F) {
    auto [It, IsNew] = Faults.try_emplace(F.key(), F);
    if (It->second.distance() == Distance::SameWarp &&
        F.distance() != Distance::SameWarp)
      It->second = F;
  }

  void commit() {
    for (const auto &[Steps, F] : std::exchange(InPhase, {}))
      keep(Run.Faults, F);
  }

  /// Returns a race that is new to the run.
  std::optional<Fault> compare(const Visit &Earlier, const Visit &Later,
                               const Access &A) {
    if (!isUnordered(Earlier, Later) ||
        !isRace(Run.Kernel, Earlier, Later, IsShared))
      return std::nullopt;
    bool IsInWarp = Earlier.Block == Later.Block &&
                    Earlier.Thread / WarpSize == Later.Thread / WarpSize;
    bool IsOfWrites =
        Earlier.Does == AccessKind::Write && Later.Does == AccessKind::Write;
    bool IsNew = Seen.insert({Earlier.At, Later.At,
                              IsInWarp + 2 * (Earlier.Block != Later.Block)})
                     .second;
    if (!IsNew &&
        !(IsOfWrites && IsShared && Unread.size() < limits::UnreadRaces))
      return std::nullopt;
    return describe(FaultKind::Race, Earlier, A);
  }

  void check(const Visit &Earlier, const Visit &Later, const Access &A) {
    if (std::optional<Fault> F = compare(Earlier, Later, A))
      keep(InPhase, *F);
  }

  void read(Cell &C, const Access &A, const Visit &V) {
    bool IsCurrent = C.Write.Block == V.Block && (C.Write.Bytes & V.Bytes);
    if (C.Write.has(Visit::Pending) && IsCurrent &&
        !((C.Write.Flags | V.Flags) &
          (Visit::MayBeLocked | Visit::UnderOwnData)))
      keep(InPhase, describe(FaultKind::UnfinishedCopy, C.Write, A));
    else
      check(C.Write, V, A);
    check(C.Atomic, V, A);
    if (C.Torn && IsCurrent && !V.has(Visit::UnderOwnData | Visit::MayBeLocked))
      keep(InPhase, Unread[std::exchange(C.Torn, 0) - 1]);
    // The first reader since the barrier stays, beside the latest.
    const Visit &First = C.Reads[0];
    bool IsStale =
        !First.When ||
        (First.Block == V.Block ? First.Thread == V.Thread ||
                                      Run.Ordering.isBeforeBarrier(First.When)
                                : IsShared);
    C.Reads[IsStale ? 0 : 1] = V;
  }

  void write(Cell &C, const Access &A, Visit V) {
    bool IsContested = isUnordered(C.Write, V);
    bool MayBeSame = (C.Write.Flags | V.Flags) & Visit::OfUnknown
                         ? C.Write.At == V.At
                         : C.ValueName == A.Value.name();
    if (IsContested && C.Atomic.When < C.Write.When &&
        (MayBeSame || A.LeavesValue)) {
      C.Write.Flags |= Visit::Redundant;
      return;
    }
    if (A.LeavesValue && !isUnordered(C.Atomic, V))
      return;
    for (const Visit &Read : C.Reads)
      if (Read.When && Read.Thread == V.Thread && Read.Block == V.Block &&
          A.Value.has(Data) && !Run.Ordering.isBeforeBarrier(Read.When))
        V.Flags |= Visit::Updates;
    for (const Visit &Earlier : {C.Reads[0], C.Reads[1], C.Atomic})
      check(Earlier, V, A);
    C.Torn = IsContested ? C.Torn : 0;
    if (std::optional<Fault> F = compare(C.Write, V, A); F && IsShared) {
      Unread.push_back(*F);
      C.Torn = Unread.size();
    } else if (F) {
      keep(InPhase, *F);
    }
    C.Write = V;
    C.ValueName = A.Value.name();
  }

  void visit(Cell &C, const Access &A, const Visit &V, int64_t Index) {
    if (A.Timing == Access::Delivered) {
      if (C.Write.has(Visit::Pending) && C.Write.Thread == V.Thread)
        C.Write = V;
      return;
    }
    if (!Anchors.empty() && !Epoch && !A.Address.Identity && sweeps(V) &&
        !A.LeavesValue)
      if (auto It = Anchors.find(Index); It != Anchors.end()) {
        if (IsShared || V.Does == AccessKind::Write)
          check(It->second.Write, V, A);
        if (V.Does != AccessKind::Read)
          check(It->second.Read, V, A);
      }
    if (V.Does == AccessKind::Read)
      return read(C, A, V);
    if (V.Does == AccessKind::Write)
      return write(C, A, V);
    Visit Write = C.Write;
    Write.Flags &= ~Visit::Redundant;
    for (const Visit &Earlier : {Write, C.Reads[0], C.Reads[1]})
      check(Earlier, V, A);
    C.Atomic = V;
  }

  /// It is one thread's part of a pass over an array, whatever the data is.
  static bool sweeps(const Visit &V) {
    return V.has(Visit::AtOwnPlace) &&
           !V.has(Visit::UnderOwnData | Visit::AtSteeredPlace);
  }

  /// Data alone tells the threads' addresses apart. Where it is added to a
  /// thread's own place, zero may be a value that it never has.
  bool isSharedAnchor(const Access &A) {
    auto Before =
        std::exchange(LastAnchors[A.By.At], {A.Address.anchor(), A.By.Thread});
    return Before.first == A.Address.anchor() && Before.second != A.By.Thread;
  }

  /// An index from data may name any element, so it races with threads that go
  /// through the whole array, an element each.
  void visitAnchor(const Access &A, Visit V, int64_t Index) {
    V.Flags &= ~Visit::OfConstant;
    Word Exact = A.Address;
    Exact.Identity = 0;
    const Cell &C = cellAt(Exact, Index);
    for (const Visit &Earlier : {C.Write, C.Reads[0], C.Reads[1]})
      if (sweeps(Earlier) && !Earlier.has(Visit::Pending) &&
          (Earlier.Does == AccessKind::Write ||
           (IsShared && V.Does != AccessKind::Read)))
        check(Earlier, V, A);
    AnchorCell &Anchor = Anchors[Index];
    (V.Does == AccessKind::Read ? Anchor.Read : Anchor.Write) = V;
  }

  bool IsShared = false;
  uint32_t Epoch = 0;
  std::vector<Witness::Extent> Blocks;
  std::vector<std::vector<Cell>> Dense;
  llvm::DenseMap<std::pair<int64_t, uint64_t>, Cell> Sparse;
  llvm::DenseMap<int64_t, AnchorCell> Anchors;
  llvm::DenseMap<StepId, std::pair<int64_t, uint32_t>> LastAnchors;
  llvm::DenseSet<std::tuple<StepId, StepId, int>> Seen;
  std::vector<Fault> Unread;
  /// The races since the last barrier, which stand if all threads reach the
  /// next.
  std::map<Key, Fault> InPhase;
};

} // namespace

std::unique_ptr<Detector> detectRaces(RunState &Run) {
  return std::make_unique<RaceDetector>(Run);
}

} // namespace cudatidy::kernel
