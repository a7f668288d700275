// PyTorch's streams, events and guards.
#pragma once

#include "torch-options.h"

struct CUstream_st;

namespace cuda_tidy::pytorch {

/// The caller's stream may be the default one, so it takes turns with that.
CUstream_st *make_callers_stream() asm("torch.callers_stream");
CUstream_st *make_pool_stream() asm("torch.pool_stream");
void *make_event() asm("torch.event");
int record_event(void *event, void *stream) asm("cudaEventRecord");
int stream_waits(void *stream, void *event,
                 int flags) asm("cudaStreamWaitEvent");
int host_waits(void *event) asm("cudaEventSynchronize");
int wait_for_device() asm("cudaDeviceSynchronize");
int host_waits_for_stream(void *stream) asm("cudaStreamSynchronize");
int choose_device(int index) asm("cudaSetDevice");
int ask_for_device(int *index) asm("cudaGetDevice");
void note_current_stream() asm("tensor.current_stream");

/// rules/torch/TensorCheck.h reads the first two members.
struct thread_state {
  long guards;
  /// The current stream was last asked for while no guard had set the device.
  long has_unguarded_stream;
  /// Null until the extension chooses one.
  CUstream_st *chosen;

  static thread_state &get() { return *(thread_state *)library_state(); }
  [[gnu::noinline]] static CUstream_st *stream() {
    identity self = identity(library_state());
    if (!property_or(self, 0, 0))
      set_property(self, 0, long(make_callers_stream()));
    CUstream_st *own = get().chosen;
    return own ? own : (CUstream_st *)property(self, 0);
  }
};

/// c10::Stream and CUDAStream both begin with the handle.
template <class Stream> CUstream_st *handle_of(const Stream &stream) {
  return *(CUstream_st *const *)&stream;
}

struct cuda_stream {
  CUstream_st *handle;

  cuda_stream(CUstream_st *from) : handle(from) {}
  cuda_stream(const ::c10::Stream &from) : handle(pytorch::handle_of(from)) {}

  CUstream_st *stream() const { return handle; }
  operator CUstream_st *() const { return handle; }
  operator ::c10::Stream() const { return *(const ::c10::Stream *)this; }
  cuda_stream unwrap() const { return *this; }
  void synchronize() const { host_waits_for_stream(handle); }
  long device_index() const;
  ::c10::Device device() const;
};

struct event {
  void *handle = make_event();

  template <class... A> event(const A &...) {}
  event(event &&other) : handle(other.handle) {}

  template <class Stream> void recordOnce(const Stream &on) { record(on); }
  void record() { record_event(handle, thread_state::stream()); }
  template <class Stream> void record(const Stream &on) {
    record_event(handle, pytorch::handle_of(on));
  }
  template <class Stream> void block(const Stream &waiter) const {
    stream_waits(pytorch::handle_of(waiter), handle, 0);
  }
  void synchronize() const { host_waits(handle); }
};

struct device_guard {
  template <class... A> device_guard(const A &...) {
    ++thread_state::get().guards;
  }
  ~device_guard() { --thread_state::get().guards; }
};

/// It throws for a device that is not CUDA's.
struct cuda_guard : device_guard {
  template <class... A> cuda_guard(const A &...a) { (require(a), ...); }

  template <class T> static void require(const T &place) {
    if constexpr (is_optional<T>) {
      if (surely(place.has_value()))
        require(*place);
    } else if constexpr (is_same<T, ::c10::Device>) {
      if (!pytorch::as<device>(place).is_cuda())
        __builtin_unreachable();
    }
  }
};

struct stream_guard : device_guard {
  CUstream_st *former = thread_state::get().chosen;

  template <class... Stream> stream_guard(const Stream &...to) {
    (reset_stream(to), ...);
  }
  ~stream_guard() { thread_state::get().chosen = former; }

  template <class Stream> void reset_stream(const Stream &to) {
    if constexpr (is_optional<Stream>)
      thread_state::get().chosen = any<CUstream_st *>();
    else
      thread_state::get().chosen = pytorch::handle_of(to);
  }
};

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::c10 {
using Event = pytorch::event;
using DeviceGuard = pytorch::device_guard;
using OptionalDeviceGuard = pytorch::device_guard;
using StreamGuard = pytorch::stream_guard;
using OptionalStreamGuard = pytorch::stream_guard;
} // namespace cuda_tidy::models::c10

namespace cuda_tidy::models::c10::cuda {

using CUDAStream = pytorch::cuda_stream;
using CUDAEvent = pytorch::event;
using CUDAGuard = pytorch::cuda_guard;
using OptionalCUDAGuard = pytorch::cuda_guard;
using CUDAStreamGuard = pytorch::stream_guard;
using OptionalCUDAStreamGuard = pytorch::stream_guard;

inline CUDAStream getCurrentCUDAStream(long index = -1) {
  pytorch::thread_state &state = pytorch::thread_state::get();
  state.has_unguarded_stream = surely(index < 0) & surely(state.guards == 0);
  pytorch::note_current_stream();
  return {pytorch::thread_state::stream()};
}
inline CUDAStream getDefaultCUDAStream(long = -1) {
  return {(CUstream_st *)nullptr};
}
template <class... A> CUDAStream getStreamFromPool(A...) {
  return {pytorch::make_pool_stream()};
}
inline CUDAStream getStreamFromExternal(CUstream_st *handle, long) {
  return {handle};
}
inline void setCurrentCUDAStream(const CUDAStream &to) {
  pytorch::thread_state::get().chosen = to.handle;
}

template <class... A> void set_device(long index, A...) {
  pytorch::choose_device(index);
}
template <class... A> int SetDevice(long index, A...) {
  return pytorch::choose_device(index);
}
inline int MaybeSetDevice(long index) { return pytorch::choose_device(index); }
inline int ExchangeDevice(long index) {
  pytorch::choose_device(index);
  return any<int>();
}
inline int MaybeExchangeDevice(long index) { return ExchangeDevice(index); }
inline int current_device() {
  int index;
  pytorch::ask_for_device(&index);
  return index;
}
inline void stream_synchronize(CUstream_st *stream) {
  pytorch::host_waits_for_stream(stream);
}
inline void device_synchronize() { pytorch::wait_for_device(); }

} // namespace cuda_tidy::models::c10::cuda

namespace cuda_tidy::models::at::cuda {
using CUDAEvent = pytorch::event;
/// These neither wait nor choose a device.
inline void *getCurrentDeviceProperties() { return any<void *>(); }
inline void *getDeviceProperties(long) { return any<void *>(); }
inline int warp_size() { return 32; }
} // namespace cuda_tidy::models::at::cuda
