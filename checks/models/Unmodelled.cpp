#include "models/Unmodelled.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::models {

using llvm::StringRef;

bool staysOnHost(StringRef Name) {
  return Name.starts_with("std::") || Name.starts_with("__gnu_cxx::") ||
         Name.starts_with("nvtx");
}

bool mayLaunchWork(StringRef Name) {
  return (Name.starts_with("thrust::") || Name.starts_with("cub::")) &&
         !Name.contains("::make_") && !Name.ends_with("::get");
}

bool isSuccess(StringRef Enumerator) {
  return llvm::is_contained(
             {"cudaSuccess", "CUDA_SUCCESS", "CUFFT_SUCCESS", "ncclSuccess"},
             Enumerator) ||
         Enumerator.ends_with("_STATUS_SUCCESS");
}

bool isSystemsHeader(StringRef Folder, StringRef Stem) {
  static constexpr StringRef Headers[] = {
      "assert", "ctype",   "errno", "fcntl",  "getopt", "inttypes", "libgen",
      "locale", "math",    "omp",   "sched",  "signal", "stdio",    "stdlib",
      "string", "strings", "time",  "unistd", "wchar",  "dirent"};
  return Folder == "bits" || Folder == "sys" ||
         llvm::is_contained(Headers, Stem);
}

} // namespace cudatidy::models
