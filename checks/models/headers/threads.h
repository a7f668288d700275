// Atomics, and what one thread waits on for another.
#pragma once

#include "invoke.h"

namespace cuda_tidy {

/// A program may learn by it that the device has finished. The device may
/// change it too, so its value is not followed.
struct shared_flag {
  static void before_other_members() { may_wait(); }
};

/// Waiting on it may mean waiting for another thread's CUDA calls.
struct thread_signal {
  ~thread_signal() { may_wait(); }
  static void before_other_members() { join_thread(); }
};

/// Another thread runs `body(argument)`, and may change all that it can reach.
void start_thread(void *(*body)(void *), void *argument) asm("thread.start");

struct host_thread : thread_signal {
  template <class F, class... A, class = when<!is_same<bare<F>, host_thread>>>
  explicit host_thread(F &&function, A &&...a) {
    start(static_cast<F &&>(function), static_cast<A &&>(a)...);
  }

private:
  /// The thread has copies of its own.
  template <class F, class... A> static void start(F function, A... a) {
    auto body = [&] { ct::invoke<void>(function, a...); };
    start_thread(&run<decltype(body)>, &body);
  }
  template <class Body> static void *run(void *body) {
    (*(Body *)body)();
    return nullptr;
  }
};

} // namespace cuda_tidy

namespace cuda_tidy::models {

template <class Thread>
int pthread_create(Thread *out, const void *, void *(*body)(void *),
                   void *argument) {
  ct::forget(out);
  start_thread(body, argument);
  return any<int>();
}

} // namespace cuda_tidy::models

namespace cuda_tidy::models::std {

template <class T> struct atomic : shared_flag {
  T value;

  atomic() : value() {}
  atomic(const T &from) : value(from) {}

  template <class... Order> T load(Order...) const {
    may_wait();
    return value;
  }
  template <class... Order> T exchange(const T &with, Order...) {
    T old = load();
    value = with;
    return old;
  }
  template <class... Order> void store(const T &with, Order...) {
    exchange(with);
  }
  template <class By, class... Order> T fetch_add(By by, Order...) {
    return exchange(load() + by);
  }
  template <class By, class... Order> T fetch_sub(By by, Order...) {
    return exchange(load() - by);
  }

  template <class... Order>
  bool compare_exchange_strong(T &expected, const T &with, Order...) {
    T old = load();
    bool is_expected = old == expected;
    if (is_expected)
      value = with;
    expected = old;
    return is_expected;
  }
  template <class... Order>
  bool compare_exchange_weak(T &expected, const T &with, Order...) {
    return compare_exchange_strong(expected, with);
  }
  template <class... Order> T fetch_or(T bits, Order...) {
    return exchange(load() | bits);
  }
  template <class... Order> T fetch_and(T bits, Order...) {
    return exchange(load() & bits);
  }

  operator T() const { return load(); }
  T operator=(const T &with) { return exchange(with), with; }
  T operator++(int) { return fetch_add(1); }
  T operator--(int) { return fetch_sub(1); }
  T operator++() { return fetch_add(1) + 1; }
  T operator--() { return fetch_sub(1) - 1; }
  template <class By> T operator+=(By by) { return fetch_add(by) + by; }
  template <class By> T operator-=(By by) { return fetch_sub(by) - by; }
};

struct atomic_flag : atomic<bool> {
  atomic_flag(bool from = false) : atomic(from) {}
  template <class... Order> bool test_and_set(Order...) {
    return exchange(true);
  }
  template <class... Order> bool test(Order...) const { return load(); }
  template <class... Order> void clear(Order...) { store(false); }
};

using atomic_ref = shared_flag;

using thread = host_thread;
using jthread = host_thread;
using future = thread_signal;
using shared_future = thread_signal;
using condition_variable = thread_signal;
using condition_variable_any = thread_signal;
using latch = thread_signal;
using barrier = thread_signal;
using counting_semaphore = thread_signal;

} // namespace cuda_tidy::models::std

namespace cuda_tidy::models::cuda {

using atomic = shared_flag;
using atomic_ref = shared_flag;
using barrier = shared_flag;
using latch = shared_flag;
using counting_semaphore = shared_flag;

namespace std {
using atomic = shared_flag;
using atomic_ref = shared_flag;
using atomic_flag = shared_flag;
} // namespace std

} // namespace cuda_tidy::models::cuda
