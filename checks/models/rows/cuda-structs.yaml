# The steps of cuda-structs.h and cuda-graphs.h, which take the structs apart.

- names: cuda.malloc_3d
  shown: cudaMalloc3D
  does: allocate
  parameters: out outpitch bytes height
  memory: device
  family: cuda-device
  released-by: cudaFree
  traits: [breaks-capture]
- names: cuda.copy_3d
  shown: cudaMemcpy3D
  does: copy
  parameters: dst dstpitch src srcpitch bytes height kind stream
- names: cuda.copy_3d_to_array
  shown: cudaMemcpy3D
  does: copy
  parameters: src bytes kind stream
- names: cuda.copy_3d_from_array
  shown: cudaMemcpy3D
  does: copy
  parameters: dst bytes kind stream
- names: cuda.queue_3d
  shown: cudaMemcpy3DAsync
  does: copy
  parameters: dst dstpitch src srcpitch bytes height kind stream
  traits: [async]
- names: cuda.queue_3d_to_array
  shown: cudaMemcpy3DAsync
  does: copy
  parameters: src bytes kind stream
  traits: [async]
- names: cuda.queue_3d_from_array
  shown: cudaMemcpy3DAsync
  does: copy
  parameters: dst bytes kind stream
  traits: [async]
- names: cuda.fill_3d
  shown: cudaMemset3D
  does: fill
  parameters: dst dstpitch value bytes height stream
  traits: [to-device]

- names: graph.begin_node
  does: begin-node
  parameters: handle
- names: graph.end_node
  does: end-node
  parameters: handle stream ptr count
- names: graph.add_edges
  does: add-edges
  parameters: handle src dst count
- names: graph.copy
  shown: a copy node
  does: copy
  parameters: dst src bytes kind stream
  traits: [async]
- names: graph.fill
  shown: a memset node
  does: fill
  parameters: dst dstpitch value bytes height stream
  traits: [to-device, async]
