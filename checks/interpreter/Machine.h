// The state of one run, and all that reads and changes its memory.
#pragma once

#include "interpreter/Events.h"
#include "state/memory/Memory.h"

namespace cudatidy::engine {

/// A stream or event that takes part in a capture.
struct Capture {
  Value Handle;
  Stream On;
  Site Began;
  /// The graph that it records.
  RegionId Graph = 0;
  Condition When = Always;
  bool IsRelaxed = false;
  bool MayHaveEnded = false;
};

struct State {
  /// Never for a path that has ended.
  Condition Path = Always;
  Memory Objects;
  Timeline Queued;
  History Past;
  llvm::SmallVector<Capture, 0> Captures;

  bool isDead() const { return Path == Never; }
};

class Machine final : public ProgramPoint {
public:
  explicit Machine(llvm::ArrayRef<Listener *> Listeners)
      : Listeners(Listeners) {}

  Values Algebra;
  Regions Blocks{Algebra};
  State Now;
  /// That the loops around this point are entered. It is kept out of the path,
  /// so that what a loop does is not made conditional by its bound.
  Condition Assumed = Always;
  bool OnDevice = false;
  llvm::ArrayRef<Listener *> Listeners;

  Values &values() override { return Algebra; }
  const History &history() const override { return Now.Past; }
  const Region &region(RegionId Id) override { return Blocks[Id]; }
  bool assumesIterations() const override { return Assumed != Always; }
  std::optional<bool> deviceHas(Feature F) override;
  Value feature(int64_t Attribute);

  template <typename Event>
  void tell(void (Listener::*Method)(const Event &, ProgramPoint &),
            const Event &E) {
    for (Listener *L : Listeners)
      (L->*Method)(E, *this);
  }

  Condition path() override { return Algebra.Logic.both(Now.Path, Assumed); }
  std::optional<bool> decide(Condition C) {
    return C <= Always ? std::optional(C == Always) : Algebra.decide(C, path());
  }
  Value resolve(Value V) {
    return Algebra.hasChoice(V) ? Algebra.resolve(V, path()) : V;
  }

  // Objects.
  RegionId allocate(const Region &R, Value Size,
                    Value Fill = Value::undefined());
  const Object &object(RegionId Id) { return *objectIn(Now, Id); }
  Object &edit(RegionId Id);
  /// What a region holds on a path that has not touched it.
  void setInitial(RegionId Id, ObjectRef Initial) {
    Initials[Id] = std::move(Initial);
  }

  // Pointers.
  /// The places that V may point to, without null. Empty if there are too many.
  struct Target {
    Condition When;
    Address Is;
  };
  llvm::SmallVector<Target, 1> targets(Value V);
  Pointer describe(Value V) override;
  Space spaceAt(Address A);
  /// Calls Visit once; or, if V points to one space or another by a choice that
  /// nothing since Path can have ruled out, once on each side of that choice.
  void forEachSpace(Value V, Condition Path, llvm::function_ref<void()> Visit,
                    unsigned Depth = 0);

  // Bytes. None of these is an access that the checks hear of.
  Value load(Value From, int64_t Size) override;
  void store(Value To, int64_t Size, Value V);
  void copy(Value To, Value From, Value Size);
  void zero(Value To, Value Size);
  void forget(Value To, Value Size);

  // Forgetting.
  enum class Reach : uint8_t {
    /// It writes only what it is pointed at.
    Shallow,
    /// It follows pointers, but keeps none.
    Deep,
    /// It follows pointers and may keep them.
    Keeps,
    /// It may also call CUDA on them.
    Anything,
  };
  void handOver(Value V, const ir::Operand &How, Reach R);
  /// Forgets what has escaped, and the globals that such a call can name.
  void forgetExposed(Memory::Sweep Kind);
  void doubtRegistrations();

  // Joins.
  /// Joins Other into Into, and returns the condition that tells Into's side.
  Condition join(State &Into, State Other);

  /// A place that a loop steps by the same amount each time.
  struct Induction {
    RegionId Region;
    Cell Place;
    Value Step;
  };
  /// Makes Now stand for the head of any later iteration, numbered by Counter.
  /// Previous and Earlier are the heads before this one.
  llvm::SmallVector<Induction> widen(const State &Previous,
                                     const State *Earlier, SymbolId FirstInLoop,
                                     Value Counter);
  /// After an iteration from Head: makes Now the head of iteration Last.
  void settle(const State &Head, llvm::ArrayRef<Induction> Inductions,
              Value Counter, Value Last);

private:
  const ObjectRef &initial(const State &S, RegionId Id);
  const Object *objectIn(const State &S, RegionId Id);
  void update(Value To,
              llvm::function_ref<void(Contents &, Value Offset)> Change);
  void noteEscapes();
  void forgetReachable(RegionId From, Reach R);
  using CellChange =
      llvm::function_ref<Value(RegionId, const Cell &, Value Before)>;
  void changeCellsSince(const State &Before, CellChange Change);

  llvm::DenseMap<RegionId, ObjectRef> Initials, Forgotten;
  llvm::SmallDenseMap<int64_t, Value> Features;
};

} // namespace cudatidy::engine
