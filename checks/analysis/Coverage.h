// Counts the launches and copies that the engine reached, and what it knew
// there.
#pragma once

#include "analysis/Analysis.h"
#include "interpreter/Events.h"
#include <map>

namespace cudatidy {

class Coverage : public engine::Listener {
public:
  void onLaunch(const engine::Launch &L, engine::ProgramPoint &) override;
  void onTransfer(const engine::Transfer &T, engine::ProgramPoint &) override;

  void addTo(Statistics &Seen) const;

private:
  struct Argument {
    bool IsKnown = false;
    std::optional<BlindSpot> Unknown;
  };
  using Places = std::map<std::pair<llvm::StringRef, uint32_t>,
                          llvm::SmallVector<Argument, 0>>;
  /// Expected is the side on which the use needs the pointer.
  static void count(Places &In, engine::Site At, size_t Index,
                    const engine::Pointer &P, engine::Side Expected,
                    engine::ProgramPoint &Now);

  Places Launches, Copies;
};

} // namespace cudatidy
