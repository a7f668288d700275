// How `to`, `contiguous` and `copy_` make and fill PyTorch tensors.
#pragma once

#include "torch-storage.h"

namespace cuda_tidy::pytorch {

void copy_async(void *to, const void *from, size_t bytes, int kind,
                void *stream) asm("torch.copy");

/// The result of a call that copies only where it has to. `may_copy` says that
/// some caller can make it do so.
[[gnu::noinline]] inline identity convert(identity from, const options &with,
                                          long dense, bool surely_copies,
                                          bool may_copy) {
  identity made =
      tensor_facts::make(with, tensor_facts{from}.form().id, dense, true);
  if (surely_copies)
    return made;
  tensor_facts::share(from);
  if (may_copy)
    ((life *)made)->may_be_original = true;
  else
    tensor_facts::share(made);
  return made;
}

[[gnu::noinline]] inline void transfer(identity to, identity from,
                                       bool non_blocking) {
  constexpr int any_direction = 4;
  long target = tensor_facts{to}.kind(), source = tensor_facts{from}.kind();
  if (surely(target == cpu_type) & surely(source == cpu_type)) {
    reads(tensor_facts::data(from), any<size_t>());
    writes(tensor_facts::data(to), any<size_t>());
  } else if (surely(target == source)) {
    return;
  } else if (!surely(non_blocking)) {
    wait_for_stream(thread_state::stream());
  } else if (surely(target != source)) {
    copy_async(tensor_facts::data(to), tensor_facts::data(from), any<size_t>(),
               any_direction, thread_state::stream());
  }
}

[[gnu::noinline]] inline identity move_to(identity from, options with,
                                          bool non_blocking, bool must_copy) {
  tensor_facts source{from};
  bool stays = surely(with.kind == source.kind()),
       moves = surely(with.kind != source.kind());
  // With no index, a tensor that is on a GPU stays on that one.
  if (!moves & is_constant(with.number) & surely(with.number < 0))
    with.number = stays ? source.index() : any<long>();
  if (stays & surely(with.type == source.type()) &
      surely(with.number == source.index()) & surely(!must_copy)) {
    tensor_facts::add_use(from);
    return from;
  }
  // One that is on the host already may be pinned.
  with.is_pinned = moves ? non_blocking : any<bool>();
  identity made =
      convert(from, with, source.dense(),
              moves | surely(with.type != source.type()) | surely(must_copy),
              source.is_argument());
  set_property(made, tensor_facts::strides_key, source.strides_from());
  set_property(made, tensor_facts::is_total_key,
               property_or(from, tensor_facts::is_total_key, false));
  if (!stays)
    transfer(made, from, non_blocking);
  return made;
}

} // namespace cuda_tidy::pytorch
