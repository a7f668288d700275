// Where the host and the device meet: accesses, queued work, waits and
// captures.
#pragma once

#include "interpreter/Dispatch.h"

namespace cudatidy::engine {

/// A stream argument: its value, and the stream that it is known to be.
struct StreamArgument {
  Value Handle;
  Stream Is;
};

class Device {
public:
  explicit Device(Machine &M) : Modes(M), M(M) {}

  Dispatch Modes;

  StreamArgument stream(Value Handle, bool PerThread);
  /// 0 when it cannot be identified.
  RegionId event(Value Handle);

  /// Until finish, accesses are the device's, as part of this work.
  Work &begin(Work::Kinds Kind, llvm::StringRef Name, Site At,
              StreamArgument On, const Launch *Launched = nullptr);
  /// Queues the work, or records it where its stream is being captured.
  void finish();
  /// Adds to the work in progress, and tells no check.
  void touch(const Pointer &P, Value Size, bool Writes, Site At);
  /// The work talks to the host or to other work while it runs.
  void communicates() { Communicates = true; }
  uint64_t workCount() const { return AllWork.size(); }

  struct Use {
    Site At;
    Value Address, Size;
    const ir::Operand *Written = nullptr;
    bool Writes = false;
    bool IsAtomic = false;
    /// A loop may be waiting for it to change.
    bool IsSpin = false;
    Access::Purposes Purpose = Access::Data;
    llvm::StringRef Via;
  };
  /// By whichever side is running.
  void access(const Use &U);

  /// threadIdx.x of the launch in progress.
  TermsId ThreadX = Value::UnknownTerms;

  void waitForStream(StreamArgument S, Site At, llvm::StringRef Name);
  void waitForEvent(Value Event, Site At, llvm::StringRef Name);
  void record(Value Event, StreamArgument S, Site At, llvm::StringRef Name);
  void streamWaits(StreamArgument S, Value Event);

  void beginCapture(StreamArgument S, bool IsRelaxed, Site At,
                    llvm::StringRef Name);
  /// Returns the graph's handle.
  Value endCapture(StreamArgument S);
  /// The capture that Handle is sure to be in.
  const Capture *captureOf(Value Handle);
  bool mayBeCaptured(StreamArgument S);
  void reportIfCapturing(CaptureBreak::Reasons Why, Site At,
                         llvm::StringRef Name);
  void doubtCaptures();
  /// What each graph, or graph that is ready to launch, uses.
  llvm::DenseMap<RegionId, llvm::SmallVector<Touch, 2>> Graphs;

  /// Freed blocks that may be a graph's own, which each launch allocates again.
  llvm::SmallVector<RegionId> MayComeBack;

  /// Names the stream in the calls that are in progress.
  std::function<void(Work &, Value Handle)> SpellStream = [](Work &, Value) {};

private:
  void accessOnHost(const Use &U, Access &A);
  void accessOnDevice(const Use &U, Access &A);
  void add(Touch T, const Pointer &P);
  void reportRaces(const Work &W);
  bool isSure(const Capture &C);
  void reportBreak(const Capture &C, CaptureBreak::Reasons Why, Site At,
                   llvm::StringRef Name);

  Machine &M;
  std::deque<Work> AllWork;
  Work *Current = nullptr;
  StreamArgument CurrentStream;
  const Launch *CurrentLaunch = nullptr;
  bool Communicates = false;
  Atom FirstAtom = 0;
};

} // namespace cudatidy::engine
