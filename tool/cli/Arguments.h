// The command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

enum ExitCode { Clean = 0, Warnings = 1, NotAnalysed = 2 };

enum class Format { Text, Sarif, Json, Github, Markdown, Html };

struct Arguments {
  std::vector<std::string> Inputs;
  /// After "--".
  std::vector<std::string> Flags;
  std::vector<std::string> Excluded;
  std::string BuildFolder, CudaPath, TorchPath, Checks, WarningsAsErrors;
  std::string Baseline, WriteBaseline, Since, CacheFolder, Explain;
  std::string EmitIR, Depfile, SourceRoot;
  Format Output = Format::Text;
  /// 0 for all cores.
  unsigned Jobs = 0;
  unsigned CacheMegabytes = 2048;
  /// For one file; 0 is no limit. The largest real files that we know of, which
  /// include all of PyTorch, take under half of the memory. See also
  /// run/TimeLimit.h.
  unsigned MaxMegabytes = 2560, MaxSeconds = 50;
  bool Fix = false, Diff = false, AllowMissingHeaders = false, NoCache = false;
  bool Stats = false, Verbose = false, DumpIR = false, PruneBaseline = false;
  bool Coverage = false;
  bool Init = false, ListChecks = false, Version = false, Help = false;
};

/// Empty after an error, which it prints.
std::optional<Arguments> parseArguments(int Count, char **Words);

extern const char *const HelpText;

} // namespace cudatidy
