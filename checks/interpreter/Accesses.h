// Tells the checks of each read and write, by whichever side is running, and
// finds the host's accesses that race with queued work.
#pragma once

#include "interpreter/ModeTests.h"
#include "interpreter/WorkQueue.h"

namespace cudatidy::engine {

class Accesses {
public:
  Accesses(Machine &M, WorkQueue &Queue, ModeTests &Modes)
      : M(M), Queue(Queue), Modes(Modes) {}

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
    models::Role As = models::Role::Ignored;
  };
  void access(const Use &U);

private:
  void onHost(const Use &U, Access &A);
  void onDevice(const Use &U, Access &A);
  bool isUnwritten(const Pointer &P);
  void findRace(Access &A);
  void tell(const Access &A, Side By);

  Machine &M;
  WorkQueue &Queue;
  ModeTests &Modes;
};

} // namespace cudatidy::engine
