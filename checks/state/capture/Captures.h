// Stream capture: work is recorded and not run, and the capture spreads to
// other streams by events.
#pragma once

#include "state/Component.h"
#include "state/streams/Work.h"

namespace cudatidy::engine {

/// A stream or event that takes part in a capture.
struct Capture {
  Value Handle;
  Stream On;
  Site Began;
  /// The graph that it records.
  RegionId Graph = 0;
  Value Device;
  Condition When = Always;
  bool IsRelaxed = false;
  bool MayHaveEnded = false;

  bool isSureOn(Conditions &Logic, Condition Path) const {
    return !MayHaveEnded && Logic.implies(Path, When);
  }
};

class Captures {
public:
  llvm::ArrayRef<Capture> all() const { return Active; }
  /// The capture that Handle is sure to be in.
  const Capture *find(Conditions &Logic, Condition Path, Value Handle) const;
  bool mayHold(Conditions &Logic, Condition Path, Value Handle,
               Stream On) const;

  void add(const Capture &C) { Active.push_back(C); }
  void leave(Value Handle);
  /// Graph 0 ends them all.
  void end(RegionId Graph);
  void doubt();

  /// The thread's own cudaStreamCaptureMode.
  Value threadMode() const { return ThreadMode; }
  void setThreadMode(Value Mode) { ThreadMode = Mode; }
  static bool mayBeRelaxed(Value Mode) {
    constexpr int64_t Relaxed = 2;
    return !Mode.isConstant() || Mode.is(Relaxed);
  }

  /// The most that any path to here has launched.
  unsigned graphLaunches() const { return GraphLaunches; }
  void noteGraphLaunch() { ++GraphLaunches; }

  void join(const Join &J, const Captures &Other);
  void widen(Widening &W, const Captures &Previous, const Captures *);
  void forget(Regions &, const Havoc &H) {
    if (H.MayCallCuda)
      doubt();
  }
  void print(Regions &Blocks, llvm::raw_ostream &Out) const;

private:
  llvm::SmallVector<Capture, 0> Active;
  Value ThreadMode = Value::of(0);
  unsigned GraphLaunches = 0;
};

} // namespace cudatidy::engine
