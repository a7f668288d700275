// Searches each launch that the host's analysis reaches, then each kernel that
// it did not reach.
#pragma once

#include "ir/Cache.h"
#include "kernel/search/Search.h"
#include <map>
#include <set>

namespace cudatidy::kernel {

/// Each instantiation of a template counts once.
struct KernelCounts {
  unsigned Full = 0, Part = 0, Unchecked = 0;
  /// Those that were run, and not recalled.
  uint64_t Steps = 0;
};

class Checker : public engine::Listener {
public:
  /// The device's view of the program differs in the modules that have one.
  /// Cache may be null.
  Checker(const engine::Program &Host, const engine::Program &Device,
          const AnalysisCache *Cache);

  void onLaunch(const engine::Launch &L, engine::ProgramPoint &Now) override;
  /// Call it once the host's analysis is done.
  std::vector<Verdict> finish();
  KernelCounts counts() const;

private:
  struct Progress {
    /// Null if it cannot be run.
    std::shared_ptr<const Code> Prepared;
    Replays *Earlier = nullptr;
    Coverage Covered = Coverage::None;
    /// The launches that have been searched, each by the numbers that it fixes.
    std::set<std::vector<std::optional<int64_t>>> Launches;
    std::optional<Witness::Extent> Block;
    /// Shared by the instantiations of one template.
    uint64_t *Steps = nullptr;
  };

  Progress &progressOf(const engine::Routine &Kernel);
  void search(Progress &Of, Caller &From);

  const engine::Program &Host, &Device;
  std::map<std::pair<const ir::Module *, llvm::StringRef>,
           const engine::Routine *>
      DeviceKernels;
  /// By symbol and place: each module has a copy of the kernels in its headers.
  std::map<std::pair<llvm::StringRef, Location>, Progress> Kernels;
  std::map<Location, uint64_t> StepsByPlace;
  const AnalysisCache *Cache;
  /// By their keys in the cache.
  std::map<std::string, Replays> Runs;
  std::vector<Verdict> Verdicts;
};

} // namespace cudatidy::kernel
