// The PyTorch of a Python installation, which builds and loads the fixtures
// that are extensions.
#pragma once

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudatidy::verify {

struct PyTorch {
  std::string Python;
  std::string Version;
  /// What nvcc needs to build a library that this PyTorch can load.
  std::vector<std::string> Flags;

  /// Python is a path, or a name on the PATH.
  static llvm::Expected<PyTorch> find(llvm::StringRef Python);

  /// Loads Library, and gives its operators to `check` in the file Script.
  std::vector<std::string> command(const std::string &Library,
                                   const std::string &Script) const;
};

} // namespace cudatidy::verify
