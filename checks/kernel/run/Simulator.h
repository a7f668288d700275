// Runs blocks of a kernel. Each thread runs alone until it must wait for
// others, as on a GPU with independent thread scheduling.
#pragma once

#include "kernel/run/Events.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy::kernel {

class Simulator {
public:
  Simulator(const Code &Kernel, Inputs &Given);

  enum class Outcome : uint8_t {
    Finished,
    /// It ran out of steps, or could not be followed further.
    Cut,
    /// An assertion failed, so the kernel is not meant for these inputs.
    Rejected,
  };
  Outcome runBlock(const Witness::Extent &Index, uint64_t Budget);

  void listen(std::unique_ptr<Detector> D) {
    Detectors.push_back(std::move(D));
  }
  RunState &state() { return Run; }
  Memory &memory() { return Objects; }
  const Word &parameter(unsigned Index) const { return Constants[Index + 1]; }

  uint64_t Steps = 0;
  /// The accesses and waits that ran, and the loops that went round.
  llvm::BitVector Reached;
  /// How often the last block's first thread touched memory or went round a
  /// loop.
  uint64_t Work = 0;
  bool TestedData = false;
  /// A loop around a barrier goes by the thread's index and a chosen size.
  bool HasUnevenLoop = false;

  /// The first and the last of some threads.
  struct Span {
    uint16_t First = UINT16_MAX, Last = 0;
    bool contains(uint32_t Thread) const {
      return First <= Thread && Thread <= Last;
    }
  };
  /// The threads that came to where the value of this load may be used.
  Span usersOf(StepId Load) const;
  /// At these loads, any other thread's read is taken to be harmless.
  llvm::DenseMap<StepId, Span> KnownUsers;

private:
  enum class Waiting : uint8_t {
    No,
    AtBarrier,
    InWarp,
    /// At something that may be a barrier, for its block or for its warp.
    ForBlock,
    ForWarp,
    /// To learn which lanes come to the same place.
    ForLanes,
    Ended,
  };
  /// A branch whose ways have not met yet.
  struct Decision {
    StepId At, Until;
    /// Of its test alone, and with those around it.
    uint16_t Own, All;
  };
  struct LoopProgress {
    uint32_t Done = 0;
    uint64_t StepsAtStart = 0;
    Time Start = 0;
    /// How far the test was from failing, this time and the time before.
    int64_t Slack = 0, SlackBefore = 0;
    llvm::SmallVector<Word, 2> InductionsBefore;
  };
  struct PendingCopy {
    Access Write;
    uint32_t Group;
  };
  struct Thread {
    uint32_t Number = 0;
    Witness::Extent Index = {};
    /// The step that it runs next, or that it waits at.
    StepId At = 0;
    Waiting Waits = Waiting::No;
    Word *Registers = nullptr;
    uint64_t Steps = 0;
    llvm::SmallVector<Decision, 4> Decisions;
    llvm::SmallVector<LoopProgress, 0> Loops;
    bool MayBeLocked = false, IsPolling = false, RanOffEnd = false;
    /// It waits in a call that may be for only some of the block.
    bool WaitsInLibrary = false;
    /// A guess has decided whether it writes to shared memory.
    bool GuessedSharedWrite = false;
    std::optional<StepId> LastBarrier;
    StepId WrappedAt = 0;
    /// What it brings to its warp's operation.
    uint32_t Mask = 0, TileSize = 0;
    Word Offered;
    std::vector<PendingCopy> Copies;
    uint32_t CommittedGroups = 0, AwaitedGroups = 0;
  };
  /// One thread decides for all after how many iterations a loop is shortened.
  struct LoopPlan {
    uint32_t Farthest = 0, ShortenAfter = 0;
  };

  const Word &read(const Thread &T, Register R) const {
    return R < FirstOwn ? Constants[R] : T.Registers[R - FirstOwn];
  }
  Word &result(Thread &T, Register R) const {
    return T.Registers[R - FirstOwn];
  }
  Party party(const Thread &T, AccessKind Does = AccessKind::Read) const {
    return {T.At, T.Number, Block, Does};
  }
  void reach(const Thread &T) {
    Reached.set(T.At);
    Span &Ran = RanBy[T.At];
    Ran = {std::min<uint16_t>(Ran.First, T.Number),
           std::max<uint16_t>(Ran.Last, T.Number)};
  }
  template <typename Method, typename... Arguments>
  void tell(Method Event, const Arguments &...Each) {
    for (const std::unique_ptr<Detector> &D : Detectors)
      (*D.*Event)(Each...);
  }

  // Scheduler.cpp
  void runWarp(llvm::MutableArrayRef<Thread> Lanes);
  bool resumeBlock();
  void releaseUnknown();
  void releaseBarrier();
  Word tally(models::DeviceAction Vote);
  void waitForUnknown(Thread &T);
  Waiter waiter(Thread &T);
  void stop(Outcome Why);

  // Execution.cpp
  void execute(Thread &T);
  Word arithmetic(Thread &T, const Step &S);
  Word gridValue(const Thread &T, int64_t Which) const;
  bool test(Thread &T, const Step &S);
  uint16_t control(Thread &T);
  uint16_t guesses(Thread &T);
  uint16_t steering(Thread &T, StepId LivesUntil);

  // Loops.cpp
  void repeat(Thread &T, const Loop &L);
  bool isCostly(const Thread &T, const Loop &L) const;
  void skipIterations(Thread &T, const Loop &L);
  void forgetLoop(Thread &T, const Loop &L, StepId Next);

  // Accesses.cpp
  Access access(Thread &T, AccessKind Does, const Word &Address, uint32_t Size,
                uint32_t Alignment);
  bool isPlainlyPrivate(const Word &Address, uint32_t Size) const;
  Word load(Thread &T, const Word &Address, ValueType Type);
  Word load(Thread &T, const Step &S);
  void store(Thread &T, const Step &S);
  void copy(Thread &T, const Word &To, const Word &From, uint32_t Size,
            uint32_t Alignment);
  void fill(Thread &T, const Word &Address, uint32_t Size, const Word &Byte);
  Word atomic(Thread &T, const Step &S);
  Word undefined(Thread &T, const Origin &From);
  void use(Thread &T, const Word &W);

  // Library.cpp
  void call(Thread &T, const Step &S);
  Word argument(Thread &T, const LibraryCall &Call, size_t Index);
  void give(Thread &T, const Word &Value);
  Word computeUnknown(Thread &T, const Step &S);
  bool mayHideBarrier(Thread &T, const Step &S);
  void forgetArguments(Thread &T, const LibraryCall &Call);
  void maySynchronize(Thread &T);
  void touchTile(Thread &T, const LibraryCall &Call);

  // Groups.cpp
  models::DeviceFunction groupOf(Thread &T, const LibraryCall &Call);
  void makeGroup(Thread &T, const LibraryCall &Call);
  void describeGroup(Thread &T, const LibraryCall &Call);
  void waitForGroup(Thread &T, const LibraryCall &Call);
  void useStorage(Thread &T, const LibraryCall &Call);
  void touchStorage(Thread &T, AccessKind Does, uint32_t Part);

  // Copies.cpp
  void issueCopy(Thread &T, const Word &To, uint32_t Size, uint32_t Alignment);
  void copyElement(Thread &T, const LibraryCall &Call);
  void copyRange(Thread &T, const LibraryCall &Call);
  void deliverCopies(Thread &T, uint32_t BeforeGroup);

  // Warps.cpp
  void joinWarp(Thread &T, const LibraryCall &Call, uint32_t TileSize);
  void countLanes(llvm::MutableArrayRef<Thread> Lanes);
  bool resumeWarp(llvm::MutableArrayRef<Thread> Lanes);
  void exchange(llvm::MutableArrayRef<Thread> Lanes, uint32_t Present);
  Word shuffled(Thread &T, llvm::MutableArrayRef<Thread> Lanes,
                uint32_t Present);
  const LibraryCall &callAt(const Thread &T) const {
    return Kernel.Calls[Kernel.Steps[T.At].Number];
  }

  const Code &Kernel;
  const Geometry Shape;
  Time Now = 1;
  Memory Objects;
  Order Ordering;
  RunState Run{Kernel, Shape, Objects, Ordering, Now};
  std::vector<std::unique_ptr<Detector>> Detectors;
  std::vector<Word> Constants;
  const Register FirstOwn;

  Witness::Extent Block = {};
  std::vector<Thread> Threads;
  std::vector<Word> Registers;
  std::vector<LoopPlan> Plans;
  std::vector<Span> RanBy;
  uint32_t Epoch = 0;
  Time FirstGuessedWrite = 0;
  /// The first stands for none.
  std::vector<Origin> Origins = {Origin()};
  /// What each counter in global memory has given out, by its address's name.
  std::map<uint64_t, int64_t> Counters;
  Doubts Unsure;
  uint64_t LastStep = 0;
  std::optional<Outcome> Stopped;
};

} // namespace cudatidy::kernel
