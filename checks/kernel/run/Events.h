// What the simulator tells the detectors.
#pragma once

#include "kernel/Fault.h"
#include "kernel/run/Order.h"
#include <map>

namespace cudatidy::kernel {

struct Access {
  Party By;
  Word Address;
  uint32_t Size = 0;
  /// What the instruction needs of its address, or 0.
  uint32_t Alignment = 0;
  /// The traits of the tests that the thread passed to get here.
  uint16_t Control = 0;
  /// For a write. Lost if it cannot be compared with another.
  Word Value = Word::lost();
  bool LeavesValue = false;
  bool IsVolatile = false;
  /// The thread has tested an atomic or a volatile, and may hold a lock.
  bool MayBeLocked = false;
  /// It is atomic, and adds.
  bool Accumulates = false;
  /// It is a read that no atomic update of the kernel can follow.
  bool FollowsAtomics = false;
  /// The pointer that was indexed, if it is the same for all threads, or 0.
  int64_t Array = 0;
  /// Counts the barriers of the whole grid before it.
  uint32_t Epoch = 0;
  /// The whole warp makes it at once.
  bool IsWarpWide = false;
  /// It cannot race: nothing writes there, or nothing uses the value.
  bool IsInnocent = false;
  enum Timings : uint8_t { Immediate, Issued, Delivered } Timing = Immediate;
  /// With a Wrapped address, where it wrapped.
  StepId WrappedAt = 0;
};

/// Where an undefined value comes from.
struct Origin {
  Party By;
  /// Shared memory that was never written, or else a lane that is not there.
  std::optional<Word> Address;
  uint32_t Size = 0, Lane = 0, Mask = 0;
  bool NeedsMixedData = false;
};

/// A thread that is waiting, or that has ended.
struct Waiter {
  Party Is;
  uint16_t Control = 0;
  /// The last branch on which it may have parted from others.
  std::optional<StepId> PartedAt;
};

/// What detectors may look at, and where they put what they find.
struct RunState {
  const Code &Kernel;
  const Geometry &Shape;
  const Memory &Objects;
  const Order &Ordering;
  const Time &Now;
  std::map<decltype(Fault().key()), Fault> Faults;

  /// A fault of that kind at the bytes of an access.
  Fault faultAt(FaultKind Kind, const Party &By, const Word &Address,
                uint32_t Size) const {
    return {{.Kind = Kind,
             .Here = By,
             .Id = Address.Object,
             .Offset = Address.has(Data)
                           ? std::nullopt
                           : std::optional(Objects.offsetOf(Address)),
             .Size = Size,
             .AddressVaries = Address.has(Varies)},
            Objects[Address.Object]};
  }
  /// The first with its key is kept.
  Fault &add(const Fault &F) {
    return Faults.try_emplace(F.key(), F).first->second;
  }
  Fault &add(const BareFault &F) { return add(Fault(F)); }
};

/// What the run could not follow.
struct Doubts {
  /// Threads may have waited for each other in a way that is not modelled.
  bool UnknownSynchronization = false;
  bool UsedFence = false;

  /// Since the last barrier, a guess has parted threads that must stay
  /// together.
  bool LastPhaseIsImplausible = false;
};

class Detector {
public:
  explicit Detector(RunState &Run) : Run(Run) {}
  virtual ~Detector() = default;

  virtual void onAccess(const Access &) {}
  /// A test turns a thread away only because a number has wrapped.
  virtual void onWrappedTest(const Party &, StepId /*WrappedAt*/) {}
  /// An undefined value reaches global memory, an address or a test.
  virtual void onUndefinedUse(const Origin &, const Party &) {}
  /// No thread can go on, and these wait at barriers. Those in Ended have run
  /// off the kernel's end, and each is at the last barrier that it passed.
  virtual void onBarrier(llvm::ArrayRef<Waiter> /*Arrived*/,
                         llvm::ArrayRef<Waiter> /*Ended*/, const Doubts &) {}
  /// A thread has ended, and the others of its block each give a value to a
  /// reduction.
  virtual void onMissingThread(const Waiter &, const Party & /*Gone*/) {}
  /// A lane gives a warp's operation a mask that is known.
  virtual void onMask(const Waiter &, uint32_t /*Mask*/) {}
  /// No thread can go on, and a lane waits for one that waits elsewhere.
  virtual void onStuckWarp(const Waiter &, const Waiter & /*Absent*/,
                           uint32_t /*Mask*/, const Doubts &) {}
  virtual void onBlockEnd(const Doubts &) {}

protected:
  RunState &Run;
};

} // namespace cudatidy::kernel
