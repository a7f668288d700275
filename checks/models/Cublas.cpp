// cuBLAS. Without _v2 these names are the legacy API, which takes no handle.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"cublasCreate_v2", Create, "out", 0, Space::Handle},
  {"cublasSetStream_v2", SetStream, "handle stream"},
  {"cublasSetPointerMode_v2", SetPointerMode, "handle flags"},
  {"cublasSet{MathMode,AtomicsMode,Workspace} cublasGet{Stream,PointerMode,MathMode}", Neutral, "handle"},

  {"cublasSetVector", Copy, "count bytes src _ dst", FromHost | ToDevice},
  {"cublasGetVector", Copy, "count bytes src _ dst", FromDevice | ToHost},
  {"cublasSetVectorAsync", Copy, "count bytes src _ dst _ stream", FromHost | ToDevice | Async},
  {"cublasGetVectorAsync", Copy, "count bytes src _ dst _ stream", FromDevice | ToHost | Async},
  // Only the first column is sure to be contiguous.
  {"cublasSetMatrix", Copy, "count height bytes src _ dst", FromHost | ToDevice},
  {"cublasGetMatrix", Copy, "count height bytes src _ dst", FromDevice | ToHost},
  {"cublasSetMatrixAsync", Copy, "count height bytes src _ dst _ stream", FromHost | ToDevice | Async},
  {"cublasGetMatrixAsync", Copy, "count height bytes src _ dst _ stream", FromDevice | ToHost | Async},

  {"cublas{S,D,C,Z}axpy_v2", Compute, "handle _ scalar read _ update", Async},
  {"cublas{S,D,C,Z,Cs,Zd}scal_v2", Compute, "handle _ scalar update", Async},
  {"cublas{S,D,C,Z}copy_v2", Compute, "handle _ read _ write", Async},
  {"cublas{S,D,C,Z}swap_v2", Compute, "handle _ update _ update", Async},
  {"cublas{S,D}dot_v2 cublas{C,Z}dot{u,c}_v2", Compute, "handle _ read _ read _ result", Async},
  {"cublas{S,D,Sc,Dz}{nrm2,asum}_v2 cublasI{s,d,c,z}a{max,min}_v2", Compute, "handle _ read _ result", Async},
  {"cublas{S,D,C,Z}gemv_v2", Compute, "handle _ _ _ scalar read _ read _ scalar update", Async},
  {"cublas{S,D,C,Z}symv_v2", Compute, "handle _ _ scalar read _ read _ scalar update", Async},
  {"cublas{S,D}ger_v2 cublas{C,Z}ger{u,c}_v2", Compute, "handle _ _ scalar read _ read _ update", Async},
  {"cublas{S,D,C,Z}trsv_v2", Compute, "handle _ _ _ _ read _ update", Async},
  {"cublas{S,D,C,Z}gemm_v2 cublasHgemm cublas{S,D,C,Z,H}gemmBatched",
   Compute, "handle _ _ _ _ _ scalar read _ read _ scalar update", Async},
  {"cublas{S,D,C,Z,H}gemmStridedBatched", Compute, "handle _ _ _ _ _ scalar read _ _ read _ _ scalar update", Async},
  {"cublas{S,C}gemmEx cublasGemm{,Batched}Ex", Compute, "handle _ _ _ _ _ scalar read _ _ read _ _ scalar update", Async},
  {"cublasGemmStridedBatchedEx", Compute, "handle _ _ _ _ _ scalar read _ _ _ read _ _ _ scalar update", Async},
  {"cublas{S,D,C,Z}symm_v2", Compute, "handle _ _ _ _ scalar read _ read _ scalar update", Async},
  {"cublas{S,D,C,Z}syrk_v2", Compute, "handle _ _ _ _ scalar read _ scalar update", Async},
  {"cublas{S,D,C,Z}trsm_v2", Compute, "handle _ _ _ _ _ _ scalar read _ update", Async},
  {"cublas{S,D,C,Z}trsmBatched", Compute, "handle _ _ _ _ _ _ scalar read _ read", Async},
  // A or B need not be valid when its factor is zero.
  {"cublas{S,D,C,Z}geam", Compute, "handle _ _ _ _ scalar _ _ scalar _ _ write", Async},
  {"cublas{S,D,C,Z}getrfBatched", Compute, "handle _ read _ write write", Async},
  {"cublas{S,D,C,Z}getriBatched", Compute, "handle _ read _ read read _ write", Async},
};
// clang-format on

llvm::ArrayRef<Row> cublasRows() { return Rows; }

} // namespace cudatidy::models
