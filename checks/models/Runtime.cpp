// The CUDA runtime. The programs in test/model show on a GPU which calls wait.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"cudaMalloc", Allocate, "out bytes", BreaksCapture, Space::Device, Family::CudaDevice},
  {"cudaMallocPitch", Allocate, "out outpitch bytes height", BreaksCapture, Space::Device, Family::CudaDevice},
  {"cudaMalloc3D", Allocate, "out", BreaksCapture, Space::Device, Family::CudaDevice},
  {"cudaMallocManaged", Allocate, "out bytes flags", BreaksCapture, Space::Managed, Family::CudaDevice},
  {"cudaMallocHost cudaHostAlloc", Allocate, "out bytes flags", BreaksCapture, Space::Pinned, Family::CudaHost},
  // A pool may hold host or managed memory, so only the default one is known.
  {"cudaMallocAsync", Allocate, "out bytes stream", Async, Space::Device, Family::CudaPool},
  {"cudaMallocFromPoolAsync", Allocate, "out bytes _ stream", Async, Space::Unknown, Family::CudaPool},
  {"cudaFree", Release, "ptr", BreaksCapture, Space::Unknown, Family::CudaDevice},
  {"cudaFreeHost", Release, "ptr", BreaksCapture, Space::Unknown, Family::CudaHost},
  {"cudaFreeAsync", Release, "ptr stream", Async, Space::Unknown, Family::CudaPool},

  {"cudaHostRegister", Register, "ptr bytes flags"},
  {"cudaHostUnregister", Unregister, "ptr"},
  {"cudaHostGetDevicePointer", MapPointer, "out ptr flags"},
  {"cudaPointerGetAttributes", PointerAttributes, "out ptr"},
  {"cudaHostGetFlags", Inspect, "_ ptr"},
  {"cudaGetSymbolAddress", SymbolAddress, "out symbol"},
  {"cudaGetSymbolSize", SymbolSize, "out symbol"},
  {"cudaStreamAttachMemAsync", Attach, "stream ptr _ flags"},

  {"cudaMemcpy", Copy, "dst src bytes kind"},
  {"cudaMemcpyAsync", Copy, "dst src bytes kind stream", Async},
  {"cudaMemcpy2D", Copy, "dst dstpitch src srcpitch bytes height kind"},
  {"cudaMemcpy2DAsync", Copy, "dst dstpitch src srcpitch bytes height kind stream", Async},
  {"cudaMemcpy3D", Copy3D, "ptr"},
  {"cudaMemcpy3DAsync", Copy3D, "ptr stream", Async},
  {"cudaMemcpyPeer", Copy, "dst _ src _ bytes", FromDevice | ToDevice},
  {"cudaMemcpyPeerAsync", Copy, "dst _ src _ bytes stream", FromDevice | ToDevice | Async},
  {"cudaMemcpyToSymbol", Copy, "tosymbol src bytes offset kind"},
  {"cudaMemcpyToSymbolAsync", Copy, "tosymbol src bytes offset kind stream", Async},
  {"cudaMemcpyFromSymbol", Copy, "dst fromsymbol bytes offset kind"},
  {"cudaMemcpyFromSymbolAsync", Copy, "dst fromsymbol bytes offset kind stream", Async},
  {"cudaMemcpyToArray", Copy, "_ _ _ src bytes kind"},
  {"cudaMemcpyToArrayAsync", Copy, "_ _ _ src bytes kind stream", Async},
  {"cudaMemcpyFromArray", Copy, "dst _ _ _ bytes kind"},
  {"cudaMemcpyFromArrayAsync", Copy, "dst _ _ _ bytes kind stream", Async},
  {"cudaMemcpy2DToArray", Copy, "_ _ _ src srcpitch bytes height kind"},
  {"cudaMemcpy2DToArrayAsync", Copy, "_ _ _ src srcpitch bytes height kind stream", Async},
  {"cudaMemcpy2DFromArray", Copy, "dst dstpitch _ _ _ bytes height kind"},
  {"cudaMemcpy2DFromArrayAsync", Copy, "dst dstpitch _ _ _ bytes height kind stream", Async},
  {"cudaMemset", Fill, "dst value bytes", ToDevice},
  {"cudaMemsetAsync", Fill, "dst value bytes stream", ToDevice | Async},
  {"cudaMemset2D", Fill, "dst dstpitch value bytes height", ToDevice},
  {"cudaMemset2DAsync", Fill, "dst dstpitch value bytes height stream", ToDevice | Async},
  {"make_cuda{PitchedPtr,Extent,Pos}", MakeStruct, "", NoStatus},

  {"cudaSetDeviceFlags", SetDeviceFlags, "flags"},
  {"cudaInitDevice", SetDeviceFlags, "_ flags"},
  {"cudaDeviceGetAttribute", DeviceAttribute, "out kind"},
  {"cudaFuncSetAttribute cudaKernelSetAttributeForDevice", RaiseSharedLimit},
  {"cuda{Device,Thread}Synchronize", WaitForDevice, "", BreaksCapture},
  {"cudaDeviceReset cudaThreadExit", ResetDevice},
  {"cudaSetDevice", SetDevice, "value"},

  {"cudaStreamCreate", Create, "out", 0, Space::BlockingStream},
  {"cudaStreamCreateWith{Flags,Priority}", Create, "out flags", 0, Space::BlockingStream},
  {"cudaStreamDestroy", Destroy, "stream"},
  {"cudaStreamSynchronize", WaitForStream, "stream"},
  {"cudaStreamQuery", WaitForStream, "stream", Polls},
  {"cudaStreamWaitEvent", StreamWaitEvent, "stream event"},
  {"cudaStreamAddCallback cudaLaunchHostFunc", Callback, "stream"},
  {"cudaEventCreate{,WithFlags}", Create, "out", 0, Space::Event},
  {"cudaEventDestroy", Destroy, "event"},
  {"cudaEventRecord{,WithFlags}", Record, "event stream"},
  {"cudaEventSynchronize", WaitForEvent, "event"},
  {"cudaEventQuery", WaitForEvent, "event", Polls},
  {"cudaEventElapsedTime", Neutral, "_ event event"},

  {"cudaStreamBeginCapture", BeginCapture, "stream flags"},
  {"cudaStreamBeginCaptureToGraph", BeginCapture, "stream _ _ _ _ flags"},
  {"cudaStreamEndCapture", EndCapture, "stream out"},
  {"cudaStreamIsCapturing cudaStreamGetCaptureInfo", CaptureStatus, "stream out"},
  {"cudaThreadExchangeStreamCaptureMode", CaptureStatus},
  {"cudaGraphInstantiate{,WithFlags}", Instantiate, "out handle"},
  {"cudaGraphLaunch", LaunchGraph, "handle stream", Async},
  {"cudaLaunch{,Cooperative}Kernel", LaunchKernel, "kernel grid block args shared stream", Async},

  {"__threadfence_system", SystemFence, "", NoStatus},
};
// clang-format on

llvm::ArrayRef<Row> runtimeRows() { return Rows; }

} // namespace cudatidy::models
