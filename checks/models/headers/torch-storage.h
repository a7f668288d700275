// What is known of one PyTorch tensor, and of the memory behind it.
#pragma once

#include "torch-streams.h"

namespace cuda_tidy::pytorch {

void *allocate_on_device(size_t bytes) asm("torch.device_storage");
void *allocate_on_host(size_t bytes) asm("torch.host_storage");
void *allocate_pinned_storage(size_t bytes) asm("torch.pinned_storage");
void *allocate_on_either_side(size_t bytes) asm("torch.storage");
void *allocate_anywhere(size_t bytes) asm("torch.unknown_storage");
void note_death(const void *data) asm("tensor.death");
/// PyTorch has queued work that writes the block.
void note_write(const void *data, const void *stream) asm("tensor.write");

/// What changes about a block that the extension made. The identities of its
/// tensors lead to it, so code with no model erases it.
/// rules/torch/TensorCheck.h reads it.
struct life {
  long uses;
  long is_unwritten;
  /// For some callers it is the very tensor that it was converted from.
  long may_be_original;
  CUstream_st *home;
};

/// Why a tensor is on its GPU, if that is not an argument's number.
/// rules/torch/TensorCheck.h has the same numbers.
enum : long { current_with_no_guard = -2, current_under_guard = -3 };

struct tensor_facts {
  enum : long {
    kind_key,
    index_key,
    type_key,
    dense_key,
    pinned_key,
    shape_key,
    /// The tensor whose strides it has, if some caller can make those unusual.
    strides_key,
    life_key,
    is_view_key,
    /// Its elements are sums, which count something if they are integers.
    is_total_key,
    /// The second is for a tensor made elsewhere, once it is known to be
    /// CUDA's.
    data_key,
    device_data_key,
  };

  identity id;

  long kind() const { return property(id, kind_key, 0, 127); }
  long index() const { return index_of(id); }
  /// It is kept with the index, which options and devices pass on.
  long placement() const { return property_or(index(), 0, 0); }
  long type() const { return property(id, type_key, 0, 127); }
  long dense() const { return property(id, dense_key, 0, 1); }
  long pinned() const { return property(id, pinned_key, 0, 1); }
  bool is_argument() const { return surely(argument_number(id) != 0); }
  bool is_view() const { return !surely(property_or(id, is_view_key, 0) == 0); }
  identity strides_from() const {
    return property_or(id, strides_key, is_argument() ? id : 0);
  }
  shape form() const { return {shape_of(id)}; }
  options settings() const {
    options all{device(kind(), index())};
    all.set_type(type());
    return all;
  }
  /// Null for a tensor that was made elsewhere.
  life *own_life() const { return (life *)property_or(id, life_key, 0); }

  [[gnu::noinline]] static void add_use(identity id) {
    if (life *own = tensor_facts{id}.own_life())
      ++own->uses;
  }
  [[gnu::noinline]] static void drop_use(identity id) {
    life *own = tensor_facts{id}.own_life();
    if (!own || !surely(--own->uses == 0))
      return;
    void *block = (void *)property(identity(own), data_key);
    note_death(block);
    if (surely(tensor_facts{id}.kind() == cpu_type) &
        surely(!tensor_facts{id}.pinned()) & surely(!own->may_be_original))
      release(block);
  }
  /// Something that is not followed may keep the memory, and may write it.
  [[gnu::noinline]] static void share(identity id) {
    if (life *own = tensor_facts{id}.own_life())
      ct::forget(own);
  }
  /// An operator writes some of its elements.
  [[gnu::noinline]] static void write(identity id) {
    tensor_facts self{id};
    if (life *own = self.own_life())
      own->is_unwritten = false;
    forget_from(data(id));
    note_write(data(id), thread_state::stream());
  }

  [[gnu::noinline]] static void *data(identity id) {
    tensor_facts self{id};
    bool is_cuda = surely(self.kind() == cuda_type) &
                   surely(property_or(id, life_key, 0) == 0);
    long key = is_cuda ? device_data_key : data_key;
    if (surely(property_or(id, key, 0) == 0)) {
      void *block = is_cuda ? allocate_on_device(any<size_t>())
                    : self.is_argument()
                        ? allocate_on_either_side(any<size_t>())
                        : allocate_anywhere(any<size_t>());
      forget_from(block);
      set_property(id, key, long(block));
    }
    return (void *)property(id, key);
  }

  static long bytes_in(long type) {
    if (!is_constant(type))
      return any<long>();
    return type == float_type || type == int_type       ? 4
           : type == double_type || type == long_type   ? 8
           : type == half_type || type == bfloat16_type ? 2
           : type == byte_type || type == bool_type     ? 1
                                                        : any<long>();
  }

  /// A tensor with a block of its own.
  [[gnu::noinline]] static identity make(const options &with, identity form,
                                         long dense, bool is_filled) {
    life *own = (life *)allocate_host(sizeof(life));
    *own = {1, !is_filled, false, thread_state::stream()};
    identity id = identity(own);
    set_property(id, life_key, id);
    describe(id, with, form, dense);

    size_t bytes = any<size_t>();
    void *block;
    if (surely(with.kind == cuda_type))
      block = allocate_on_device(bytes);
    else if (surely(with.kind == cpu_type) & surely(with.is_pinned))
      block = allocate_pinned_storage(bytes);
    else if (surely(with.kind == cpu_type) & surely(!with.is_pinned))
      block = allocate_on_host(bytes);
    else if (surely(with.kind == cpu_type) |
             surely(property_or(with.number, 0, 0) != 0))
      block = allocate_on_either_side(bytes);
    else
      block = allocate_anywhere(bytes);
    forget_from(block);
    set_property(id, data_key, long(block));
    if (is_filled)
      note_write(block, own->home);
    return id;
  }

  /// A tensor in memory that is not its own.
  static void place(identity id, const void *start) {
    set_property(id, is_view_key, true);
    set_property(id, data_key, long(start));
    set_property(id, device_data_key, long(start));
  }

  [[gnu::noinline]] static identity view(identity base, identity form,
                                         long dense, size_t offset) {
    tensor_facts of{base};
    life **link = (life **)allocate_host(sizeof(life *));
    *link = of.own_life();
    identity id = identity(link);
    add_use(base);
    set_property(id, life_key, long(*link));
    options with = of.settings();
    with.is_pinned = of.pinned();
    describe(id, with, form, dense);
    place(id, (char *)data(base) + offset);
    return id;
  }

  [[gnu::noinline]] static void describe(identity id, const options &with,
                                         identity form, long dense) {
    set_property(id, kind_key, with.kind);
    set_property(id, type_key, with.type);
    set_property(id, pinned_key, with.is_pinned);
    set_property(id, shape_key, form);
    set_property(id, dense_key, surely(!with.has_format) ? dense : any<long>());
    if (surely(with.kind == cuda_type) & is_constant(with.number) &
        surely(with.number < 0))
      set_property(property(id, index_key, 0, 127), 0,
                   surely(thread_state::get().guards == 0)
                       ? current_with_no_guard
                       : current_under_guard);
    else
      set_property(id, index_key, with.number);
  }

private:
  [[gnu::noinline]] static long index_of(identity id) {
    long own = property(id, index_key, -1, 127);
    if (tensor_facts{id}.is_argument())
      set_property(own, 0, argument_number(id));
    return own;
  }
  [[gnu::noinline]] static identity shape_of(identity id) {
    identity own = property(id, shape_key);
    if (tensor_facts{id}.is_argument())
      set_property(own, shape::source_key, from_caller);
    return own;
  }
};

} // namespace cuda_tidy::pytorch
