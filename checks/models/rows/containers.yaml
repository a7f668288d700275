# The steps that the model headers are built from.

- names: std::allocator
  does: allocate
  parameters: bytes
  memory: heap
  family: private
  traits: [no-status]
- names: thrust::device_allocator
  does: allocate
  parameters: bytes
  memory: device
  family: private
  traits: [no-status]
- names: thrust::device_malloc
  does: allocate
  parameters: bytes
  memory: device
  family: cuda-device
  traits: [no-status]
- names: thrust::universal_allocator
  does: allocate
  parameters: bytes
  memory: managed
  family: private
  traits: [no-status]
- names: thrust::pinned_allocator thrust::experimental::pinned_allocator
  does: allocate
  parameters: bytes
  memory: pinned
  family: private
  traits: [no-status]
- names: std::deallocate
  does: release
  parameters: ptr
  family: private
  traits: [no-status]
- names: thrust::deallocate
  does: release
  parameters: ptr
  family: private
  traits: [no-status, blocks]
- names: thrust::device_free
  does: release
  parameters: ptr
  family: cuda-device
  traits: [no-status]
- names: container.resize
  does: resize
  parameters: ptr bytes
  traits: [no-status]
- names: container.is_unknown
  does: is-unknown
  parameters: ptr
  traits: [no-status]
- names: container.is_unset
  does: is-unset
  parameters: ptr
  traits: [no-status]
- names: container.is_constant
  does: is-constant
  parameters: ptr
  traits: [no-status]
- names: text.identity
  does: text-identity
  parameters: ptr
  traits: [no-status]
- names: container.adopt
  does: adopt
  parameters: ptr src
  traits: [no-status]
- names: container.may_wait
  does: may-wait
  traits: [no-status]
- names: container.copy std::copy thrust::copy.host
  does: move-bytes
  parameters: dst src bytes
  traits: [no-status]
- names: container.fill
  does: set-bytes
  parameters: dst value bytes
  traits: [no-status]
- names: thread.start
  does: start-thread
  traits: [no-status]
- names: thread.join
  does: join-thread
  traits: [no-status]
- names: device.attribute
  does: device-attribute
  parameters: kind
  traits: [no-status]

- names: thrust::copy
  does: copy
  parameters: dst src bytes kind stream
  traits: [no-status, blocks, old-thrust-returns-early]
- names: thrust::device_vector thrust::device_reference
  does: copy
  parameters: dst src bytes kind stream
  traits: [no-status, blocks]
- names: thrust::wait
  does: wait-for-stream
  parameters: stream
  traits: [no-status]
