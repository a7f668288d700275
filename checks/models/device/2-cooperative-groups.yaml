# Cooperative groups. The group is the first one that the signature names.

- {names: "cooperative_groups::this_thread_block", does: this-block}
- {names: "cooperative_groups::tiled_partition", does: partition, group: true}
- {names: "cooperative_groups::memcpy_async",  does: async-copy-bytes, group: true}
- {names: "cooperative_groups::wait{,_prior}", does: group-wait, group: true}
- {names: "cooperative_groups::{,*::}sync", does: group-barrier, group: true}
- {names: "cooperative_groups::{,*::}thread_rank", does: group-rank, group: true}
- {names: "cooperative_groups::*::{size,num_threads} cooperative_groups::group_size", does: group-size, group: true}
- {names: "cooperative_groups::*::meta_group_rank", does: tile-rank, group: true}
- {names: "cooperative_groups::*::meta_group_size", does: tile-count, group: true}
- {names: "cooperative_groups::thread_block::thread_index", does: thread-index}
- {names: "cooperative_groups::thread_block::group_index", does: block-index}
- {names: "cooperative_groups::thread_block::{group_dim,dim_threads}", does: block-size}

- {names: "cooperative_groups::*::shfl", does: shuffle, group: true}
- {names: "cooperative_groups::*::shfl_up", does: shuffle-up, group: true}
- {names: "cooperative_groups::*::shfl_down", does: shuffle-down, group: true}
- {names: "cooperative_groups::*::shfl_xor", does: shuffle-xor, group: true}
- {names: "cooperative_groups::*::any", does: vote-any, group: true}
- {names: "cooperative_groups::*::all", does: vote-all, group: true}
- {names: "cooperative_groups::reduce", does: warp-reduce, group: true}
- {names: "cooperative_groups::*::{ballot,match_*} cooperative_groups::*clusive_scan", does: warp-collective, group: true}

- {names: "cooperative_groups::{this_*,*_partition,coalesced_threads} cooperative_groups::*::{thread_*,grid_group,*_rank,*_index,dim_*,num_*}", does: unpredictable}
- {names: "cooperative_groups::*", does: may-synchronize}
