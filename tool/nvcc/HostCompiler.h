// Finds the headers that come with the host compiler, without running it.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

struct GccInstallation {
  /// Such as /usr/lib/gcc/x86_64-linux-gnu/12. Its include/ has omp.h.
  std::string Dir;
  /// The C++ library's headers.
  std::string CxxHeaders;
  /// It lies in shippedSysroot(), with the C library's headers that suit it.
  bool IsShipped = false;
};

/// The GCC that Compiler is, else the default one, else the headers that came
/// with cuda-tidy. Empty when there is none with a C++ library.
const GccInstallation &findGcc(llvm::StringRef Compiler);

} // namespace cudatidy
