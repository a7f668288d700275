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
  /// For each pointer argument, whether any run knew its space.
  using Places = std::map<std::pair<llvm::StringRef, uint32_t>,
                          llvm::SmallVector<bool, 4>>;
  static void count(Places &In, engine::Site At,
                    llvm::ArrayRef<engine::Pointer> Pointers);

  Places Launches, Copies;
};

} // namespace cudatidy
