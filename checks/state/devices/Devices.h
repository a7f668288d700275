// The current device, and what the program has set on its devices.
#pragma once

#include "state/Component.h"

namespace cudatidy::engine {

class Devices {
public:
  explicit Devices(Value Current = {}) : Current(Current) {}

  Value current() const { return Current; }
  void select(Value Device);
  /// More than one may have been in use.
  bool hasSwitched() const { return HasSwitched; }

  void noteUse(Site At) { FirstUse = FirstUse ? FirstUse : At; }
  /// The first call that needed a device.
  Site firstUse() const { return FirstUse; }

  void setFlags(Value To, Site At);
  bool mayHaveFlag(int64_t Flag) const { return (Flags & Flag) != 0; }
  Site flagsSetAt() const { return FlagsSetAt; }

  void enablePeerAccess() { MayHavePeerAccess = true; }
  bool mayHavePeerAccess() const { return MayHavePeerAccess; }

  /// Null is a kernel that is not known.
  void raiseSharedLimit(const Routine *Kernel);
  bool mayHaveRaisedSharedLimit(const Routine *Kernel) const;

  void join(const Join &J, const Devices &Other);
  void widen(Widening &W, const Devices &Previous, const Devices *);
  void forget(Regions &Blocks, const Havoc &H);
  void print(Regions &Blocks, llvm::raw_ostream &Out) const;

private:
  Value Current;
  Site FirstUse, FlagsSetAt;
  /// The flags that may be set.
  int64_t Flags = 0;
  llvm::SmallVector<const Routine *, 0> WithMoreShared;
  bool HasSwitched = false, MayHavePeerAccess = false;
};

} // namespace cudatidy::engine
