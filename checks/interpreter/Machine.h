// The point that a run has reached: its state, the side that is running, and
// the checks that hear of what happens there.
#pragma once

#include "interpreter/Events.h"
#include "state/memory/AddressSpace.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

class Machine final : public ProgramPoint {
public:
  Machine(llvm::ArrayRef<Listener *> Listeners, bool BeginsAtMain);

  Values &values() override { return Algebra; }
  Conditions &logic() { return Algebra.Logic; }
  Regions &regions() { return Blocks; }
  const Region &region(RegionId Id) override { return Blocks[Id]; }

  State &state() override { return Now; }
  /// The state in which the run began.
  State start();
  /// Ends the path, and gives the state that it had.
  State leave() { return std::exchange(Now, State(Never)); }

  Condition path() override { return logic().both(Now.Path, InLoops); }
  bool canHold(Condition C) override;
  std::optional<bool> decide(Condition C) {
    return C <= Always ? std::optional(C == Always) : Algebra.decide(C, path());
  }
  Value resolve(Value V) {
    return Algebra.hasChoice(V) ? Algebra.resolve(V, path()) : V;
  }

  /// That the iterations in progress are entered. It is kept out of the state's
  /// path, so that what a loop does is not made conditional by its bound.
  Condition loopTests() const { return InLoops; }
  void setLoopTests(Condition C) { InLoops = C; }
  bool assumesIterations() const override { return InLoops != Always; }

  bool isOnDevice() const { return OnDevice; }
  void setOnDevice(bool Is) { OnDevice = Is; }
  std::optional<bool> deviceHas(Feature F) override;
  Value feature(int64_t Attribute);

  AddressSpace memory() { return {Blocks, get<Memory>(), path(), OnDevice}; }
  Value load(Value From, int64_t Size) override {
    return memory().load(From, Size);
  }
  const Object &object(RegionId Id) { return get<Memory>().object(Blocks, Id); }
  Object &edit(RegionId Id) { return get<Memory>().edit(Blocks, Id); }
  RegionId allocate(const Region &R, Value Size,
                    Value Fill = Value::undefined());
  void setInitial(RegionId Id, ObjectRef O) { Initials.set(Id, std::move(O)); }
  void havoc(const Havoc &H) { Now.forget(Blocks, H); }
  void noteEscapes() { get<Memory>().noteEscapes(Blocks); }
  /// The program may have learnt what kind of memory V points to.
  void markInspected(Value V) {
    Blocks.forEachTarget(V, [&](RegionId Id) { edit(Id).IsInspected = true; });
  }

  Pointer describe(Value V) override;
  const Trail *trailOf(Value V) override;
  /// Does nothing unless V is an unknown of its own, and has no trail yet.
  void noteTrail(Value V, const Trail &T);
  /// Calls Visit once; or, if V points to one space or another by a choice that
  /// nothing since Path can have ruled out, once on each side of that choice.
  void forEachSpace(Value V, Condition Path, llvm::function_ref<void()> Visit,
                    unsigned Depth = 0);

  template <typename Event>
  void tell(void (Listener::*Method)(const Event &, ProgramPoint &),
            const Event &E) {
    for (Listener *L : Listeners)
      (L->*Method)(E, *this);
  }
  /// The checks hear of nothing while the result lives; only Instead do.
  [[nodiscard]] auto mute(llvm::ArrayRef<Listener *> Instead = {}) {
    return llvm::SaveAndRestore(Listeners, Instead);
  }
  bool isMuted() const { return Listeners.data() != Checks; }
  bool isHeard() const { return !isMuted() || !Listeners.empty(); }

private:
  bool isSurelyFreed(const Region &R, const Object &O);

  Values Algebra;
  Regions Blocks{Algebra};
  InitialObjects Initials;
  bool BeginsAtMain;
  State Now;
  Condition InLoops = Always;
  bool OnDevice = false;
  llvm::ArrayRef<Listener *> Listeners;
  Listener *const *Checks = Listeners.data();
  llvm::DenseMap<TermsId, Trail> Trails;
  llvm::SmallDenseMap<int64_t, Value> Features;
};

} // namespace cudatidy::engine
