// What the engine tells the checks.
#pragma once

#include "program/Ownership.h"
#include "program/Requirements.h"
#include "state/State.h"

namespace cudatidy::engine {

/// What is known of a pointer or handle on every run that gets here.
struct Pointer {
  Value Raw;
  Space Kind = Space::Unknown;
  /// Where it may be one of several blocks of one kind, the first of them.
  const Region *Block = nullptr;
  RegionId First = 0;
  /// Set when it is this one block; only then are Offset and Size known.
  RegionId Id = 0;
  Value Offset, Size;
  Site FreedAt, RegisteredAt;
  const models::Function *FreedBy = nullptr;
  /// How far it is from the address that was registered.
  Value IntoRegistration;
  bool MayBeAttached = false;
  /// When it is the address of a host variable that holds a pointer: its space.
  Space Holds = Space::Unknown;
  const ir::Operand *Written = nullptr;
  llvm::StringRef Text;

  /// It was never set, or is null or a member's offset from null.
  bool isUnset() const {
    constexpr int64_t Page = 4096;
    return Raw.isUndefined() ||
           (Raw.isConstant() && 0 <= Raw.Constant && Raw.Constant < Page);
  }
};

struct Launch {
  Site At;
  /// Null when the kernel is not in view.
  const Routine *Kernel = nullptr;
  Value Grid[3], Block[3], SharedBytes;
  Pointer OnStream;
  /// The arguments that are pointers.
  llvm::SmallVector<Pointer, 4> Arguments;
  /// Every argument, in the order of the kernel's parameters. An object is
  /// passed by its address.
  llvm::ArrayRef<Value> Passed;
  /// After the launch: the size of the __shared__ variables that it reads.
  int64_t StaticSharedBytes = 0;
  /// After the launch: for each axis, the argument below which its threads do
  /// their
  /// work, one element each.
  Value GuardedCount[3];
};

struct Access {
  enum Purposes : uint8_t { Data, Call, VirtualTable };

  Site At;
  Pointer Target;
  Value Size;
  bool Writes = false;
  Purposes Purpose = Data;
  /// The library function that does it, if it is no plain read or write.
  llvm::StringRef Via;
  /// What the pointer is to that function.
  models::Role As = models::Role::Ignored;
  /// For the device's accesses: the operation, and its launch if it has one.
  const Work *During = nullptr;
  const Launch *Launched = nullptr;
  /// On the device: the bytes that all its threads together are sure to use.
  Touch Footprint;
  /// It reads a block that nothing has written.
  bool ReadsUnwritten = false;
  /// For that, or for a pointer that is unset: the first threads of a kernel
  /// are sure to get here.
  bool IsCertain = false;
  /// The address differs within a warp.
  bool Diverges = false;
  /// On the host, for managed memory: a kernel that is running, whatever it
  /// uses.
  const Work *BesideKernel = nullptr;
};

enum class Side : uint8_t { Either, Host, Device };

/// A copy, or a fill, which has no source.
struct Transfer {
  struct End {
    Pointer At;
    /// Where the call says that it is.
    Side Claimed = Side::Either;
    /// From its first byte to its last, over all rows.
    Value Extent;
    /// In bytes, where there are several rows.
    Value Pitch;
    bool IsPresent = false;
    bool IsSymbol = false;
  };
  Site At;
  const models::Function *Row = nullptr;
  End To, From;
  /// Bytes are those of one row.
  Value Bytes, Height;
  llvm::StringRef BytesText;
};

/// A call with a row, before it takes effect.
struct LibraryCall {
  struct Argument : Pointer {
    models::Role Is = models::Role::Ignored;
  };
  Site At;
  const models::Function *Row = nullptr;
  llvm::SmallVector<Argument, 8> Arguments;

  const Argument *find(models::Role R) const {
    const auto *It =
        llvm::find_if(Arguments, [&](const Argument &A) { return A.Is == R; });
    return It == Arguments.end() ? nullptr : It;
  }
};

/// Two uses of the same memory, one a write, with no order between them.
struct Race {
  const Region *Block = nullptr;
  const Work *Earlier = nullptr;
  const Touch *EarlierUse = nullptr;
  /// The later use is either queued work or the host's own.
  const Work *Later = nullptr;
  const Touch *LaterUse = nullptr;
  const Access *ByHost = nullptr;
  /// Both are nodes of one graph.
  bool IsInGraph = false;
};

/// Two host threads give one device variable different contents, and each has a
/// kernel that reads it.
struct ThreadRace {
  const Region *Variable = nullptr;
  Site Write, Read;
  Site Started[2];
};

/// An array of a library's call, whose length the call's other arguments give.
struct ArrayUse {
  Site At;
  const models::Function *Row = nullptr;
  Pointer Array;
  /// In bytes.
  Value Extent;
  /// For a matrix, in elements.
  Value Rows, Leading;
};

/// Where a run met a pointer of which it knew nothing.
struct Trail {
  enum Kinds : uint8_t { Slot, Parameter, Call, Memory } From = Memory;

  const ir::Module *In = nullptr;
  ir::Position At;
  const FlowGraph::Slot *Holder = nullptr;
  /// The function that has the parameter, or the symbol that is called.
  llvm::StringRef Function;
  /// The parameter, or the pointer as it is written.
  llvm::StringRef Name;
};

struct CaptureBreak {
  enum Reasons : uint8_t {
    WaitsForCapturedWork,
    UnsafeCall,
    UsesLegacyStream,
    CapturesLegacyStream,
    NotCapturable,
    FreesOutsideBlock,
    LeftOut,
  } Why;
  Site At;
  llvm::StringRef Name;
  Site Began;
};

/// A graph is launched after pageable memory that it copies has ended.
struct StaleReplay {
  Site At, CopiedAt;
  const Region *Block = nullptr;
};

/// Nothing points to something that CUDA made, and it was not released.
struct Leak {
  enum Causes : uint8_t {
    AtReturn,
    InLoop,
    Overwritten,
    Destroyed,
    Dropped
  } Why;
  const Region *Block = nullptr;
  /// Where it is lost, and the call in that function which made it.
  Site At, MadeAt;
};

/// The host puts a pointer to CUDA's memory in a member.
struct MemberStore {
  const FlowGraph::Slot *Member = nullptr;
  RegionId Block = 0;
  Site At;
};

/// All the ways out of a call on the host have joined, and its variables are
/// gone.
struct Return {
  const Activation *From = nullptr;
  /// The regions from this one on were made during the call.
  RegionId FirstRegion = 0;
};

/// Host code converts a number that is not known to a type of 32 bits.
struct Narrowing {
  Site At;
  Value From;
  /// The largest that the type holds.
  int64_t Most = 0;
};

using models::Feature;

/// The point of the run at which an event happens.
class ProgramPoint {
public:
  virtual Values &values() = 0;
  virtual State &state() = 0;
  template <Component Part> Part &get() { return state().get<Part>(); }
  virtual const Region &region(RegionId Id) = 0;
  /// The tests that hold here.
  virtual Condition path() = 0;
  /// Whether a witness was found: numbers for the program's unknowns that lead
  /// here, agree with what the state assumes, and make C hold.
  virtual bool canHold(Condition C) = 0;
  virtual Pointer describe(Value V) = 0;
  /// Null unless V comes from a pointer that the run could not follow.
  virtual const Trail *trailOf(Value V) = 0;
  /// What memory holds. It is no access that the checks hear of.
  virtual Value load(Value From, int64_t Size) = 0;
  /// It is inside a loop whose bound is not known.
  virtual bool assumesIterations() const = 0;
  /// What the program's own tests of the device say on this path.
  virtual std::optional<bool> deviceHas(Feature F) = 0;

protected:
  ~ProgramPoint() = default;
};

class Listener {
public:
  virtual ~Listener() = default;
  /// A run begins at this point, which then moves with it. Null ends the run.
  virtual void onRun(ProgramPoint *) {}
  /// A side's use of its own private memory is left out.
  virtual void onAccess(const Access &, ProgramPoint &) {}
  virtual void onTransfer(const Transfer &, ProgramPoint &) {}
  virtual void onLaunch(const Launch &, ProgramPoint &) {}
  virtual void onCall(const LibraryCall &, ProgramPoint &) {}
  virtual void onRace(const Race &, ProgramPoint &) {}
  virtual void onThreadRace(const ThreadRace &, ProgramPoint &) {}
  virtual void onArray(const ArrayUse &, ProgramPoint &) {}
  virtual void onCaptureBreak(const CaptureBreak &, ProgramPoint &) {}
  virtual void onLeak(const Leak &, ProgramPoint &) {}
  virtual void onStaleReplay(const StaleReplay &, ProgramPoint &) {}
  virtual void onMemberStore(const MemberStore &, ProgramPoint &) {}
  virtual void onReturn(const Return &, ProgramPoint &) {}
  /// A call on the host that may use CUDA is not followed.
  virtual void onUnfollowedCall(const Site &, ProgramPoint &) {}
  virtual void onNarrowing(const Narrowing &, ProgramPoint &) {}
  /// These two come before the runs.
  virtual void onForgottenMember(const ForgottenMember &) {}
  virtual void onMisplacedMemory(const MisplacedMemory &) {}
  /// The kernel has been followed.
  virtual void afterLaunch(const Launch &, ProgramPoint &) {}
};

} // namespace cudatidy::engine
