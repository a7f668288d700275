// NCCL. A buffer that only some ranks write is not taken as written.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"ncclAllReduce ncclReduceScatter", Compute, "read write _ _ _ _ stream", Async},
  {"ncclAllGather", Compute, "read write _ _ _ stream", Async},
  {"ncclReduce", Compute, "read _ _ _ _ _ _ stream", Async},
  {"ncclBroadcast", Compute, "_ read _ _ _ _ stream", Async},
  {"ncclBcast ncclSend", Compute, "read _ _ _ _ stream", Async},
  {"ncclRecv", Compute, "write _ _ _ _ stream", Async},
  {"ncclGroup{Start,End} ncclGetErrorString", Neutral},
};
// clang-format on

llvm::ArrayRef<Row> ncclRows() { return Rows; }

} // namespace cudatidy::models
