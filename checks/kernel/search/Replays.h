// Runs that have been made before. A run follows from the kernel's steps and
// from its inputs, and has no place in the source, so it outlives an edit
// elsewhere.
#pragma once

#include "kernel/Fault.h"
#include "kernel/run/Inputs.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace cudatidy::kernel {

/// Equal for two kernels that run alike.
std::string fingerprint(const Code &Kernel);

struct RunTotals {
  uint64_t Steps = 0;
  unsigned Blocks = 0;
  bool TestedData = false, HasUnevenLoop = false, IsFinished = true;
  /// An assertion of the kernel's failed.
  bool IsRejected = false;
};

/// Passes inputs on, and notes what a run has asked for.
class NotedInputs : public Inputs {
public:
  explicit NotedInputs(std::unique_ptr<Inputs> Inner);

  Word parameter(unsigned Index, Memory &M) override;
  Word member(ObjectId Struct, int64_t Offset, ValueType Type,
              Memory &M) override;

  struct Question {
    ObjectId Struct;
    int64_t Offset;
    ValueType Type;
    /// Stands for the answer, and for all before it.
    uint64_t Digest;
  };
  std::vector<Question> Asked;
  uint64_t Digest = 0;

private:
  void note(const Word &Answer, const Memory &M);

  std::unique_ptr<Inputs> Inner;
  llvm::DenseSet<std::tuple<unsigned, int64_t, unsigned, unsigned>> Seen;
};

struct Replay {
  std::vector<NotedInputs::Question> Asked;
  RunTotals Totals;
  std::vector<BareFault> Faults;
  llvm::BitVector Reached;
  bool IsUsed = false;
};

/// Those of one fingerprint.
class Replays {
public:
  /// Bytes are what save() gave, or are empty.
  explicit Replays(llvm::StringRef Bytes);
  std::string save() const;

  /// By the digest of the launch's shape and its parameters.
  std::multimap<uint64_t, Replay> Known;
  /// The steps that have been run since it was loaded.
  uint64_t NewSteps = 0;
};

} // namespace cudatidy::kernel
