# CUB and libcu++. `with` is a pattern for the whole signature: it tells the
# algorithms of one class apart, by their place in CUB's enumeration.

- {names: "cub::Block*::Block{Reduce,Scan,Load,Store,RadixSort,MergeSort,Exchange,Discontinuity,Histogram,AdjacentDifference}", does: bind-storage}
- {names: "cub::Block{Load::Load,Store::Store}", with: "*Algorithm)[012],*", does: fill}
- {names: "cub::Block{Load::Load,Store::Store}", with: "*Algorithm)4,*", does: warp-exchange}
- {names: "cub::Block{Load::Load,Store::Store}", with: "*Algorithm)3,*", does: block-algorithm}
- {names: "cub::BlockReduce::{Sum,Reduce}", with: "*, int)", does: block-algorithm}
- {names: "cub::BlockReduce::{Sum,Reduce}", does: block-reduce}
- {names: "cub::BlockScan::*clusive* cub::BlockRadixSort::Sort*", does: block-algorithm}
- {names: "cub::BlockExchange::{BlockedToStriped,StripedToBlocked,ScatterToBlocked,ScatterToStriped}", does: block-algorithm}
- {names: "cub::BlockDiscontinuity::Flag* cub::BlockAdjacentDifference::Subtract*", does: block-algorithm}
- {names: "cub::{Load,Store}Direct*", does: fill}
- {names: "cub::Warp*", does: may-synchronize-warp}
- {names: "cub::LaneId", does: lane}
- {names: "cub::{Sum,Max,Min,ArgMax,ArgMin,KeyValuePair,Uninitialized,*Traits}::*", does: compute}
- {names: "cub::*", does: may-synchronize}

# Scope 10 is one thread. Whatever may wait for other threads is left to the last rows.
- {names: "cuda::aligned_size_t::aligned_size_t", does: hold-value}
- {names: "cuda::memcpy_async", with: "*>(cooperative_groups*", does: async-copy-bytes, group: true}
- {names: "cuda::memcpy_async", does: async-copy-bytes}
- {names: "cuda::barrier::{barrier,arrive}", does: unpredictable}
- {names: "cuda::make_pipeline", with: "*()", does: unpredictable}
- {names: "cuda::pipeline::producer_commit", with: "*scope)10>*", does: async-commit}
- {names: "cuda::pipeline::consumer_wait", with: "*scope)10>*", does: async-wait-oldest}
- {names: "cuda::pipeline::*", with: "*scope)10>*", does: unpredictable}
- {names: "cuda::*{atomic,barrier,pipeline,latch,semaphore,memcpy_async}* cuda::ptx::* cuda::device::*", does: may-synchronize}
- {names: "{cute,cutlass,nvshmem,nccl}*", does: may-synchronize}
