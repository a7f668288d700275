// Runs one entry point over abstract values. Jumps only go forward, so one pass
// over the code suffices: a state that jumps waits at its label, and joins the
// others there.
#pragma once

#include "interpreter/Accesses.h"
#include "interpreter/Calls.h"
#include "interpreter/Globals.h"
#include "interpreter/HostThreads.h"
#include "interpreter/Launches.h"
#include "interpreter/Leaks.h"
#include "interpreter/Linked.h"
#include "interpreter/Loop.h"
#include "interpreter/Properties.h"

namespace cudatidy::engine {

class Interpreter {
public:
  Interpreter(Linked &All, const Routine &Entry,
              llvm::ArrayRef<Listener *> Listeners);

  void run() { run(Entry, {}); }
  /// Starts in R, from the present state. Self is the object of a member.
  void run(const Routine &R, Value Self);
  /// What a caller that is not in view gives to R.
  llvm::SmallVector<Value, 8> unknownArguments(const Routine &R, Value Self);
  /// Calls R only to learn what it does: no check hears of it but Audience, and
  /// it is paid from Allowance. Once that is spent, there is no result.
  std::optional<Value> rehearse(const Routine &R,
                                llvm::ArrayRef<Value> Arguments, Site At,
                                uint64_t &Allowance,
                                llvm::ArrayRef<Listener *> Audience = {});
  uint64_t steps() { return Steps + M.logic().work() - Uncounted; }
  void charge(uint64_t Cost) { Steps += Cost; }

  Value invoke(const Routine &R, llvm::ArrayRef<Value> Arguments, Site At);
  void execute(Frame &F, Instructions Code);
  /// Goes on where Stays holds, and else at the label.
  void branch(Frame &F, Condition Stays, int64_t Label);
  /// An access through an operand of the instruction in progress.
  void access(Frame &F, unsigned Operand, Value Size, bool Writes);
  /// The instruction at this site has stored Pointer.
  void noteStore(Site At, Value Pointer);
  /// Makes L the innermost loop while the result lives.
  [[nodiscard]] auto enter(Loop *L) {
    return llvm::SaveAndRestore(Innermost, L);
  }

  Linked &linked() { return All; }
  /// The module for which names are resolved.
  const Unit &root() const { return *Entry.In; }
  const Frame &innermostCall() const { return *Top; }
  Machine &machine() { return M; }
  ModeTests &modes() { return Modes; }
  Leaks &leaks() { return Resources; }
  Graphs &graphs() { return Capturing; }
  WorkQueue &queue() { return Queue; }
  Accesses &accesses() { return Uses; }
  Globals &globals() { return Named; }
  Calls &calls() { return Callees; }
  Launches &launches() { return Kernels; }
  Properties &properties() { return Facts; }
  HostThreads &threads() { return Threads; }

private:
  Value step(Frame &F, const ir::Instruction &I);
  Value local(Frame &F);
  Value load(Frame &F);
  void leave(Frame &F);
  void park(Frame &F, int64_t Label, State S);
  void keepPathSmall(State &S, const Frame &F);
  void spellStream(Work &W, Value Handle);

  Linked &All;
  const Routine &Entry;
  llvm::ArrayRef<Listener *> Listeners;
  Machine M;
  ModeTests Modes{M};
  Leaks Resources{M, !Entry.In->Main || (&Entry != Entry.In->Main &&
                                         !All.Effects.isCalled(Entry))};
  Graphs Capturing{M};
  WorkQueue Queue;
  Accesses Uses{M, Queue, Modes};
  Globals Named{*this, M};
  Calls Callees{*this, M};
  Launches Kernels{*this, M};
  Properties Facts{M};
  HostThreads Threads{*this, M};

  std::deque<Activation> Activations;
  Frame *Top = nullptr;
  Loop *Innermost = nullptr;
  uint64_t Steps = 0, Uncounted = 0;
  /// The step at which the rehearsal in progress is broken off.
  uint64_t Deadline = UINT64_MAX;
  llvm::DenseMap<const ir::Instruction *, size_t> LoopLengths;
};

} // namespace cudatidy::engine
