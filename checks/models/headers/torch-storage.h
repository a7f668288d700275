// What is known of one PyTorch tensor, and of the memory behind it.
#pragma once

#include "torch-streams.h"

namespace cuda_tidy::pytorch {

void *allocate_on_device(size_t bytes) asm("torch.device_storage");
void *allocate_on_host(size_t bytes) asm("torch.host_storage");
void *allocate_pinned_storage(size_t bytes) asm("torch.pinned_storage");
void note_death(const void *data) asm("tensor.death");

/// What changes about a tensor that the extension made. Its address is the
/// tensor's identity, so code with no model erases it. rules/torch/TensorCheck.h
/// reads it.
struct life {
  long uses;
  long is_unwritten;
  /// For some callers it is the very tensor that it was converted from.
  long may_be_original;
  CUstream_st *home;
};

struct tensor_facts {
  enum : long {
    kind_key,
    index_key,
    type_key,
    dense_key,
    pinned_key,
    shape_key,
    /// The caller's tensor whose strides it has.
    strides_key,
    has_life_key,
    /// The second is for a tensor made elsewhere, once it is known to be CUDA's.
    data_key,
    device_data_key,
  };

  identity id;

  long kind() const { return property(id, kind_key, 0, 127); }
  long index() const { return property(id, index_key, -1, 127); }
  long type() const { return property(id, type_key, 0, 127); }
  long dense() const { return property(id, dense_key, 0, 1); }
  long pinned() const { return property(id, pinned_key, 0, 1); }
  identity strides_from() const {
    return property_or(id, strides_key, is_argument(id) ? id : 0);
  }
  shape form() const {
    identity own = property(id, shape_key);
    if (surely(is_argument(id)))
      set_property(own, shape::source_key, from_caller);
    return {own};
  }
  options settings() const {
    options all{device(kind(), index())};
    all.set_type(type());
    return all;
  }
  /// Null for a tensor that was made elsewhere.
  life *own_life() const { return (life *)property_or(id, has_life_key, 0); }

  [[gnu::noinline]] static void add_use(identity id) {
    if (life *own = tensor_facts{id}.own_life())
      ++own->uses;
  }
  [[gnu::noinline]] static void drop_use(identity id) {
    if (life *own = tensor_facts{id}.own_life())
      if (surely(--own->uses == 0))
        note_death((void *)property(id, data_key));
  }
  /// Something that is not followed may keep the memory, and may write it.
  [[gnu::noinline]] static void share(identity id) {
    if (life *own = tensor_facts{id}.own_life())
      ct::forget(own);
  }

  [[gnu::noinline]] static void *data(identity id) {
    tensor_facts self{id};
    bool is_cuda = surely(self.kind() == cuda_type);
    if (!surely(property_or(id, has_life_key, 0) == 0) || !is_cuda)
      return (void *)property(id, data_key);
    if (surely(property_or(id, device_data_key, 0) == 0)) {
      void *block = allocate_on_device(any<size_t>());
      forget_from(block);
      set_property(id, device_data_key, long(block));
    }
    return (void *)property(id, device_data_key);
  }

  static long bytes_in(long type) {
    if (!is_constant(type))
      return any<long>();
    return type == float_type || type == int_type       ? 4
           : type == double_type || type == long_type   ? 8
           : type == half_type || type == bfloat16_type ? 2
                                                        : any<long>();
  }

  /// A tensor with a block of its own.
  [[gnu::noinline]] static identity make(const options &with, identity form,
                                         long dense) {
    life *own = (life *)allocate_host(sizeof(life));
    *own = {1, false, false, thread_state::stream()};
    identity id = identity(own);
    set_property(id, has_life_key, id);
    describe(id, with, form, dense);

    long count = shape{form}.count();
    size_t bytes = surely(count > 0) ? count * bytes_in(with.type)
                                     : any<size_t>();
    void *block = any<void *>();
    if (surely(with.kind == cuda_type))
      block = allocate_on_device(bytes);
    else if (surely(with.kind == cpu_type) & surely(with.is_pinned))
      block = allocate_pinned_storage(bytes);
    else if (surely(with.kind == cpu_type) & surely(!with.is_pinned))
      block = allocate_on_host(bytes);
    forget_from(block);
    set_property(id, data_key, long(block));
    return id;
  }

  /// A tensor in the block of another, at a place that is not known.
  [[gnu::noinline]] static identity view(identity base, identity form,
                                         long dense) {
    share(base);
    identity id = any<identity>();
    options with = tensor_facts{base}.settings();
    with.is_pinned = tensor_facts{base}.pinned();
    describe(id, with, form, dense);
    long start = long((char *)data(base) + any<size_t>());
    set_property(id, data_key, start);
    set_property(id, device_data_key, start);
    return id;
  }

  static void describe(identity id, const options &with, identity form,
                       long dense) {
    set_property(id, kind_key, with.kind);
    set_property(id, index_key, with.number);
    set_property(id, type_key, with.type);
    set_property(id, pinned_key, with.is_pinned);
    set_property(id, shape_key, form);
    set_property(id, dense_key, surely(!with.has_format) ? dense : any<long>());
  }
};

} // namespace cuda_tidy::pytorch
