# CUB and libcu++. `with` is a pattern for the whole signature: it tells the
# algorithms of one class apart, by their place in CUB's enumeration.

- {names: "cub::Block*::Block{Reduce,Scan,Load,Store,RadixSort,MergeSort,Exchange,Discontinuity,Histogram,AdjacentDifference}", does: bind-storage}
- {names: "cub::Block{Load::Load,Store::Store}", with: "*Algorithm)[012],*", does: fill}
- {names: "cub::Block{Load::Load,Store::Store}", with: "*Algorithm)4,*", does: warp-exchange}
- {names: "cub::BlockReduce::{Sum,Reduce} cub::BlockScan::*clusive* cub::BlockRadixSort::Sort*", does: block-algorithm}
- {names: "cub::{Load,Store}Direct*", does: fill}
- {names: "cub::Warp*", does: may-synchronize-warp}
- {names: "cub::LaneId", does: lane}
- {names: "cub::{Sum,Max,Min,ArgMax,ArgMin,KeyValuePair,Uninitialized,*Traits}::*", does: compute}
- {names: "cub::*", does: may-synchronize}

- {names: "cuda::*{atomic,barrier,pipeline,latch,semaphore,memcpy_async}* cuda::ptx::* cuda::device::*", does: may-synchronize}
- {names: "{cute,cutlass,nvshmem,nccl}*", does: may-synchronize}
