# NCCL. A buffer that only some ranks write is not taken as written.

- names: ncclAllReduce ncclReduceScatter
  does: compute
  parameters: read write _ _ _ _ stream
  traits: [async]
- names: ncclAllGather
  does: compute
  parameters: read write _ _ _ stream
  traits: [async]
- names: ncclReduce
  does: compute
  parameters: read _ _ _ _ _ _ stream
  traits: [async]
- names: ncclBroadcast
  does: compute
  parameters: _ read _ _ _ _ stream
  traits: [async]
- names: ncclBcast ncclSend
  does: compute
  parameters: read _ _ _ _ stream
  traits: [async]
- names: ncclRecv
  does: compute
  parameters: write _ _ _ _ stream
  traits: [async]
- names: ncclGroup{Start,End} ncclGetErrorString
  does: neutral
