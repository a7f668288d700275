# The instructions of inline PTX, each named as `ptx:` and its mnemonic.

- {names: "ptx:bar.warp.sync", does: warp-barrier}
- {names: "ptx:{bar,barrier}{,.cta}.sync{,.aligned}", with: "* 0", does: barrier}
- {names: "ptx:cp.async.c[ag].shared*", does: async-copy}
- {names: "ptx:cp.async.commit_group", does: async-commit}
- {names: "ptx:cp.async.wait_{group,all}", does: async-wait}
- {names: "ptx:shfl*.sync*", does: warp-collective}
- {names: "ptx:ldmatrix*.x4*", does: read-matrix}
- {names: "ptx:{membar,fence}*", does: fence}
- {names: "ptx:exit", does: exit}
- {names: "ptx:trap", does: trap}
- {names: "ptx:mov.[ubs]32", with: "*%laneid", does: lane}
- {names: "ptx:{mov,cvta,cvt}.*", with: "*%[a-z]*", does: unpredictable}
- {names: "ptx:cvta.* ptx:cvt.u32.u64 ptx:mov.[ubs]{32,64}", does: first}
- {names: "ptx:ld.{acquire,relaxed,volatile}* ptx:st.{release,relaxed,volatile}*", does: may-synchronize}
- {names: "ptx:{ld,ldu,ldmatrix,movmatrix,mma,shfl,vote,match,redux,activemask,prefetch,nanosleep,createpolicy,griddepcontrol}{,.*}", does: unpredictable}
- {names: "ptx:{st,stmatrix,red,atom}.*", does: fill}
- names: >-
    ptx:{add,addc,sub,subc,mul,mul24,mad,madc,mad24,fma,div,rem,abs,neg,min,max,sad,dp2a,dp4a}.*
    ptx:{and,or,xor,not,lop3,shl,shr,shf,prmt,popc,clz,bfind,brev,bfe,bfi,bmsk,mov,cvt,set,setp,selp,slct}.*
    ptx:{rcp,sqrt,rsqrt,sin,cos,lg2,ex2,tanh,copysign,vadd*,vsub*,vabsdiff*,vmin*,vmax*,vshl,vshr,vmad,vset*}.*
  does: compute
- {names: "ptx:*", does: may-synchronize}
