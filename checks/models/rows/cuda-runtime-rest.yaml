# The rest of the runtime, listed so that a test notices a new function. Some
# that take a struct have a model instead, which C files cannot use.

- names: cudaGet{LastError,ErrorName,ErrorString} cudaPeekAtLastError cuda{Driver,Runtime}GetVersion
    cudaChooseDevice cudaGetDevice{Count,Flags,Properties} cudaSetValidDevices cudaMemGetInfo
    cudaDevice{CanAccessPeer,GetByPCIBusId,GetPCIBusId,GetCacheConfig,GetDefaultMemPool,GetMemPool,GetLimit,GetGraphMemAttribute,GetHostAtomicCapabilities,GetNvSciSyncAttributes,GetP2PAtomicCapabilities,GetP2PAttribute,GetSharedMemConfig,GetStreamPriorityRange,GetTexture1DLinearMaxWidth}
    cudaThreadGet{CacheConfig,Limit} cudaFuncGet{Attributes,Name,ParamInfo}
    cudaFuncSet{Cache,SharedMem}Config
    cudaOccupancy{AvailableDynamicSMemPerBlock,MaxActiveClusters,MaxPotentialClusterSize,MaxPotentialBlockSize}
    cudaOccupancyMaxActiveBlocksPerMultiprocessor{,WithFlags} cuda{Create,Get}ChannelDesc cudaMemAdvise
    cudaMemPrefetchAsync cudaMemRangeGetAttribute{,s} cudaMemPool{Get,Set}Attribute
    cudaStreamGet{Attribute,Device,Flags,Id,Priority} cudaStream{SetAttribute,CopyAttributes}
    cuda{,Mipmapped}ArrayGet{MemoryRequirements,SparseProperties} cudaArrayGet{Info,Plane}
    cudaGetMipmappedArrayLevel cudaGetSurfaceObjectResourceDesc
    cudaGetTextureObject{Resource,ResourceView,Texture}Desc cudaSetDoubleFor{Device,Host}
  does: neutral

- names: cudaCtxResetPersistingL2Cache
    cuda{Import,Destroy}External{Memory,Semaphore} cudaExternalMemoryGetMapped{Buffer,MipmappedArray}
    cuda{Signal,Wait}ExternalSemaphoresAsync cudaDeviceDisablePeerAccess
    cudaDeviceFlushGPUDirectRDMAWrites cudaDevice{Register,Unregister}AsyncNotification
    cudaDeviceGraphMemTrim cudaDeviceSet{CacheConfig,GraphMemAttribute,Limit,MemPool,SharedMemConfig}
    cudaThreadSet{CacheConfig,Limit}
    cudaGet{DriverEntryPoint,DriverEntryPointByVersion,ExportTable,FuncBySymbol,Kernel}
    cudaGraphics{Map,Unmap}Resources
    cudaGraphicsResource{GetMappedMipmappedArray,GetMappedPointer,SetMapFlags}
    cudaGraphics{SubResourceGetMappedArray,UnregisterResource} cudaIpc{Get,Open}{Event,Mem}Handle
    cudaIpcCloseMemHandle cudaLaunch{CooperativeKernelMultiDevice,KernelExC}
    cudaLibrary{EnumerateKernels,LoadData,LoadFromFile,Unload}
    cudaLibraryGet{Global,Kernel,KernelCount,Managed,UnifiedFunction}
    cudaLogs{Current,DumpToFile,DumpToMemory,RegisterCallback,UnregisterCallback}
    cudaMem{Discard,DiscardAndPrefetch,Prefetch}BatchAsync cudaMem{GetDefault,Get,Set}MemPool
    cudaMemPool{Create,Destroy,ExportPointer,ExportToShareableHandle,GetAccess,SetAccess,TrimTo,ImportFromShareableHandle,ImportPointer}
    cudaMemcpy{,2D}ArrayToArray cudaMemcpy{,3D}BatchAsync cudaMemcpy3D{,Peer}{,Async} cudaMemset3D{,Async}
    cudaStreamUpdateCaptureDependencies cudaUserObject{Create,Release,Retain}
  does: unmodelled

- names: cudaGraph{Clone,DestroyNode,DebugDotPrint,Upload,InstantiateWithParams,ConditionalHandleCreate}
    cudaGraph{Add,Remove}Dependencies cudaGraph{Release,Retain}UserObject
    cudaGraphGet{Edges,Nodes,RootNodes}
    cudaGraphAdd{,ChildGraph,Empty,EventRecord,EventWait,ExternalSemaphoresSignal,ExternalSemaphoresWait,Host,Kernel,MemAlloc,MemFree,Memcpy,Memset}Node
    cudaGraphAddMemcpyNode{1D,FromSymbol,ToSymbol} cudaGraphChildGraphNodeGetGraph
    cudaGraphEvent{Record,Wait}Node{Get,Set}Event cudaGraphExec{GetFlags,Update}
    cudaGraphExecEvent{Record,Wait}NodeSetEvent cudaGraphExecChildGraphNodeSetParams
    cudaGraphMem{Alloc,Free}NodeGetParams
    cudaGraph{,Exec}{,ExternalSemaphoresSignal,ExternalSemaphoresWait,Host,Kernel,Memcpy,Memset}NodeSetParams
    cudaGraph{ExternalSemaphoresSignal,ExternalSemaphoresWait,Host,Kernel,Memcpy,Memset}NodeGetParams
    cudaGraph{,Exec}MemcpyNodeSetParams{1D,FromSymbol,ToSymbol}
    cudaGraphKernelNode{CopyAttributes,GetAttribute,SetAttribute}
    cudaGraphNode{FindInClone,GetDependencies,GetDependentNodes,GetEnabled,GetType,SetEnabled}
  does: unmodelled
