# CUDA's own device functions. The first row that matches a function holds.

- {names: "__syncthreads", does: barrier}
- {names: "__syncthreads_count __nvvm_bar0_popc", does: barrier-count}
- {names: "__syncthreads_or __nvvm_bar0_or", does: barrier-any}
- {names: "__syncthreads_and __nvvm_bar0_and", does: barrier-all}
- {names: "__barrier_sync* __nvvm_bar* __mbarrier_* __cluster_barrier_* cudaDeviceSynchronize", does: may-synchronize}
- {names: "__threadfence{,_block,_system} __nv_atomic_thread_fence", does: fence}
- {names: "__nv_atomic_* __atomic_* __c11_atomic_*", does: may-synchronize}
- {names: "__trap __builtin_trap __brkpt", does: trap}

- {names: "__syncwarp", does: warp-barrier}
- {names: "__shfl_sync", does: shuffle}
- {names: "__shfl_up_sync", does: shuffle-up}
- {names: "__shfl_down_sync", does: shuffle-down}
- {names: "__shfl_xor_sync", does: shuffle-xor}
- {names: "__ballot_sync", does: ballot}
- {names: "__any_sync", does: vote-any}
- {names: "__all_sync", does: vote-all}
- {names: "__{uni,match_any,match_all}_sync __reduce_*_sync", does: warp-collective}
- {names: "__activemask", does: active-mask}
- {names: "__shfl{,_up,_down,_xor} __{any,all,ballot}", does: unpredictable}
- {names: "curand{,4} curand_{uniform,normal,log_normal}*", with: "*(curandState*", does: update}
- {names: "clock{,64} curand* malloc __nvvm_read_ptx_sreg_* __is{Global,Shared,Local,Constant}", does: unpredictable}
- {names: "__nanosleep cudaGridDependencySynchronize cudaTrigger*", does: unpredictable}

- {names: "__cvta_* __nvvm_get_smem_pointer", does: first}
- {names: "make_{,u}{char,short,int,long,longlong}{1,2,3,4} make_{float,double}{1,2,3,4}", does: make-vector}
- {names: "__popc{,ll} __builtin_popcount{,l,ll}", does: count-ones}
- {names: "__ffs{,ll}", does: find-first-one}
- {names: "__clz __builtin_clz", does: count-leading-zeros}
- {names: "__{,u}mulhi", does: multiply-high}
- {names: "{,std::}{,l,ll,f}abs fabsf", does: absolute}
- {names: "{,std::}floor{,f}", does: floor}
- {names: "{,std::}ceil{,f}", does: ceiling}

- {names: "operator{+,-,/}= operator[*]=", does: update}
- {names: "__{half,nv_bfloat16}{,2}::operator=", does: hold-value}
- {names: "__half2::__half2 __nv_bfloat162::__nv_bfloat162", with: "*2 const&*)", does: hold-value}
- {names: "atomicAdd*", does: atomic-add}
- {names: "atomic{Sub,Min,Max,Inc,Dec,Or,Xor}*", does: atomic-combine}
- {names: "{,std::,__builtin_}memcpy", does: copy-bytes}
- {names: "{,std::,__builtin_}memset", does: set-bytes}
- {names: "__pipeline_memcpy_async", does: async-copy}
- {names: "__pipeline_commit", does: async-commit}
- {names: "__pipeline_wait_prior", does: async-wait}
- {names: "__pipeline_arrive_on", does: may-synchronize}
- {names: "nvcuda::wmma::load_matrix_sync", with: "*, 16, 16, 16, *", does: read-tile}
- {names: "nvcuda::wmma::store_matrix_sync", with: "*, 16, 16, *", does: write-tile}
- {names: "nvcuda::wmma::*_sync", does: may-synchronize-warp}
