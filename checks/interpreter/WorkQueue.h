// Puts work into streams, or into the graph that is being captured, and carries
// out events and waits. It finds the work that races with other work.
#pragma once

#include "interpreter/Graphs.h"
#include <functional>

namespace cudatidy::engine {

class WorkQueue {
public:
  /// Spell names the work's stream in the calls that are in progress.
  using Speller = std::function<void(Work &, Value Handle)>;
  WorkQueue(Machine &M, Graphs &Capturing, Speller Spell)
      : M(M), Capturing(Capturing), Spell(std::move(Spell)) {}

  StreamArgument stream(Value Handle, bool PerThread);

  /// The operation whose accesses are being gathered.
  struct InProgress {
    Work *What = nullptr;
    StreamArgument On;
    const Launch *Launched = nullptr;
    /// Only the tests after this one can depend on the thread.
    Atom FirstAtom = 0;
    Condition QueuedOn = Always;
    bool MayBeCaptured = false;
    /// It talks to the host or to other work while it runs.
    bool Communicates = false;
    /// threadIdx.x of a launch.
    TermsId ThreadX = Value::UnknownTerms;
    /// The __shared__ variables that it reads.
    llvm::SmallVector<RegionId, 2> SharedVariables;
  };
  InProgress &current() { return Current; }
  uint64_t workCount() const { return AllWork.size(); }

  /// Until finish, accesses are the device's, as part of this work.
  Work &begin(Work::Kinds Kind, llvm::StringRef Name, Site At,
              StreamArgument On, const Launch *Launched = nullptr);
  /// These add to the work in progress, and tell no check.
  void touch(const Pointer &P, Value Size, bool Writes, Site At);
  void add(Touch T, const Pointer &P);
  void finish();
  /// For what takes effect at once, in no stream.
  void finishUnordered();
  void endGroup();

  void record(Value Event, StreamArgument S, Site At, llvm::StringRef Name);
  void streamWaits(StreamArgument S, Value Event);
  void waitForStream(StreamArgument S, Site At, llvm::StringRef Name);
  void waitForEvent(Value Event, Site At, llvm::StringRef Name);

private:
  Stream event(Value Handle);
  void submit(const Work &W);
  void reportRaces(const Work &W, bool IsOrdered);
  void noteBesideCaptures(const Work &W);

  Machine &M;
  Graphs &Capturing;
  Speller Spell;
  std::deque<Work> AllWork;
  InProgress Current;
};

} // namespace cudatidy::engine
