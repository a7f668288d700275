// One call in progress.
#pragma once

#include "state/State.h"

namespace cudatidy::engine {

using Instructions = llvm::ArrayRef<ir::Instruction>;

struct Frame {
  const Activation *In;
  const Routine &Code;
  Frame *Caller;
  Condition EntryPath;
  /// The regions from this one on were made during the call.
  RegionId FirstRegion;
  llvm::SmallVector<Value, 32> Registers;
  /// States that have jumped ahead, by label.
  llvm::SmallDenseMap<int64_t, State, 2> Waiting = decltype(Waiting)();
  State Returned{Never};
  std::optional<Value> Result;
  llvm::SmallVector<RegionId, 8> Locals;
  const ir::Instruction *Current = nullptr;
  /// The last comparison holds while Slack is above zero.
  ir::Register Compared = 0;
  Value Slack;
  /// The step at which its outermost loop began.
  std::optional<uint64_t> LoopStart;

  Site site() const { return {In, Current}; }
  llvm::ArrayRef<ir::Operand> operands() const {
    return Code.F->operands(*Current);
  }
  Value operand(unsigned Index) const {
    return Registers[operands()[Index].Value];
  }
  llvm::StringRef name() const { return Code.M->text(Current->Name); }
  llvm::SmallVector<Value, 8> operandValues(unsigned From = 0) const {
    llvm::SmallVector<Value, 8> Values;
    for (const ir::Operand &O : operands().drop_front(From))
      Values.push_back(Registers[O.Value]);
    return Values;
  }
};

} // namespace cudatidy::engine
