// The two steps that every front end takes: lower each file, then analyse.
#pragma once

#include "analysis/Options.h"
#include "ir/Cache.h"
#include "ir/Module.h"

namespace clang {
class Sema;
} // namespace clang

namespace cudatidy {

/// Lowers the project's own functions, once the whole file is parsed. The
/// result depends on no option but UserModels, the paths of the user's model
/// headers, and its paths are absolute.
///
/// It needs no function body from a system header, and may instantiate the
/// project's templates, with diagnostics off. It takes declarations from
/// precompiled headers only as the project's code names them. ProjectInPreamble
/// says that project headers are precompiled too, so a class that is named
/// brings all its members.
///
/// `__managed__` and `__shared__` are also recognised as
/// annotate("cuda_tidy_managed") and annotate("cuda_tidy_shared").
ir::Module lowerTranslationUnit(clang::Sema &S, bool ProjectInPreamble = false,
                                llvm::ArrayRef<std::string> UserModels = {});

/// A pointer at a launch or a copy whose kind of memory no run knew.
struct BlindSpot {
  Location Where;
  /// As it is written.
  std::string Pointer;
  /// Where its trail was lost, and why.
  Location LostAt;
  std::string Reason;
  /// The option that could recover it, and its entry. Empty if none could.
  std::string Option, Entry;
};

struct Statistics {
  /// Places in the source, each counted once.
  unsigned Launches = 0;
  unsigned Copies = 0;
  /// Their pointer arguments, and those whose memory space was known.
  unsigned Pointers = 0;
  unsigned KnownPointers = 0;
  std::vector<BlindSpot> BlindSpots;
  unsigned EntryPoints = 0;
  uint64_t Steps = 0;
  /// Functions that were not followed everywhere, for their cost.
  std::vector<std::string> GivenUp;
  /// The kernels whose threads were run in full, in part, and not at all.
  struct KernelCounts {
    unsigned Full = 0, Part = 0, Unchecked = 0;
    uint64_t Steps = 0;
  } Kernels;
};

struct Analysis {
  /// Sorted by place, one for each cause.
  std::vector<Finding> Findings;
  Statistics Seen;
};

/// Links the modules by symbol, keeping separate programs apart, and runs the
/// checks. Context modules are followed into, but no run starts in them unless
/// it can reach one of Modules.
Analysis analyze(llvm::ArrayRef<const ir::Module *> Modules,
                 const Options &Opts,
                 llvm::ArrayRef<const ir::Module *> Context = {},
                 const AnalysisCache *Cache = nullptr);

} // namespace cudatidy
