// Says how any file of a project is compiled, with or without a database.
#pragma once

#include "nvcc/ClangCommand.h"
#include "project/Includes.h"
#include "project/Inference.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace cudatidy {

/// One way in which one file is compiled.
struct Compilation {
  ClangCommand Clang;
  /// The file that the build writes, or empty.
  std::string Output;
  /// For a header, the source file whose command it borrows, if any.
  std::string Includer;
  std::vector<std::string> UnknownFlags;
  bool IsInDatabase = false;
};

/// Remembers what it reads from disk, so make a new one to see changes. Not for
/// use by two threads at once.
class Project {
public:
  /// Database may be empty, and so may CudaPath.
  explicit Project(std::vector<Command> Database, std::string CudaPath = "");

  /// File is absolute. There is one result for each of its commands in the
  /// database. Failing that there is one: a header borrows the command of a
  /// file that includes it, a source file that of its nearest neighbour, and
  /// include paths that are still missing are inferred from the tree.
  /// ExtraFlags are nvcc's or Clang's, relative to the current folder.
  llvm::Expected<std::vector<Compilation>>
  compilationsOf(llvm::StringRef File,
                 llvm::ArrayRef<std::string> ExtraFlags = {});

  /// A header; or a source file, such as kernels.cu, that a file in or above
  /// its folder includes and the database does not list.
  bool isOnlyIncluded(llvm::StringRef File);

  /// The C, C++ and CUDA files of the database, sorted.
  std::vector<std::string> files() const;

  /// The source files in the tree around File, the nearest first.
  std::vector<std::string> sourcesNear(llvm::StringRef File);

  /// Headers are also looked for under Folder, which is absolute.
  void addTree(llvm::StringRef Folder) { Trees.add(Folder); }

  IncludeGraph &includes() { return Graph; }

private:
  using Words = llvm::ArrayRef<std::string>;
  llvm::Expected<BuildFlags> readFlags(Command C, Words ExtraFlags) const;
  llvm::Expected<BuildFlags> borrowFlags(llvm::StringRef File,
                                         Words ExtraFlags) const;
  bool addGuess(const std::string &Dir, bool IsAngled, BuildFlags &Flags);
  llvm::Expected<Compilation> compile(BuildFlags &Flags, bool Infer);
  llvm::Expected<Compilation> compileHeader(llvm::StringRef Header,
                                            Words ExtraFlags);

  /// A source file's flags, and the files that it reaches with them.
  struct Reader {
    BuildFlags Flags;
    std::vector<std::string> Files;
  };
  const Reader &readerOf(llvm::StringRef Source, Words ExtraFlags);
  llvm::StringMap<Reader> Readers;
  /// By folder, what its files include by a path from there.
  llvm::StringMap<llvm::StringSet<>> IncludedFrom;

  std::map<std::string, std::vector<Command>, std::less<>> Commands;
  std::string CudaPath;
  IncludeGraph Graph;
  SourceTrees Trees;
};

} // namespace cudatidy
