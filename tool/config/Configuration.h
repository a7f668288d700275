// What .clang-tidy files and the command line say about each file.
#pragma once

#include "analysis/Options.h"
#include "llvm/ADT/StringMap.h"

namespace clang::tidy {
class ClangTidyOptionsProvider;
} // namespace clang::tidy

namespace cudatidy {

struct Settings {
  Options Analysis;
  /// The checks whose findings are shown as errors.
  std::set<std::string> AsErrors;
  std::vector<std::string> ExtraFlags;
  /// Regular expressions, or empty.
  std::string HeaderFilter, ExcludeHeaderFilter;

  bool showsHeader(llvm::StringRef File) const;
};

class Configuration {
public:
  /// Both are globs from the command line, which has the last word.
  Configuration(std::string Checks, std::string WarningsAsErrors);
  ~Configuration();

  const Settings &of(llvm::StringRef File);

  /// What is wrong with the globs or the files that were read so far, if
  /// anything.
  llvm::Error firstFault() const;
  /// Mistakes that need not stop the run.
  const std::set<std::string> &warnings() const { return Warnings; }

private:
  Settings read(llvm::StringRef File);
  void checkSpelling(llvm::StringRef Globs, llvm::StringRef Origin);

  std::string Checks, WarningsAsErrors;
  std::unique_ptr<clang::tidy::ClangTidyOptionsProvider> Provider;
  llvm::StringMap<Settings> ByFolder;
  std::set<std::string> Faults, Warnings;
};

} // namespace cudatidy
