#include "ir/Prune.h"
#include "ir/Limits.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

namespace cudatidy::ir {

static bool isRepeatable(const Function &F, const Instruction &I) {
  return isRepeatable(I.Op) && I.Result && I.OperandCount <= 2 &&
         llvm::all_of(F.operands(I), [](const Operand &O) { return O.Value; });
}

/// Makes the users of a value take an equal one that is sure to have run.
static void mergeRepeats(Function &F) {
  using Key = std::tuple<uint64_t, int64_t, Register, Register>;
  llvm::DenseMap<Key, Register> Available;
  std::vector<std::pair<size_t, Key>> InOrder;
  std::vector<size_t> FirstJump(F.LabelCount, SIZE_MAX);
  std::vector<Register> Same(F.RegisterCount);
  std::iota(Same.begin(), Same.end(), 0);
  for (auto [At, I] : llvm::enumerate(F.Body)) {
    Register Uses[2] = {};
    for (uint32_t N = 0; N < I.OperandCount; ++N) {
      Register &Used = F.Operands[I.FirstOperand + N].Value;
      Uses[N % 2] = Used = Same[Used];
    }
    if (leadsToLabel(I.Op)) {
      FirstJump[I.Number] = std::min(FirstJump[I.Number], At);
    } else if (I.Op == Opcode::Label) {
      for (; !InOrder.empty() && InOrder.back().first > FirstJump[I.Number];
           InOrder.pop_back())
        Available.erase(InOrder.back().second);
    } else if (isRepeatable(F, I)) {
      Key K{uint64_t(I.Name) << 32 | I.Flags << 8 | uint8_t(I.Op), I.Number,
            Uses[0], Uses[1]};
      auto [Known, IsNew] = Available.try_emplace(K, I.Result);
      Same[I.Result] = Known->second;
      if (IsNew)
        InOrder.emplace_back(At, K);
    }
  }
}

static bool onlyUsesAddress(const Instruction &I, size_t Position) {
  if (I.Op == Opcode::Copy)
    return I.has(Data);
  return Position == 0 && (I.Op == Opcode::Field || I.Op == Opcode::Index ||
                           I.Op == Opcode::Load || I.Op == Opcode::Store ||
                           I.Op == Opcode::Zero);
}

/// For each register, the local that it points into, if the address of that
/// local goes nowhere else. Only the function's own loads can tell what it
/// holds.
static std::vector<Register> findPrivateLocals(const Function &F) {
  std::vector<Register> Into(F.RegisterCount);
  llvm::BitVector IsShared(F.RegisterCount);
  for (const Instruction &I : F.Body) {
    for (auto [Position, O] : llvm::enumerate(F.operands(I)))
      if (!onlyUsesAddress(I, Position))
        IsShared.set(Into[O.Value]);
    if (I.Result && I.Op == Opcode::Local)
      Into[I.Result] = I.Result;
    else if (I.Result && (I.Op == Opcode::Field || I.Op == Opcode::Index))
      Into[I.Result] = Into[F.operands(I)[0].Value];
  }
  for (Register &Local : Into)
    if (IsShared[Local])
      Local = 0;
  return Into;
}

namespace {

/// Finds the instructions that have an effect, and all that they depend on.
class Liveness {
public:
  explicit Liveness(const Function &F)
      : IsLive(F.Body.size()), F(F), Private(findPrivateLocals(F)),
        IsUsed(F.RegisterCount), IsRead(F.RegisterCount),
        IsJumpedTo(F.LabelCount), LabelAt(F.LabelCount) {
    for (int Pass = 1; markBackwards(); ++Pass)
      if (Pass == limits::PruningPasses) {
        IsLive.set();
        break;
      }
  }

  llvm::BitVector IsLive;

private:
  bool hasEffect(const Instruction &I) const {
    if (!isMove(I.Op))
      return !isPure(I.Op);
    Register Local = Private[F.operands(I)[0].Value];
    // The checks of kernels follow every value, and test every index.
    if (F.runsOnDevice())
      return Local != F.operands(I)[0].Value || !Local ||
             I.Op == Opcode::Copy || (I.Op != Opcode::Load && IsRead[Local]);
    if (I.Op == Opcode::Copy)
      return !Local || !Private[F.operands(I)[1].Value];
    return !Local || (I.Op != Opcode::Load && !I.has(Data) && IsRead[Local]);
  }

  /// Returns whether it found more.
  bool markBackwards() {
    struct Loop {
      size_t Repeat;
      bool HasTest = false;
    };
    llvm::SmallVector<Loop> Around;
    size_t Before = IsLive.count(), NextLive = SIZE_MAX;
    for (size_t At = F.Body.size(); At-- > 0;) {
      const Instruction &I = F.Body[At];
      bool Needed = IsLive[At];
      switch (I.Op) {
      case Opcode::Label:
        LabelAt[I.Number] = At;
        IsLive[At] = IsJumpedTo[I.Number];
        continue;
      case Opcode::Repeat:
        Around.push_back({At});
        break;
      case Opcode::Loop:
        // One with no test may never end.
        Needed |= NextLive < Around.back().Repeat || !Around.back().HasTest;
        IsLive[Around.pop_back_val().Repeat] = Needed;
        break;
      case Opcode::While:
        Around.back().HasTest = true;
        [[fallthrough]];
      case Opcode::Jump:
      case Opcode::Unless:
        // A jump to a label that is behind it ends its path.
        Needed |= LabelAt[I.Number] < At || NextLive < LabelAt[I.Number];
        break;
      default:
        Needed |= (I.Result && IsUsed[I.Result]) || hasEffect(I);
      }
      if (!Needed)
        continue;
      IsLive.set(NextLive = At);
      for (const Operand &O : F.operands(I))
        IsUsed.set(O.Value);
      if (I.Op == Opcode::Load)
        IsRead.set(Private[F.operands(I)[0].Value]);
      else if (I.Op == Opcode::Copy && F.runsOnDevice())
        IsRead.set(Private[F.operands(I)[1].Value]);
      else if (leadsToLabel(I.Op))
        IsJumpedTo.set(I.Number);
    }
    return IsLive.count() != Before;
  }

  const Function &F;
  std::vector<Register> Private;
  llvm::BitVector IsUsed, IsRead, IsJumpedTo;
  std::vector<size_t> LabelAt;
};

} // namespace

void prune(Function &F) {
  mergeRepeats(F);
  llvm::BitVector IsLive = Liveness(F).IsLive;

  std::vector<Register> NewRegister(F.RegisterCount);
  std::vector<int64_t> NewLabel(F.LabelCount);
  F.RegisterCount = F.Parameters.size() + 1;
  std::iota(NewRegister.begin(), NewRegister.begin() + F.RegisterCount, 0);
  F.LabelCount = 0;
  for (unsigned At : IsLive.set_bits())
    if (F.Body[At].Op == Opcode::Label)
      NewLabel[F.Body[At].Number] = F.LabelCount++;

  std::vector<Instruction> Body;
  std::vector<Operand> Operands;
  Body.reserve(IsLive.count());
  for (unsigned At : IsLive.set_bits()) {
    Instruction &I = Body.emplace_back(F.Body[At]);
    I.FirstOperand = Operands.size();
    for (const Operand &O : F.operands(F.Body[At]))
      Operands.emplace_back(O).Value = NewRegister[O.Value];
    if (I.Result)
      I.Result = NewRegister[F.Body[At].Result] = F.RegisterCount++;
    if (I.Op == Opcode::Label || leadsToLabel(I.Op))
      I.Number = NewLabel[I.Number];
  }
  F.Body = std::move(Body);
  F.Operands = std::move(Operands);
}

} // namespace cudatidy::ir
