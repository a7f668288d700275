# The CUDA runtime. The programs in test/model show on a GPU which calls wait.

- names: cudaMalloc
  does: allocate
  parameters: out bytes
  memory: device
  family: cuda-device
  released-by: cudaFree
  traits: [breaks-capture]
- names: cudaMallocPitch
  does: allocate
  parameters: out outpitch bytes height
  memory: device
  family: cuda-device
  released-by: cudaFree
  traits: [breaks-capture]
- names: cudaMalloc3D
  does: allocate
  parameters: out
  memory: device
  family: cuda-device
  released-by: cudaFree
  traits: [breaks-capture]
- names: cudaMallocManaged
  does: allocate
  parameters: out bytes flags
  memory: managed
  family: cuda-device
  released-by: cudaFree
  traits: [breaks-capture]
- names: cudaMallocHost cudaHostAlloc
  does: allocate
  parameters: out bytes flags
  memory: pinned
  family: cuda-host
  released-by: cudaFreeHost
  traits: [breaks-capture, needs-map-host]
# A pool may hold host or managed memory, so only the default one is known.
- names: cudaMallocAsync
  does: allocate
  parameters: out bytes stream
  memory: device
  family: cuda-pool
  released-by: cudaFreeAsync
  traits: [async]
- names: cudaMallocFromPoolAsync
  does: allocate
  parameters: out bytes _ stream
  family: cuda-pool
  traits: [async]
- names: cudaFree
  does: release
  parameters: ptr
  family: cuda-device
  traits: [breaks-capture]
- names: cudaFreeHost
  does: release
  parameters: ptr
  family: cuda-host
  traits: [breaks-capture]
- names: cudaFreeAsync
  does: release
  parameters: ptr stream
  family: cuda-pool
  traits: [async]

- names: cudaHostRegister
  does: register
  parameters: ptr bytes flags
  traits: [needs-map-host]
- names: cudaHostUnregister
  does: unregister
  parameters: ptr
- names: cudaHostGetDevicePointer
  does: map-pointer
  parameters: out ptr flags
  traits: [needs-map-host]
- names: cudaPointerGetAttributes
  does: pointer-attributes
  parameters: out ptr
- names: cudaHostGetFlags
  does: inspect
  parameters: _ ptr
- names: cudaGetSymbolAddress
  does: symbol-address
  parameters: out symbol
- names: cudaGetSymbolSize
  does: symbol-size
  parameters: out symbol
- names: cudaStreamAttachMemAsync
  does: attach
  parameters: stream ptr _ flags

- names: cudaMemcpy
  does: copy
  parameters: dst src bytes kind
- names: cudaMemcpyAsync
  does: copy
  parameters: dst src bytes kind stream
  traits: [async]
- names: cudaMemcpy2D
  does: copy
  parameters: dst dstpitch src srcpitch bytes height kind
- names: cudaMemcpy2DAsync
  does: copy
  parameters: dst dstpitch src srcpitch bytes height kind stream
  traits: [async]
- names: cudaMemcpyPeer
  does: copy
  parameters: dst _ src _ bytes
  traits: [from-device, to-device]
- names: cudaMemcpyPeerAsync
  does: copy
  parameters: dst _ src _ bytes stream
  traits: [from-device, to-device, async]
- names: cudaMemcpyToSymbol
  does: copy
  parameters: tosymbol src bytes offset kind
- names: cudaMemcpyToSymbolAsync
  does: copy
  parameters: tosymbol src bytes offset kind stream
  traits: [async]
- names: cudaMemcpyFromSymbol
  does: copy
  parameters: dst fromsymbol bytes offset kind
- names: cudaMemcpyFromSymbolAsync
  does: copy
  parameters: dst fromsymbol bytes offset kind stream
  traits: [async]
- names: cudaMemcpyToArray
  does: copy
  parameters: _ _ _ src bytes kind
- names: cudaMemcpyToArrayAsync
  does: copy
  parameters: _ _ _ src bytes kind stream
  traits: [async]
- names: cudaMemcpyFromArray
  does: copy
  parameters: dst _ _ _ bytes kind
- names: cudaMemcpyFromArrayAsync
  does: copy
  parameters: dst _ _ _ bytes kind stream
  traits: [async]
- names: cudaMemcpy2DToArray
  does: copy
  parameters: _ _ _ src srcpitch bytes height kind
- names: cudaMemcpy2DToArrayAsync
  does: copy
  parameters: _ _ _ src srcpitch bytes height kind stream
  traits: [async]
- names: cudaMemcpy2DFromArray
  does: copy
  parameters: dst dstpitch _ _ _ bytes height kind
- names: cudaMemcpy2DFromArrayAsync
  does: copy
  parameters: dst dstpitch _ _ _ bytes height kind stream
  traits: [async]
- names: cudaMemset
  does: fill
  parameters: dst value bytes
  traits: [to-device]
- names: cudaMemsetAsync
  does: fill
  parameters: dst value bytes stream
  traits: [to-device, async]
- names: cudaMemset2D
  does: fill
  parameters: dst dstpitch value bytes height
  traits: [to-device]
- names: cudaMemset2DAsync
  does: fill
  parameters: dst dstpitch value bytes height stream
  traits: [to-device, async]

- names: cudaSetDeviceFlags
  does: set-device-flags
  parameters: flags
- names: cudaInitDevice
  does: set-device-flags
  parameters: _ flags
- names: cudaDeviceGetAttribute
  does: device-attribute
  parameters: out kind
- names: cudaFuncSetAttribute cudaKernelSetAttributeForDevice
  does: set-kernel-attribute
  parameters: kernel kind
- names: cuda{Device,Thread}Synchronize
  does: wait-for-device
  traits: [breaks-capture]
- names: cudaDeviceReset cudaThreadExit
  does: reset-device
- names: cudaSetDevice
  does: set-device
  parameters: value
- names: cudaGetDevice
  does: get-device
  parameters: out

- names: cudaStreamCreate
  does: create
  parameters: out
  memory: blocking-stream
  released-by: cudaStreamDestroy
- names: cudaStreamCreateWith{Flags,Priority}
  does: create
  parameters: out flags
  memory: blocking-stream
  released-by: cudaStreamDestroy
- names: cudaStreamDestroy
  does: destroy
  parameters: stream
- names: cudaStreamSynchronize
  does: wait-for-stream
  parameters: stream
- names: cudaStreamQuery
  does: wait-for-stream
  parameters: stream
  traits: [polls]
- names: cudaStreamWaitEvent
  does: stream-wait-event
  parameters: stream event
- names: cudaLaunchHostFunc
  does: callback
  parameters: stream
- names: cudaStreamAddCallback
  does: callback
  parameters: stream
  traits: [not-capturable]
- names: cudaEventCreate{,WithFlags}
  does: create
  parameters: out
  memory: event
  released-by: cudaEventDestroy
- names: cudaEventDestroy
  does: destroy
  parameters: event
- names: cudaEventRecord{,WithFlags}
  does: record
  parameters: event stream
- names: cudaEventSynchronize
  does: wait-for-event
  parameters: event
- names: cudaEventQuery
  does: wait-for-event
  parameters: event
  traits: [polls]
- names: cudaEventElapsedTime
  does: neutral
  parameters: _ event event

- names: cudaStreamBeginCapture
  does: begin-capture
  parameters: stream flags
- names: cudaStreamBeginCaptureToGraph
  does: begin-capture
  parameters: stream _ _ _ _ flags
- names: cudaStreamEndCapture
  does: end-capture
  parameters: stream out
  released-by: cudaGraphDestroy
- names: cudaStreamIsCapturing cudaStreamGetCaptureInfo
  does: capture-status
  parameters: stream out
- names: cudaThreadExchangeStreamCaptureMode
  does: exchange-capture-mode
  parameters: out
- names: cudaGraphCreate
  does: create-graph
  parameters: out
  released-by: cudaGraphDestroy
- names: cudaGraphInstantiate{,WithFlags}
  does: instantiate
  parameters: out handle
  released-by: cudaGraphExecDestroy
- names: cudaGraphLaunch
  does: launch-graph
  parameters: handle stream
  traits: [async]
- names: cudaLaunch{,Cooperative}Kernel
  does: launch-kernel
  parameters: kernel grid block args shared stream
  traits: [async]

- names: __threadfence_system
  does: system-fence
  traits: [no-status]

- names: cudaMalloc{,3D}Array
  does: create
  parameters: out
  memory: handle
  released-by: cudaFreeArray
- names: cudaMallocMipmappedArray
  does: create
  parameters: out
  memory: handle
  released-by: cudaFreeMipmappedArray
- names: cudaCreateTextureObject
  does: create
  parameters: out
  memory: handle
  released-by: cudaDestroyTextureObject
  traits: [blocks]
- names: cudaCreateSurfaceObject
  does: create
  parameters: out
  memory: handle
  released-by: cudaDestroySurfaceObject
  traits: [blocks]
- names: cudaFree{,Mipmapped}Array cudaDestroy{Texture,Surface}Object cudaGraph{,Exec}Destroy
  does: destroy
  parameters: handle
  traits: [blocks]
- names: cudaDeviceEnablePeerAccess
  does: enable-peer-access
