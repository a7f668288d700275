// From the files and folders that the user names to the units to lower.
#pragma once

#include "cli/Arguments.h"
#include "cli/Neighbours.h"
#include "config/Configuration.h"
#include "project/SourceFiles.h"
#include "report/Report.h"
#include "run/Session.h"
#include "run/Unit.h"

namespace cudatidy {

class Selection {
public:
  /// Finds the build's commands, and fills in the members below.
  static llvm::Expected<Selection>
  make(const Arguments &A, Configuration &Config, const Session &S);

  /// Adds the files that were left to an #include, and that none of the lowered
  /// units turned out to read, as when it stands under an #if.
  void addUnread(llvm::ArrayRef<Unit> Lowered);
  /// The files of the build that were not chosen, and have CUDA in them.
  std::vector<std::string> otherCudaFiles();
  /// With no build to ask: a macro such as USE_CUDA that U tests, and that
  /// nothing defines. Empty if there is none.
  std::string missingSwitchOf(const Unit &U);
  /// The files that were not chosen, and share a function with those that were:
  /// all those of the build, or without one, a few near the file Around.
  std::vector<Unit> neighbours(const SharedFunctions &Shared,
                               llvm::StringRef Around);

  std::vector<Unit> Units;
  /// Host files with no CUDA in them. They matter only if they share a function
  /// with a file that has some.
  std::vector<Unit> Plain;
  /// The headers that are subjects themselves.
  std::vector<std::string> Headers;
  std::vector<report::Failure> Failures;
  Exclusions Excluded;
  unsigned PlainHeaders = 0;

private:
  Selection(Configuration &Config, const Session &S, Project Files,
            std::vector<std::string> Flags)
      : Config(&Config), S(&S), Files(std::move(Files)),
        Flags(std::move(Flags)) {}

  llvm::Error choose(const Arguments &A);
  std::vector<std::string> filesUnder(const std::string &Folder);
  void addUnlisted(llvm::StringRef BuildFolder);
  void add(const std::string &File, Role Is, bool IsNamed);
  llvm::Expected<std::vector<Compilation>> compilationsOf(llvm::StringRef File);

  Configuration *Config;
  const Session *S;
  Project Files;
  std::vector<std::string> Flags;
  llvm::StringSet<> Added, Reached;
  std::vector<std::string> LeftToIncludes;
};

} // namespace cudatidy
