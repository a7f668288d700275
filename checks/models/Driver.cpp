// The driver API's twins of the runtime's calls.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"cuMemAlloc", Allocate, "out bytes", BreaksCapture, Space::Device, Family::CudaDevice},
  {"cuMemAllocPitch", Allocate, "out outpitch bytes height", BreaksCapture, Space::Device, Family::CudaDevice},
  {"cuMemAllocManaged", Allocate, "out bytes flags", BreaksCapture, Space::Managed, Family::CudaDevice},
  {"cuMemAllocHost cuMemHostAlloc", Allocate, "out bytes", BreaksCapture, Space::Pinned, Family::CudaHost},
  {"cuMemAllocAsync", Allocate, "out bytes stream", Async, Space::Device, Family::CudaPool},
  {"cuMemFree", Release, "ptr", BreaksCapture, Space::Unknown, Family::CudaDevice},
  {"cuMemFreeHost", Release, "ptr", BreaksCapture, Space::Unknown, Family::CudaHost},
  {"cuMemFreeAsync", Release, "ptr stream", Async, Space::Unknown, Family::CudaPool},
  {"cuMemHostRegister", Register, "ptr bytes"},
  {"cuMemHostUnregister", Unregister, "ptr"},
  {"cuMemHostGetDevicePointer", MapPointer, "out ptr flags"},
  {"cuMemHostGetFlags", Inspect, "_ ptr"},
  {"cuPointerGetAttribute cuMemGetAddressRange", Inspect, "_ _ ptr"},
  {"cuPointerGetAttributes", Inspect, "_ _ _ ptr"},
  {"cuStreamAttachMemAsync", Attach, "stream ptr _ flags"},

  {"cuMemcpy", Copy, "dst src bytes"},
  {"cuMemcpyAsync", Copy, "dst src bytes stream", Async},
  {"cuMemcpyHtoD", Copy, "dst src bytes", FromHost | ToDevice},
  {"cuMemcpyDtoH", Copy, "dst src bytes", FromDevice | ToHost},
  {"cuMemcpyDtoD", Copy, "dst src bytes", FromDevice | ToDevice},
  {"cuMemcpyHtoDAsync", Copy, "dst src bytes stream", FromHost | ToDevice | Async},
  {"cuMemcpyDtoHAsync", Copy, "dst src bytes stream", FromDevice | ToHost | Async},
  {"cuMemcpyDtoDAsync", Copy, "dst src bytes stream", FromDevice | ToDevice | Async},
  {"cuMemcpyPeer", Copy, "dst _ src _ bytes", FromDevice | ToDevice},
  {"cuMemcpyPeerAsync", Copy, "dst _ src _ bytes stream", FromDevice | ToDevice | Async},
  {"cuMemsetD8", Fill, "dst value bytes", ToDevice},
  {"cuMemsetD8Async", Fill, "dst value bytes stream", ToDevice | Async},
  {"cuMemsetD{16,32}", Fill, "dst value", ToDevice},
  {"cuMemsetD{16,32}Async", Fill, "dst value _ stream", ToDevice | Async},

  {"cuDeviceGetAttribute", DeviceAttribute, "out kind"},
  {"cuFuncSetAttribute", RaiseSharedLimit},
  {"cuDevicePrimaryCtxSetFlags", SetDeviceFlags, "_ flags"},
  {"cuCtxSetFlags", SetDeviceFlags, "flags"},
  {"cuCtxSynchronize", WaitForDevice, "", BreaksCapture},
  {"cuStreamCreate{,WithPriority}", Create, "out flags", 0, Space::BlockingStream},
  {"cuStreamDestroy", Destroy, "stream"},
  {"cuStreamSynchronize", WaitForStream, "stream"},
  {"cuStreamQuery", WaitForStream, "stream", Polls},
  {"cuStreamWaitEvent", StreamWaitEvent, "stream event"},
  {"cuStreamAddCallback cuLaunchHostFunc", Callback, "stream"},
  {"cuEventCreate", Create, "out", 0, Space::Event},
  {"cuEventDestroy", Destroy, "event"},
  {"cuEventRecord{,WithFlags}", Record, "event stream"},
  {"cuEventSynchronize", WaitForEvent, "event"},
  {"cuEventQuery", WaitForEvent, "event", Polls},
  {"cuEventElapsedTime", Neutral, "_ event event"},
  {"cuStreamBeginCapture", BeginCapture, "stream flags"},
  {"cuStreamBeginCaptureToGraph", BeginCapture, "stream _ _ _ _ flags"},
  {"cuStreamEndCapture", EndCapture, "stream out"},
  {"cuStreamIsCapturing cuStreamGetCaptureInfo", CaptureStatus, "stream out"},
  {"cuThreadExchangeStreamCaptureMode", CaptureStatus},
  {"cuGraphInstantiate{,WithFlags}", Instantiate, "out handle"},
  {"cuGraphLaunch", LaunchGraph, "handle stream", Async},

  {"cuInit cuGetError{Name,String} cuDriverGetVersion cuDeviceGet{,Count,Name} "
   "cuDeviceTotalMem cuMemGetInfo cuCtx{Get,Set,Push,Pop}Current cuCtxGetDevice "
   "cuDevicePrimaryCtxRetain cuModuleGet{Function,Global}", Neutral},
};
// clang-format on

llvm::ArrayRef<Row> driverRows() { return Rows; }

} // namespace cudatidy::models
