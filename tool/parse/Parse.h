// Runs Clang on one file, and lowers it.
#pragma once

#include "ir/Module.h"
#include "nvcc/ClangCommand.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cudatidy {

/// An error that costs part of the analysis.
struct ParseError {
  Location Where;
  std::string Message;
  bool IsMissingHeader = false;
};

/// Library headers, parsed once for many files.
struct Precompiled {
  std::string Path;
  /// As #include <...> names them, after the headers that nvcc forces.
  std::vector<std::string> Headers;
  /// Every name in them. A macro of that name would change them.
  llvm::StringSet<> Names;
  /// What each of their files includes. The forced headers are under "".
  llvm::StringMap<std::vector<std::string>> Includes;
};

struct Parsed {
  ir::Module Module;
  std::vector<ParseError> Errors;
  /// Set when the precompiled headers may have changed the file's meaning: only
  /// this many of them may be read ahead. The rest of the result is then void.
  std::optional<size_t> SafeHeaders;
};

using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

using FileTexts = std::map<std::string, std::string>;

struct ParseRequest {
  const ClangCommand &Command;
  FileSystem Files;
  /// These are read in place of what the files hold.
  const FileTexts &Edited;
  /// A file that needs repairs is parsed several times.
  void (*BeforeEachParse)();
};

/// Memory is not given back: call these in a process that ends soon.
Parsed parseFile(const ParseRequest &Request, const Precompiled *Ahead);

/// Writes Out.Headers to Out.Path and fills in the rest. False on any error.
bool precompile(const ClangCommand &C, const FileSystem &Files,
                Precompiled &Out);

} // namespace cudatidy
