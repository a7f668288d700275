// What the steps of one run share.
#pragma once

#include "cache/Inputs.h"
#include "cache/Store.h"
#include "run/Workers.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy {

struct Session {
  Store Cache;
  InputChecker Disk;
  unsigned Jobs = 1;
  WorkerLimits Limits;
  bool Verbose = false;
  bool ShowProgress = false;

  /// For --stats.
  struct {
    unsigned Parsed = 0, Reused = 0;
    unsigned HeadersBuilt = 0, HeadersReused = 0;
    unsigned EngineRuns = 0, EngineReused = 0;
  } Count;

  void note(const llvm::Twine &Text) const {
    if (Verbose)
      llvm::errs() << "cuda-tidy: note: " << Text << '\n';
  }
  /// Empty text clears the line.
  void progress(const llvm::Twine &Text) const {
    if (ShowProgress)
      llvm::errs() << "\r\033[K" << Text.str().substr(0, 79);
  }
};

} // namespace cudatidy
