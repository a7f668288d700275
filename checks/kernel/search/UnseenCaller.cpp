// A caller that is not in view may pass anything.
#include "kernel/run/Memory.h"
#include "kernel/search/Caller.h"
#include <map>

namespace cudatidy::kernel {

int64_t Choice::numberFor(uint64_t Unknown, bool IsRoundedUp) const {
  // Flags, modes, and sizes from one warp to many blocks.
  static constexpr int64_t Numbers[] = {0,  1,  2,   3,    4,    32,
                                        64, 64, 128, 1024, 4096, 65536};
  // It suits vectors of up to eight elements, and fills no warp.
  constexpr int64_t Beyond = 40;
  if (Seed)
    return Numbers[mix(Unknown, Seed) % std::size(Numbers)];
  return Size + (Remainder == All || (Remainder == RoundedUp && IsRoundedUp)
                     ? Beyond
                     : 0);
}

namespace {

class AnyInputs : public Inputs {
public:
  AnyInputs(const Code &Kernel, const Choice &C) : Kernel(Kernel), C(C) {
    HasChoices = true;
  }

  Word parameter(unsigned Index, Memory &M) override {
    const ir::Parameter &P = Kernel.kernel().F->Parameters[Index];
    llvm::StringRef Name = Kernel.kernel().M->text(P.Name);
    if (P.IsObject)
      return M.add({.In = Space::Argument, .Name = Name, .Size = P.Size});
    if (P.Holds == ir::Scalar::Pointer)
      return M.add({.In = Space::Global, .Name = Name});
    return scalar(
        mix(Index, 0),
        {P.Holds == ir::Scalar::Real ? ValueType::Real : ValueType::Signed,
         P.Size},
        M);
  }

  Word member(ObjectId Struct, int64_t Offset, ValueType Type,
              Memory &M) override {
    if (Type.Kind != ValueType::Pointer)
      return scalar(mix(Struct, Offset + 1), Type, M);
    auto [It, IsNew] = Buffers.try_emplace({Struct, Offset});
    return IsNew ? It->second = M.add({.In = Space::Global}) : It->second;
  }

private:
  Word scalar(uint64_t Name, ValueType Type, Memory &M) const {
    if (Type.Kind == ValueType::Real || Type.Kind == ValueType::Any)
      return M.guess(Name, Type, 0);
    int64_t Number = C.numberFor(Name, false);
    return unknown(Name, Type.Size == 1 ? (C.Seed ? Number % 2 : 1) : Number,
                   Chosen);
  }

  const Code &Kernel;
  Choice C;
  std::map<std::pair<ObjectId, int64_t>, Word> Buffers;
};

class UnseenCaller : public Caller {
public:
  UnseenCaller(const Code &Kernel, std::optional<Witness::Extent> Block)
      : Kernel(Kernel), Block(Block) {
    if (!Block)
      BlockIsOpen.set();
  }

  std::unique_ptr<Inputs> choose(const Choice &C) override {
    // Enough for a first, a second and a last block.
    constexpr uint32_t Blocks = 3;
    auto Given = std::make_unique<AnyInputs>(Kernel, C);
    Given->Shape.Block = Block.value_or(C.Block);
    Given->Shape.GridIsGuessed.set();
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Given->Shape.Grid[Axis] = Kernel.ReadsGrid[3 + Axis] ? Blocks : 1;
    return Given;
  }

private:
  const Code &Kernel;
  std::optional<Witness::Extent> Block;
};

} // namespace

std::unique_ptr<Caller> unseenCallerOf(const Code &Kernel,
                                       std::optional<Witness::Extent> Block) {
  return std::make_unique<UnseenCaller>(Kernel, Block);
}

} // namespace cudatidy::kernel
