# PyTorch's helpers for kernels.

- {names: "WARP_* at::*Warp*", does: may-synchronize-warp}
- {names: "at::*{Block,Scan}*", does: may-synchronize}
