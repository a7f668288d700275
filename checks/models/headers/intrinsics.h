// What a model can say that plain C++ cannot.
//
// A function that a model declares with asm("name") is the row of that name.
// Lowering knows the functions in the first part of this file. Any other
// function with no body does nothing, and gives an unknown result.
#pragma once

#include "traits.h"

namespace cuda_tidy {

/// The running side, host or device, accesses these bytes.
void reads(const volatile void *address, size_t bytes);
void writes(const volatile void *address, size_t bytes);

/// The object, or all from the address to the end of its block, has changed.
template <class T> void forget(T *object);
void forget_from(const volatile void *address);

/// Gives the object to code that has no model. That may wait, may change all
/// that the object leads to, and may call the functions of its class.
template <class T> void hand_over(T *object);

/// Whether it is, or holds, a function or one of the project's classes that
/// has functions.
template <class T> bool may_run_project_code(T *object);

/// Queues `function(arguments...)` on the device, with a copy of each.
template <class Function, class... Arguments>
void launch(const void *stream, Function &function, Arguments &...arguments);
/// In such a function, it tells the threads apart.
long block_index();

/// Calls a member that only the model of the object's class has. If there is no
/// such member, it evaluates `otherwise`.
template <class Result, class T, class... Arguments>
Result query(T *object, const char *member, Result otherwise,
             Arguments... arguments);

/// A value of which nothing is known.
template <class T> T any();

// What the analysis knows of a value.

bool is_constant(long value) asm("container.is_constant");
/// Nothing is known of it, as of a member of an object that was made elsewhere.
bool is_unknown(const volatile void *pointer) asm("container.is_unknown");
/// It is null or uninitialised. A pointer that is not known counts as set.
bool is_unset(const volatile void *pointer) asm("container.is_unset");
/// Equal texts give equal numbers, and the empty text gives 0.
long text_identity(const void *text) asm("text.identity");

inline bool surely(bool condition) {
  return is_constant(condition) ? condition : false;
}

// Memory that belongs to a library, which only that library may release.

void *allocate_host(size_t bytes) asm("std::allocator");
void *allocate_pinned(size_t bytes) asm("thrust::pinned_allocator");
void *allocate_managed(size_t bytes) asm("thrust::universal_allocator");
void *allocate_device(size_t bytes) asm("thrust::device_allocator");
void release(const volatile void *block) asm("std::deallocate");
void wait_and_release(const volatile void *block) asm("thrust::deallocate");
/// Changes the size of a block, which stays where it is.
void resize_block(const volatile void *block,
                  size_t bytes) asm("container.resize");
/// From now on the unknown pointer leads to memory of the same kind as `like`.
void adopt(const volatile void *pointer,
           const volatile void *like) asm("container.adopt");
void copy_bytes(const volatile void *to, const volatile void *from,
                size_t bytes) asm("container.copy");

// Waiting.

void wait_for_stream(const void *stream) asm("thrust::wait");
/// The host may have waited for any work, so no race with it is certain.
void may_wait() asm("container.may_wait");
/// Another thread may have waited, and may have changed what it can reach.
void join_thread() asm("thread.join");

// Shorthands.

template <class... T> void escape(T &...objects) {
  (ct::hand_over(__builtin_addressof(objects)), ...);
}

template <class T, class... Arguments>
void construct(T *place, Arguments &&...arguments) {
  ::new ((void *)place) T(static_cast<Arguments &&>(arguments)...);
}

template <class T> void destroy(T *first, size_t count) {
  if constexpr (has_destructor<T>) {
    // The loop may be taken not to run at all.
    if (!is_constant(count))
      may_wait();
    for (size_t i = 0; i < count; ++i)
      first[i].~T();
  }
}

/// No class that is modelled points into itself, so its bytes can move.
template <class T> void swap_bytes(T &a, T &b) {
  struct bytes {
    char all[sizeof(T)];
  };
  using whole = choose<is_class<T> || __is_array(T) || __is_union(T), bytes, T>;
  whole &first = reinterpret_cast<whole &>(a),
        &second = reinterpret_cast<whole &>(b);
  whole spare = first;
  first = second;
  second = spare;
}

} // namespace cuda_tidy
