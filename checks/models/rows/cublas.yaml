# cuBLAS. Without _v2 these names are the legacy API, which takes no handle.

- names: cublasCreate_v2
  does: create
  parameters: out
  memory: handle
  released-by: cublasDestroy
- names: cublasSetStream_v2
  does: set-stream
  parameters: handle stream
- names: cublasSetPointerMode_v2
  does: set-pointer-mode
  parameters: handle flags
- names: cublasSet{MathMode,AtomicsMode,Workspace} cublasGet{Stream,PointerMode,MathMode}
  does: neutral
  parameters: handle

# A vector is rows of one element each, and a matrix has one for each column.
- names: cublasSetVector
  does: copy
  parameters: height bytes src srcleading dst dstleading
  traits: [from-host, to-device, prebuilt]
- names: cublasGetVector
  does: copy
  parameters: height bytes src srcleading dst dstleading
  traits: [from-device, to-host, prebuilt]
- names: cublasSetVectorAsync
  does: copy
  parameters: height bytes src srcleading dst dstleading stream
  traits: [from-host, to-device, async, prebuilt]
- names: cublasGetVectorAsync
  does: copy
  parameters: height bytes src srcleading dst dstleading stream
  traits: [from-device, to-host, async, prebuilt]
- names: cublasSetMatrix
  does: copy
  parameters: count height bytes src srcleading dst dstleading
  traits: [from-host, to-device, prebuilt]
- names: cublasGetMatrix
  does: copy
  parameters: count height bytes src srcleading dst dstleading
  traits: [from-device, to-host, prebuilt]
- names: cublasSetMatrixAsync
  does: copy
  parameters: count height bytes src srcleading dst dstleading stream
  traits: [from-host, to-device, async, prebuilt]
- names: cublasGetMatrixAsync
  does: copy
  parameters: count height bytes src srcleading dst dstleading stream
  traits: [from-device, to-host, async, prebuilt]

- names: cublas{S,D,C,Z}axpy_v2
  does: compute
  parameters: handle n scalar read inc update inc
  units: [4, 8, 8, 16]
  shapes: n n
  traits: [async]
- names: cublas{S,D,C,Z,Cs,Zd}scal_v2
  does: compute
  parameters: handle n scalar update inc
  units: [4, 8, 8, 16, 8, 16]
  shapes: n
  traits: [async]
- names: cublas{S,D,C,Z}copy_v2
  does: compute
  parameters: handle n read inc write inc
  units: [4, 8, 8, 16]
  shapes: n n
  traits: [async]
- names: cublas{S,D,C,Z}swap_v2
  does: compute
  parameters: handle n update inc update inc
  units: [4, 8, 8, 16]
  shapes: n n
  traits: [async]
- names: cublas{S,D}dot_v2 cublas{C,Z}dot{u,c}_v2
  does: compute
  parameters: handle n read inc read inc result
  units: [4, 8, 8, 8, 16, 16]
  shapes: n n
  traits: [async]
- names: cublas{S,D,Sc,Dz}{nrm2,asum}_v2 cublasI{s,d,c,z}a{max,min}_v2
  does: compute
  parameters: handle n read inc result
  units: [4, 4, 8, 8, 8, 8, 16, 16, 4, 4, 8, 8, 8, 8, 16, 16]
  shapes: n
  traits: [async]
- names: cublas{S,D,C,Z}gemv_v2
  does: compute
  parameters: handle _ m n scalar read ld read inc scalar update inc
  units: [4, 8, 8, 16]
  shapes: mn
  traits: [async]
- names: cublas{S,D,C,Z}symv_v2
  does: compute
  parameters: handle _ n scalar read ld read inc scalar update inc
  units: [4, 8, 8, 16]
  shapes: nn n n
  traits: [async]
- names: cublas{S,D}ger_v2 cublas{C,Z}ger{u,c}_v2
  does: compute
  parameters: handle m n scalar read inc read inc update ld
  units: [4, 8, 8, 8, 16, 16]
  shapes: m n mn
  traits: [async]
- names: cublas{S,D,C,Z}trsv_v2
  does: compute
  parameters: handle _ _ _ _ read _ update
  traits: [async]
- names: cublas{S,D,C,Z}gemm_v2 cublasHgemm
  does: compute
  parameters: handle op op m n k scalar read ld read ld scalar update ld
  units: [4, 8, 8, 16, 2]
  shapes: mk kn mn
  traits: [async]
- names: cublas{S,D,C,Z,H}gemmBatched
  does: compute
  parameters: handle _ _ _ _ _ scalar read _ read _ scalar update
  traits: [async]
- names: cublas{S,D,C,Z,H}gemmStridedBatched
  does: compute
  parameters: handle op op m n k scalar read ld _ read ld _ scalar update ld
  units: [4, 8, 8, 16, 2]
  shapes: mk kn mn
  traits: [async]
- names: cublas{S,C}gemmEx cublasGemm{,Batched}Ex
  does: compute
  parameters: handle _ _ _ _ _ scalar read _ _ read _ _ scalar update
  traits: [async]
- names: cublasGemmStridedBatchedEx
  does: compute
  parameters: handle _ _ _ _ _ scalar read _ _ _ read _ _ _ scalar update
  traits: [async]
- names: cublas{S,D,C,Z}symm_v2
  does: compute
  parameters: handle _ _ _ _ scalar read _ read _ scalar update
  traits: [async]
- names: cublas{S,D,C,Z}syrk_v2
  does: compute
  parameters: handle _ _ _ _ scalar read _ scalar update
  traits: [async]
- names: cublas{S,D,C,Z}trsm_v2
  does: compute
  parameters: handle _ _ _ _ _ _ scalar read _ update
  traits: [async]
- names: cublas{S,D,C,Z}trsmBatched
  does: compute
  parameters: handle _ _ _ _ _ _ scalar read _ read
  traits: [async]
# A or B need not be valid when its factor is zero.
- names: cublas{S,D,C,Z}geam
  does: compute
  parameters: handle _ _ _ _ scalar _ _ scalar _ _ write
  traits: [async]
- names: cublas{S,D,C,Z}getrfBatched
  does: compute
  parameters: handle _ read _ write write
  traits: [async]
- names: cublas{S,D,C,Z}getriBatched
  does: compute
  parameters: handle _ read _ read read _ write
  traits: [async]
- names: cublasDestroy_v2
  does: destroy
  parameters: handle
  traits: [blocks]
