// A build's compile command, and what in it changes how a file is read.
#pragma once

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudatidy {

/// A command as the build wrote it. It is only ever read, never run.
struct Command {
  /// Both are absolute.
  std::string Directory;
  std::string File;
  /// Starts with the compiler, or with a launcher such as ccache.
  std::vector<std::string> Arguments;
  /// The user's own, relative to the current folder: nvcc's flags or Clang's.
  std::vector<std::string> ExtraFlags;
};

/// Splits at spaces and takes off quotes as a shell does, and expands nothing.
std::vector<std::string> splitWords(llvm::StringRef Text);

enum class Language { Cuda, Cxx, C };

/// The values of -arch that stand for what the toolkit supports.
enum class ArchitectureSet { Listed, AllMajor, All };

/// Every path in it is absolute.
struct BuildFlags {
  std::string File;
  Language Lang = Language::Cuda;
  /// The value of -std, or empty.
  std::string Standard;
  /// "-DNAME=VALUE" and "-UNAME", in order.
  std::vector<std::string> Macros;
  std::vector<std::string> QuoteDirs, IncludeDirs, SystemDirs, AfterDirs;
  /// A name that is not in the command's folder stays as it was written.
  std::vector<std::string> PreIncludes;
  /// Compute capabilities, such as 80.
  std::vector<unsigned> Architectures;
  ArchitectureSet Targets = ArchitectureSet::Listed;
  /// Flags that mean the same to Clang, and run or load nothing.
  std::vector<std::string> Forwarded;
  std::string Output;
  /// Where the command says that its toolkit is, or empty.
  std::string ToolkitHint;
  /// A path or a bare name; empty for the default.
  std::string HostCompiler;
  bool IsNvcc = false;
  /// The command only preprocesses: it is one of nvcc's own steps.
  bool OnlyPreprocesses = false;
  /// Flags that no table knows. They are dropped.
  std::vector<std::string> Unknown;
};

/// Reads a command of nvcc, GCC or Clang, with its response files.
llvm::Expected<BuildFlags> readCommand(const Command &C);

} // namespace cudatidy
