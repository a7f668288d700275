// As much of the CUDA runtime as the probes need, with no GPU. A stream that has
// a host function in it stays busy until the host waits for it.
#include <cuda_runtime_api.h>
#include <cstdlib>

struct CUstream_st { bool busy; };
struct CUevent_st { cudaStream_t stream; };
static void *device;

cudaError_t cudaMalloc(void **p, size_t n) { device = *p = calloc(n, 1); return cudaSuccess; }
cudaError_t cudaMallocHost(void **p, size_t n) { *p = calloc(n, 1); return cudaSuccess; }
cudaError_t cudaHostAlloc(void **p, size_t n, unsigned) { return cudaMallocHost(p, n); }
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *is, const void *p) {
  is->type = p == device ? cudaMemoryTypeDevice : cudaMemoryTypeUnregistered;
  return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *s) { *s = new CUstream_st(); return cudaSuccess; }
cudaError_t cudaLaunchHostFunc(cudaStream_t s, cudaHostFn_t, void *) { s->busy = true; return cudaSuccess; }
cudaError_t cudaStreamSynchronize(cudaStream_t s) { s->busy = false; return cudaSuccess; }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *e, unsigned) { *e = new CUevent_st(); return cudaSuccess; }
cudaError_t cudaEventRecord(cudaEvent_t e, cudaStream_t s) { e->stream = s; return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t e) { return cudaStreamSynchronize(e->stream); }
cudaError_t cudaEventQuery(cudaEvent_t e) { return e->stream->busy ? cudaErrorNotReady : cudaSuccess; }

cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus *) { return cudaSuccess; }
cudaError_t cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind, cudaStream_t) { return cudaSuccess; }
cudaError_t cudaMemsetAsync(void *, int, size_t, cudaStream_t) { return cudaSuccess; }
cudaError_t cudaGetDevice(int *) { return cudaSuccess; }
cudaError_t cudaDeviceGetAttribute(int *, cudaDeviceAttr, int) { return cudaSuccess; }
cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
const char *cudaGetErrorName(cudaError_t) { return "cudaSuccess"; }
#if CUDART_VERSION >= 12050
cudaError_t cudaGetDriverEntryPointByVersion(const char *, void **, unsigned, unsigned long long,
                                             cudaDriverEntryPointQueryResult *) { return cudaErrorNotSupported; }
#else
cudaError_t cudaGetDriverEntryPoint(const char *, void **, unsigned long long,
                                    cudaDriverEntryPointQueryResult *) { return cudaErrorNotSupported; }
#endif
