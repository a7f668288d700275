// Finds the blocks and handles that CUDA made and that nothing points to any
// more. It looks where a pointer can be dropped: at a return, at the end of an
// iteration, and where an allocation is stored over another.
#pragma once

#include "interpreter/Frame.h"
#include "interpreter/Machine.h"
#include <map>

namespace cudatidy::engine {

class Leaks {
public:
  /// Callers that are not in view may call the entry point any number of times.
  Leaks(Machine &M, bool HasUnseenCallers)
      : M(M), HasUnseenCallers(HasUnseenCallers) {}

  /// Holder is the region that its address is first stored in, if that is
  /// known.
  void track(RegionId Made, RegionId Holder) {
    Tracked.insert(Tracked.end() - since(Made).size(), {Made, Holder});
  }
  /// Code was skipped that may have released these kinds, as CallGraph numbers
  /// them.
  void giveUp(uint8_t Kinds);

  /// Runs Havoc for a call that is not followed. The blocks among its arguments
  /// may have changed hands, until the caller shows that it only lent them.
  void lend(const ir::Instruction &Call, llvm::ArrayRef<Value> Arguments,
            llvm::ArrayRef<ir::Operand> Written,
            llvm::function_ref<bool(size_t)> IsBorrowed,
            llvm::function_ref<void()> Havoc);
  /// The program reads the block back, or frees it.
  void reclaim(Value Block);

  /// Whether the entry point must keep or release what was made before it too.
  /// Object, unless it is 0, ends when that returns.
  void answerForAll(bool Must, RegionId Object) {
    AnswersForAll = Must;
    Dying = Object;
  }

  void atReturn(const Frame &F, Value Result);
  /// The regions from First on were made in the loop.
  void atIterationEnd(const Frame &F, RegionId First);
  void atOverwrite(const Frame &F, Value Old);

private:
  struct Resource {
    RegionId Id, Holder;
  };

  llvm::MutableArrayRef<Resource> since(RegionId First);
  bool isOwed(RegionId Id);
  bool mayBeMadeOnce(const Frame &F, RegionId Id);
  bool isInRegister(const Frame &Innermost, RegionId Id);
  bool holds(RegionId Holder, RegionId Id);
  /// Those of Candidates that no region points to, apart from the Ending ones.
  llvm::SmallVector<RegionId>
  unreachable(llvm::MutableArrayRef<Resource> Candidates,
              llvm::ArrayRef<RegionId> Ending);
  Site madeIn(const Activation *Call, RegionId Id);
  void report(RegionId Id, Leak::Causes Why, Site At);

  Machine &M;
  bool HasUnseenCallers, AnswersForAll = false;
  RegionId Dying = 0;
  /// In the order of their numbers.
  std::vector<Resource> Tracked;
  struct Loan {
    /// The callee was given nothing in which to keep a block. So if it borrowed
    /// one, it borrowed them all.
    bool IsAllOrNone;
    llvm::SmallVector<RegionId, 4> Blocks;
  };
  std::vector<Loan> Loans;
  /// For each block, the loans that it has not come back from.
  llvm::DenseMap<RegionId, llvm::SmallVector<size_t, 1>> Lent;
  /// The returns that have lost something, each with the calls that led to it,
  /// and the first call in which it did.
  std::map<std::vector<const ir::Instruction *>, const Activation *> LostBefore;
  uint64_t CellsSearched = 0;
};

} // namespace cudatidy::engine
