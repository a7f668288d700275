# NCCL. Only some ranks write the buffers that are marked maywrite or consume.

- names: ncclAllReduce ncclReduceScatter
  does: compute
  parameters: read write _ _ _ _ stream
  traits: [async, prebuilt]
- names: ncclAllGather
  does: compute
  parameters: read write _ _ _ stream
  traits: [async, prebuilt]
- names: ncclReduce
  does: compute
  parameters: read maywrite _ _ _ _ _ stream
  traits: [async, prebuilt]
- names: ncclBroadcast
  does: compute
  parameters: _ consume _ _ _ _ stream
  traits: [async, prebuilt]
- names: ncclBcast
  does: compute
  parameters: consume _ _ _ _ stream
  traits: [async, prebuilt]
- names: ncclSend
  does: compute
  parameters: read _ _ _ _ stream
  traits: [async, prebuilt]
- names: ncclRecv
  does: compute
  parameters: write _ _ _ _ stream
  traits: [async, prebuilt]
- names: ncclGroupStart
  does: begin-group
- names: ncclGroupEnd
  does: end-group
- names: ncclGetErrorString
  does: neutral
