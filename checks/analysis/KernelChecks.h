// Runs the checks of what happens inside kernels, beside the host's analysis.
#pragma once

#include "analysis/Analysis.h"
#include "kernel/Checker.h"

namespace cudatidy {

struct CheckDefinition;

class KernelChecks {
public:
  KernelChecks(const engine::Program &Host, const models::Table &UserRows,
               const Options &Opts, const AnalysisCache *Cache);

  /// Adds itself if any of the checks is on.
  void listen(std::vector<engine::Listener *> &Listeners);
  /// Call it once the host's analysis is done, and its findings are there.
  void addTo(Analysis &Result);

private:
  std::vector<const CheckDefinition *> Enabled;
  /// Set if some module has a device side.
  std::optional<engine::Program> Device;
  std::optional<kernel::Checker> Searcher;
};

} // namespace cudatidy
