// The work that may still be running on the device, and what is ordered after
// it. Where an order is in doubt, it is taken to hold.
#pragma once

#include "state/Component.h"
#include "state/streams/Work.h"
#include <memory>

namespace cudatidy::engine {

class Timeline {
public:
  struct Pending {
    const Work *What;
    /// The paths on which it was queued, and those on which it is still
    /// running.
    Condition Queued, Running;
    bool WaitedOnSomePath = false;
    /// It may be ordered before any stream or event.
    bool PrecedesAll = false;
    /// The streams and events whose completion implies its own.
    llvm::SmallVector<Stream, 2> Precedes;

    bool precedes(Stream Later) const;
    /// Whether some run that takes Path is sure to find it running.
    bool isRunning(Conditions &Logic, Condition Path) const;
    bool operator==(const Pending &) const = default;
  };

  llvm::ArrayRef<Pending> pending() const {
    return Items ? llvm::ArrayRef(*Items) : llvm::ArrayRef<Pending>();
  }

  /// Orders what goes into S next after the work that it must follow.
  void enter(Stream S);
  /// Call enter first.
  void add(const Work *W, Condition Path);
  void record(Stream Event, Stream S);
  /// Awaited is an event or another stream.
  void streamWaits(Stream S, Stream Awaited);
  void hostWaitsForStream(Stream S);
  void hostWaitsForEvent(Stream Event) { finish(Event); }
  void hostWaitsForAll() { Items.reset(); }
  /// IsElsewhere says that work is sure to be on another device.
  void hostWaitsForDevice(llvm::function_ref<bool(const Work &)> IsElsewhere);

  /// Work in a group is held back until the outermost group ends.
  void beginGroup() { ++GroupDepth; }
  bool isGrouping() const { return GroupDepth != 0; }
  void addToGroup(const Work *W) { Group.push_back(W); }
  llvm::SmallVector<const Work *, 0> endGroup();

  void join(const Join &J, const Timeline &Other);
  /// The work of the iterations that ran stands for that of the others.
  void widen(Widening &, const Timeline &, const Timeline *) {}
  void forget(Regions &, const Havoc &H) {
    if (H.MayWait)
      hostWaitsForAll();
  }
  void print(Regions &Blocks, llvm::raw_ostream &Out) const;

private:
  std::vector<Pending> &edit();
  template <typename Test> void orderBefore(Stream Later, Test IsEarlier);
  void finish(Stream Awaited);

  std::shared_ptr<std::vector<Pending>> Items;
  llvm::SmallVector<const Work *, 0> Group;
  unsigned GroupDepth = 0;
};

} // namespace cudatidy::engine
