/* The probes of cuda-tidy-verify. This is C and C++. */
#ifndef CUDA_TIDY_PROBE_H
#define CUDA_TIDY_PROBE_H
#include <cuda_runtime_api.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

/* Appends a line to the log at once, since the program may be about to crash.
 */
static inline void cuda_tidy_log(int confirms, const char *text) {
  static int lines[2];
  const char *path = getenv("CUDA_TIDY_PROBE_LOG");
  FILE *log = path && lines[confirms] < 8 ? fopen(path, "a") : NULL;
  if (!log)
    return;
  ++lines[confirms];
  fprintf(log, "%s %s\n", confirms ? "confirmed" : "reached", text);
  fclose(log);
}

static inline void cuda_tidy_pointer(const void *pointer, int host_uses_it) {
  struct cudaPointerAttributes is;
  int device = 0, reaches_pageable = 0;
  cudaError_t status = cudaPointerGetAttributes(&is, pointer);
  if (status != cudaSuccess) {
    cuda_tidy_log(0, cudaGetErrorName(status));
    return;
  }
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&reaches_pageable, cudaDevAttrPageableMemoryAccess,
                         device);
  if (!pointer)
    cuda_tidy_log(0, "the pointer is null");
  else if (is.type == cudaMemoryTypeDevice)
    cuda_tidy_log(host_uses_it, "the pointer is to device memory");
  else if (is.type != cudaMemoryTypeUnregistered)
    cuda_tidy_log(0, "the pointer is to pinned or managed memory");
  else if (reaches_pageable && !host_uses_it)
    cuda_tidy_log(
        0, "the pointer is to pageable host memory, which this GPU can reach");
  else
    cuda_tidy_log(!host_uses_it, "the pointer is to pageable host memory");
}

/* The last block of the finding's malloc or calloc. Variables are weak, so that
 * the probes of one finding may lie in different files. */
__attribute__((weak)) __thread size_t cuda_tidy_block, cuda_tidy_block_size,
    cuda_tidy_product = 1;

static inline size_t cuda_tidy_factor(size_t factor) {
  cuda_tidy_product *= factor;
  return factor;
}

static inline void *cuda_tidy_allocated(void *block) {
  cuda_tidy_block = (size_t)block;
  cuda_tidy_block_size = block ? cuda_tidy_product : 0;
  cuda_tidy_product = 1;
  return block;
}

/* room is what the compiler knows of the buffer. The driver knows CUDA's. */
static inline void cuda_tidy_fits(const void *buffer, size_t room,
                                  size_t bytes) {
  char text[128];
  void *entry = NULL;
  size_t base = 0, size = 0;
#if CUDART_VERSION >= 12050
  cudaGetDriverEntryPointByVersion("cuMemGetAddressRange", &entry, 12000,
                                   cudaEnableDefault, NULL);
#else
  cudaGetDriverEntryPoint("cuMemGetAddressRange", &entry, cudaEnableDefault,
                          NULL);
#endif
  if (entry && !((int (*)(size_t *, size_t *, size_t))entry)(&base, &size,
                                                             (size_t)buffer))
    room = base + size - (size_t)buffer;
  else if ((size_t)buffer - cuda_tidy_block < cuda_tidy_block_size)
    room = cuda_tidy_block + cuda_tidy_block_size - (size_t)buffer;
  snprintf(text, sizeof text,
           "the call takes %zu bytes of a buffer that has %zu", bytes, room);
  if (bytes > room)
    cuda_tidy_log(1, text);
}

__attribute__((weak)) __thread cudaError_t cuda_tidy_earlier_error;
__attribute__((weak)) __thread cudaEvent_t cuda_tidy_release;

static inline void cuda_tidy_before_call(void) {
  cuda_tidy_earlier_error = cudaPeekAtLastError();
  cuda_tidy_log(0, "the call did not return");
}

static inline cudaError_t cuda_tidy_after_call(cudaError_t status) {
  char text[128];
  int is_old = status != cudaSuccess && status == cuda_tidy_earlier_error;
  snprintf(text, sizeof text, "the call gave %s%s", cudaGetErrorName(status),
           is_old ? ", as did an earlier one" : "");
  cuda_tidy_log(status != cudaSuccess && !is_old, text);
  return status;
}

static inline void CUDART_CB cuda_tidy_sleep(void *unused) {
  (void)unused;
  poll(NULL, 0, 500);
}

static inline cudaEvent_t cuda_tidy_mark(cudaStream_t stream) {
  cudaEvent_t event = NULL;
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaEventRecord(event, stream);
  return event;
}

static inline int cuda_tidy_is_capturing(cudaStream_t stream) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  cudaStreamIsCapturing(stream, &status);
  return status != cudaStreamCaptureStatusNone;
}

/* Holds back the work that is queued next on stream, the first few times. */
static inline cudaStream_t cuda_tidy_hold(cudaStream_t stream) {
  static __thread int times;
  if (times < 16 && !cuda_tidy_is_capturing(stream)) {
    ++times;
    cudaLaunchHostFunc(stream, cuda_tidy_sleep, NULL);
    cuda_tidy_release = cuda_tidy_mark(stream);
  }
  return stream;
}

static inline void cuda_tidy_host_arrives(void) {
  if (!cuda_tidy_release)
    cuda_tidy_log(0, "the earlier work had not been queued");
  else if (cudaEventQuery(cuda_tidy_release) == cudaErrorNotReady)
    cuda_tidy_log(1, "with the earlier work delayed, this line's turn came "
                     "before that work had started");
  else
    cuda_tidy_log(0, "this line came after the earlier work had started, in "
                     "spite of a delay");
}

/* Waits until stream could start the work that is queued next on it. */
static inline cudaStream_t cuda_tidy_stream_arrives(cudaStream_t stream) {
  if (cuda_tidy_is_capturing(stream)) {
    cuda_tidy_log(0, "the work goes into a graph, which cannot be probed");
    return stream;
  }
  cudaEvent_t turn = cuda_tidy_mark(stream);
  cudaEventSynchronize(turn);
  cudaEventDestroy(turn);
  cuda_tidy_host_arrives();
  return stream;
}
#endif
