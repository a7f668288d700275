// A function that puts a new block in a member, frees it before the device can
// have used it, and leaves it there for another function to read. No run need
// lead from the one to the other: there is no other purpose to the block.
#pragma once

#include "check/Check.h"

namespace cudatidy {

class DanglingMembers {
public:
  struct Dangling : engine::MemberStore {
    engine::Site FreedAt;
  };

  void noteStore(const engine::MemberStore &S) { Unused[S.Block] = {S}; }
  /// The device may use any block that is not freed yet.
  void noteWork() { Unused.clear(); }
  void noteUse(engine::RegionId Block) { Unused.erase(Block); }
  void noteRelease(engine::RegionId Block, engine::Site At);
  void clear() { *this = {}; }

  std::vector<Dangling> leftBy(const engine::Return &R,
                               engine::ProgramPoint &Now);

private:
  llvm::SmallDenseMap<engine::RegionId, Dangling> Unused;
  std::vector<Dangling> Freed;
};

} // namespace cudatidy
