# The driver API's twins of the runtime's calls.

- names: cuMemAlloc
  does: allocate
  parameters: out bytes
  memory: device
  family: cuda-device
  released-by: cuMemFree
  traits: [breaks-capture]
- names: cuMemAllocPitch
  does: allocate
  parameters: out outpitch bytes height
  memory: device
  family: cuda-device
  released-by: cuMemFree
  traits: [breaks-capture]
- names: cuMemAllocManaged
  does: allocate
  parameters: out bytes flags
  memory: managed
  family: cuda-device
  released-by: cuMemFree
  traits: [breaks-capture]
- names: cuMemAllocHost cuMemHostAlloc
  does: allocate
  parameters: out bytes
  memory: pinned
  family: cuda-host
  released-by: cuMemFreeHost
  traits: [breaks-capture]
- names: cuMemAllocAsync
  does: allocate
  parameters: out bytes stream
  memory: device
  family: cuda-pool
  released-by: cuMemFreeAsync
  traits: [async]
- names: cuMemFree
  does: release
  parameters: ptr
  family: cuda-device
  traits: [breaks-capture]
- names: cuMemFreeHost
  does: release
  parameters: ptr
  family: cuda-host
  traits: [breaks-capture]
- names: cuMemFreeAsync
  does: release
  parameters: ptr stream
  family: cuda-pool
  traits: [async]
- names: cuMemHostRegister
  does: register
  parameters: ptr bytes
- names: cuMemHostUnregister
  does: unregister
  parameters: ptr
- names: cuMemHostGetDevicePointer
  does: map-pointer
  parameters: out ptr flags
- names: cuMemHostGetFlags
  does: inspect
  parameters: _ ptr
- names: cuPointerGetAttribute cuMemGetAddressRange
  does: inspect
  parameters: _ _ ptr
- names: cuPointerGetAttributes
  does: inspect
  parameters: _ _ _ ptr
- names: cuStreamAttachMemAsync
  does: attach
  parameters: stream ptr _ flags

- names: cuMemcpy
  does: copy
  parameters: dst src bytes
- names: cuMemcpyAsync
  does: copy
  parameters: dst src bytes stream
  traits: [async]
- names: cuMemcpyHtoD
  does: copy
  parameters: dst src bytes
  traits: [from-host, to-device]
- names: cuMemcpyDtoH
  does: copy
  parameters: dst src bytes
  traits: [from-device, to-host]
- names: cuMemcpyDtoD
  does: copy
  parameters: dst src bytes
  traits: [from-device, to-device]
- names: cuMemcpyHtoDAsync
  does: copy
  parameters: dst src bytes stream
  traits: [from-host, to-device, async]
- names: cuMemcpyDtoHAsync
  does: copy
  parameters: dst src bytes stream
  traits: [from-device, to-host, async]
- names: cuMemcpyDtoDAsync
  does: copy
  parameters: dst src bytes stream
  traits: [from-device, to-device, async]
- names: cuMemcpyPeer
  does: copy
  parameters: dst _ src _ bytes
  traits: [from-device, to-device]
- names: cuMemcpyPeerAsync
  does: copy
  parameters: dst _ src _ bytes stream
  traits: [from-device, to-device, async]
- names: cuMemsetD8
  does: fill
  parameters: dst value bytes
  traits: [to-device]
- names: cuMemsetD8Async
  does: fill
  parameters: dst value bytes stream
  traits: [to-device, async]
- names: cuMemsetD16
  does: fill
  parameters: dst value count
  unit: 2
  traits: [to-device]
- names: cuMemsetD32
  does: fill
  parameters: dst value count
  unit: 4
  traits: [to-device]
- names: cuMemsetD16Async
  does: fill
  parameters: dst value count stream
  unit: 2
  traits: [to-device, async]
- names: cuMemsetD32Async
  does: fill
  parameters: dst value count stream
  unit: 4
  traits: [to-device, async]

- names: cuDeviceGetAttribute
  does: device-attribute
  parameters: out kind
- names: cuFuncSetAttribute
  does: set-kernel-attribute
  parameters: kernel kind
- names: cuKernelSetAttribute
  does: set-kernel-attribute
  parameters: kind _ kernel
# The device of the new context is not known.
- names: cuCtx{Set,Push,Pop}Current
  does: set-device
- names: cuDevicePrimaryCtxSetFlags
  does: set-device-flags
  parameters: _ flags
- names: cuCtxSetFlags
  does: set-device-flags
  parameters: flags
- names: cuCtxSynchronize
  does: wait-for-device
  traits: [breaks-capture]
- names: cuStreamCreate{,WithPriority}
  does: create
  parameters: out flags
  memory: blocking-stream
  released-by: cuStreamDestroy
- names: cuStreamDestroy
  does: destroy
  parameters: stream
- names: cuStreamSynchronize
  does: wait-for-stream
  parameters: stream
- names: cuStreamQuery
  does: wait-for-stream
  parameters: stream
  traits: [polls]
- names: cuStreamWaitEvent
  does: stream-wait-event
  parameters: stream event
- names: cuLaunchHostFunc
  does: callback
  parameters: stream
- names: cuStreamAddCallback
  does: callback
  parameters: stream
  traits: [not-capturable]
- names: cuEventCreate
  does: create
  parameters: out
  memory: event
  released-by: cuEventDestroy
- names: cuEventDestroy
  does: destroy
  parameters: event
- names: cuEventRecord{,WithFlags}
  does: record
  parameters: event stream
- names: cuEventSynchronize
  does: wait-for-event
  parameters: event
- names: cuEventQuery
  does: wait-for-event
  parameters: event
  traits: [polls]
- names: cuEventElapsedTime
  does: neutral
  parameters: _ event event
- names: cuStreamBeginCapture
  does: begin-capture
  parameters: stream flags
- names: cuStreamBeginCaptureToGraph
  does: begin-capture
  parameters: stream _ _ _ _ flags
- names: cuStreamEndCapture
  does: end-capture
  parameters: stream out
- names: cuStreamIsCapturing cuStreamGetCaptureInfo
  does: capture-status
  parameters: stream out
- names: cuThreadExchangeStreamCaptureMode
  does: exchange-capture-mode
  parameters: out
- names: cuGraphInstantiate{,WithFlags}
  does: instantiate
  parameters: out handle
- names: cuGraphLaunch
  does: launch-graph
  parameters: handle stream
  traits: [async]

- names: cuInit cuGetError{Name,String} cuDriverGetVersion cuDeviceGet{,Count,Name} cuDeviceTotalMem
    cuMemGetInfo cuCtxGetCurrent cuCtxGetDevice cuDevicePrimaryCtxRetain
    cuModuleGet{Function,Global}
  does: neutral
- names: cuCtxEnablePeerAccess
  does: enable-peer-access
