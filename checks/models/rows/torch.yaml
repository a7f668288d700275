# The steps that the model of PyTorch is built from.

- names: torch.device_storage
  shown: PyTorch
  does: allocate
  parameters: bytes
  memory: device
  family: private
  traits: [no-status, any-device]
- names: torch.host_storage
  shown: PyTorch
  does: allocate
  parameters: bytes
  memory: heap
  family: private
  traits: [no-status]
- names: torch.pinned_storage
  shown: PyTorch
  does: allocate
  parameters: bytes
  memory: pinned
  family: private
  traits: [no-status]
# Where nothing is known of the tensor.
- names: torch.unknown_storage
  shown: PyTorch
  does: allocate
  parameters: bytes
  traits: [no-status, any-device]
# Where the caller chooses the side.
- names: torch.storage
  shown: PyTorch
  does: allocate
  parameters: bytes
  family: private
  traits: [no-status, any-device]
- names: torch.copy
  shown: a non_blocking copy
  does: copy
  parameters: dst src bytes kind stream
  traits: [async, no-status]
- names: torch.callers_stream
  shown: getCurrentCUDAStream
  does: create
  memory: blocking-stream
  traits: [no-status]
- names: torch.pool_stream
  shown: getStreamFromPool
  does: create
  memory: non-blocking-stream
  traits: [no-status]
- names: torch.event
  shown: PyTorch
  does: create
  memory: event
  traits: [no-status]

# What it tells the checks in rules/torch.
- names: tensor.{data,extent,strides,type,dispatch,write,recorded,death,current_stream,export}
  does: tell-checks
  parameters: _ _ _ _ _ _ _ _ _ _
  traits: [no-status]
