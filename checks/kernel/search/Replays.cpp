#include "kernel/search/Replays.h"
#include "ir/Limits.h"
#include "kernel/run/Memory.h"
#include "llvm/ADT/StringExtras.h"

#include <cstring>

namespace cudatidy::kernel {

template <typename... Numbers>
static void absorb(uint64_t &Digest, Numbers... Each) {
  ((Digest = mix(Digest, uint64_t(Each))), ...);
}

static void absorb(uint64_t &Digest, const Word &W) {
  absorb(Digest, W.Number, W.Identity, W.Excess, W.Object, W.Traits);
}

static void absorb(uint64_t &Digest, const Object &O) {
  absorb(Digest, O.In, O.Size.value_or(-1), O.HasChosenSize, O.IsDynamicShared,
         O.IsAligned, O.IsAliased, O.FirstWord);
}

std::string fingerprint(const Code &Kernel) {
  uint64_t Digest = 0;
  absorb(Digest, Kernel.RegisterCount, Kernel.PrivateWords,
         Kernel.ReadsGrid.to_ulong());
  for (const Step &S : Kernel.Steps)
    absorb(Digest, S.Does, S.Op, S.Flags, S.IsOfInput, S.IsUnused,
           S.FollowsAtomics, S.MayWriteShared, S.GuardsSharedWrite, S.Result,
           S.A, S.B, S.C, S.Target, S.Until, S.Number,
           S.Source ? S.Source->Alignment : 0);
  for (const LibraryCall &Call : Kernel.Calls) {
    absorb(Digest, Call.Does, Call.On, Call.TileSize, Call.Name,
           Call.Outputs.size());
    for (const LibraryCall::Argument &A :
         llvm::concat<const LibraryCall::Argument>(Call.Outputs,
                                                   Call.Arguments))
      absorb(Digest, A.Value, A.Extent, A.IsPointer, A.IsReadOnly,
             A.ElementSize);
  }
  for (const Loop &L : Kernel.Loops) {
    absorb(Digest, L.IsCounted, L.TestIsNegated, L.Inductions.size());
    for (Register R : llvm::concat<const Register>(L.Inductions, L.Changed))
      absorb(Digest, R);
  }
  for (const Object &O : Kernel.Objects)
    absorb(Digest, O);
  for (const Word &W : Kernel.Constants)
    absorb(Digest, W);
  return llvm::utohexstr(Digest);
}

NotedInputs::NotedInputs(std::unique_ptr<Inputs> Given)
    : Inner(std::move(Given)) {
  Shape = Inner->Shape;
  Contents = Inner->Contents;
  HasChoices = Inner->HasChoices;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    absorb(Digest, Shape.Grid[Axis], Shape.Block[Axis]);
  absorb(Digest, Shape.SharedBytes.value_or(-1), Shape.SharedBytesAreChosen,
         Shape.GridIsGuessed.to_ulong(), Contents);
}

void NotedInputs::note(const Word &Answer, const Memory &M) {
  absorb(Digest, Answer);
  absorb(Digest, M[Answer.Object]);
  HasChoices = Inner->HasChoices;
}

Word NotedInputs::parameter(unsigned Index, Memory &M) {
  Word Answer = Inner->parameter(Index, M);
  note(Answer, M);
  return Answer;
}

Word NotedInputs::member(ObjectId Struct, int64_t Offset, ValueType Type,
                         Memory &M) {
  Word Answer = Inner->member(Struct, Offset, Type, M);
  if (Seen.insert({Struct, Offset, Type.Kind, Type.Size}).second) {
    note(Answer, M);
    Asked.push_back({Struct, Offset, Type, Digest});
  }
  return Answer;
}

// Only the program that wrote the bytes reads them.

template <typename T>
static void write(std::string &Bytes, llvm::ArrayRef<T> Items) {
  static_assert(std::is_trivially_copyable_v<T>);
  uint64_t Count = Items.size();
  Bytes.append(reinterpret_cast<const char *>(&Count), sizeof(Count));
  Bytes.append(reinterpret_cast<const char *>(Items.data()), Count * sizeof(T));
}

template <typename T> static std::vector<T> read(llvm::StringRef &Bytes) {
  uint64_t Count = 0;
  std::memcpy(&Count, Bytes.data(), sizeof(Count));
  std::vector<T> Items(Count);
  if (Count)
    std::memcpy(Items.data(), Bytes.data() + sizeof(Count), Count * sizeof(T));
  Bytes = Bytes.drop_front(sizeof(Count) + Count * sizeof(T));
  return Items;
}

namespace {
struct Heading {
  uint64_t Digest;
  RunTotals Totals;
  unsigned KernelSteps;
};
} // namespace

Replays::Replays(llvm::StringRef Bytes) {
  while (!Bytes.empty()) {
    Heading Head = read<Heading>(Bytes).front();
    Replay &R =
        Known.emplace(Head.Digest, Replay{.Totals = Head.Totals})->second;
    R.Asked = read<NotedInputs::Question>(Bytes);
    R.Faults = read<BareFault>(Bytes);
    R.Reached.resize(Head.KernelSteps);
    for (StepId At : read<StepId>(Bytes))
      R.Reached.set(At);
  }
}

std::string Replays::save() const {
  std::string Bytes;
  for (const auto &[Digest, R] : Known) {
    if (!R.IsUsed && Known.size() > limits::KeptReplays)
      continue;
    write<Heading>(Bytes, Heading{Digest, R.Totals, R.Reached.size()});
    write<NotedInputs::Question>(Bytes, R.Asked);
    write<BareFault>(Bytes, R.Faults);
    std::vector<StepId> Reached;
    for (StepId At : R.Reached.set_bits())
      Reached.push_back(At);
    write<StepId>(Bytes, Reached);
  }
  return Bytes;
}

} // namespace cudatidy::kernel
